import { redline } from '../../js/codemirror.js';
import { measureCodeMirror } from './codemirror-host.js';

measureCodeMirror('.anchorline-inserted', (original) => redline({ original }));
