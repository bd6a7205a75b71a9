// The entry `anchorline/docx`: Word files in and tracked changes out, with the Word module carried inline.

import { useInlineDocx } from './runtime/inline-docx.js';

useInlineDocx();

export { type Redline, type RedlineOptions, readDocx, redlineDocx } from './docx/api.js';
