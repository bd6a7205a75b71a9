// The entry `anchorline/docx`: Word files in and tracked changes out, with its own wasm module carried inline.

import base64 from '../build/docx/inline.js';
import { docxRuntime } from './docx/runtime.js';
import { compileBase64 } from './runtime/base64.js';
import { useInlineCore } from './runtime/inline.js';

useInlineCore();
docxRuntime.source = () => compileBase64(base64);

export { type Redline, type RedlineOptions, readDocx, redlineDocx } from './docx/api.js';
