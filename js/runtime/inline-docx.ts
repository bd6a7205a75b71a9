import glue from '../../build/docx/glue.js';
import wasm from '../../build/docx/inline.js';
import { compileAscii } from './ascii.js';
import { offerInline } from './modules.js';

/** Offers the copy of the Word module that the package carries. */
export function useInlineDocx(): void {
  offerInline({ name: 'docx', glue, compile: () => compileAscii(wasm) });
}
