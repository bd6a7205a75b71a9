import base64 from '../../build/core/inline.js';

/** Compiles the copy of the module that the main entry carries. */
export function compileInline(): WebAssembly.Module {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return new WebAssembly.Module(bytes);
}
