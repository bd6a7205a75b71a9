import * as glue from '../../build/core/core.js';
import base64 from '../../build/core/inline.js';
import { compileBase64 } from './base64.js';
import { offerInline } from './modules.js';

/** Offers the copy of the core that the package carries. */
export function useInlineCore(): void {
  offerInline({ name: 'core', glue, compile: () => compileBase64(base64) });
}
