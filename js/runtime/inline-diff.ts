import glue from '../../build/diff/glue.js';
import wasm from '../../build/diff/inline.js';
import { compileAscii } from './ascii.js';
import { offerInline } from './modules.js';

/** Offers the copy of the diff module that the package carries. */
export function useInlineDiff(): void {
  offerInline({ name: 'diff', glue, compile: () => compileAscii(wasm) });
}
