import { unifiedMergeView } from '@codemirror/merge';
import { measureCodeMirror } from './codemirror-host.js';

measureCodeMirror('.cm-changedText', (original) => unifiedMergeView({ original }));
