import * as glue from '../../build/docx/docx.js';
import base64 from '../../build/docx/inline.js';
import { compileBase64 } from './base64.js';
import { offerInline } from './modules.js';

/** Offers the copy of the Word module that the package carries. */
export function useInlineDocx(): void {
  offerInline({ name: 'docx', glue, compile: () => compileBase64(base64) });
}
