import base64 from '../../build/core/inline.js';
import { compileBase64 } from './base64.js';
import { coreRuntime } from './engine.js';

/** Has the core come from the copy that the package carries, unless the host supplies it, earlier or later. */
export function useInlineCore(): void {
  coreRuntime.source ??= () => compileBase64(base64);
}
