import { redline } from '../../js/codemirror.js';
import { measureCodeMirror } from './codemirror-host.js';

measureCodeMirror({ inserted: '.anchorline-inserted' }, (original) => redline({ original }));
