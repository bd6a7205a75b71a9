// The build puts this in place of the module from which `anchorline/worker` imports the Word reader.
import { loadPart } from './load.js';

/** `import()` waits on a module that exports `then`, and gives what that resolves to. */
export function then(resolve: (module: { wasm: string }) => void, reject: (reason: unknown) => void): void {
  loadPart('docx').then((wasm) => resolve({ wasm }), reject);
}
