import * as glue from '../../build/diff/diff.js';
import base64 from '../../build/diff/inline.js';
import { compileBase64 } from './base64.js';
import { offerInline } from './modules.js';

/** Offers the copy of the diff module that the package carries. */
export function useInlineDiff(): void {
  offerInline({ name: 'diff', glue, compile: () => compileBase64(base64) });
}
