// The entry `anchorline/docx`: Word files in and tracked changes out, with the Word module carried inline.

import { useInlineDocx } from './runtime/inline-docx.js';

useInlineDocx();

export { editDocx, mergeDocx, readDocx, redlineDocx, reviewDocx } from './docx/api.js';
export type * from './docx/types.js';
