import base64 from '../../build/core/inline.js';
import { compileBase64 } from './base64.js';

/** Compiles the copy of the module that the main entry carries. */
export function compileInline(): WebAssembly.Module {
  return compileBase64(base64);
}
