import glue from '../../build/core/glue.js';
import wasm from '../../build/core/inline.js';
import { compileAscii } from './ascii.js';
import { offerInline } from './modules.js';

/** Offers the copy of the core that the package carries. */
export function useInlineCore(): void {
  offerInline({ name: 'core', glue, compile: () => compileAscii(wasm) });
}
