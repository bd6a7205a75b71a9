import { unifiedMergeView } from '@codemirror/merge';
import { measureCodeMirror } from './codemirror-host.js';

measureCodeMirror({ inserted: '.cm-changedText', split: '.cm-changedLine' }, (original) =>
  unifiedMergeView({ original }),
);
