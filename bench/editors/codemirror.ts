import { redline } from 'anchorline/codemirror';
import { measureCodeMirror } from './codemirror-host.js';

measureCodeMirror({ inserted: '.anchorline-inserted' }, (original) => redline({ original }));
