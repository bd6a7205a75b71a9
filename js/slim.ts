// The entry `anchorline/slim`: the API, with the wasm module left to the host.

import { loadModule } from './runtime/load.js';
import { handIn } from './runtime/runtime.js';

export * from './api.js';

/** A `WebAssembly.Module`, which has no members, and no type at all in a project without the DOM's. */
type CompiledModule = object;
type Wasm = string | URL | Response | ArrayBuffer | ArrayBufferView | CompiledModule;

let isLoaded = false;
let latest: Promise<void> | undefined;

function besideThisFile(): string {
  // Bundlers recognise this very expression, and copy the file.
  const { href } = new URL('./core.wasm', import.meta.url);
  // Before version 8, Vite's dev server moves this module to its cache and leaves the file behind.
  return href.replace('/node_modules/.vite/deps/core.wasm', '/node_modules/anchorline/dist/core.wasm');
}

async function start(wasm: unknown): Promise<void> {
  handIn(await loadModule(() => (wasm === undefined ? besideThisFile() : wasm)));
  isLoaded = true;
}

/**
 * Loads a module for every entry of the package: `anchorline/core.wasm`, or `anchorline/docx.wasm`, which adds Word
 * files, or `anchorline/diff.wasm`, which has only diffs, anchors and patches. With no argument it joins an earlier
 * call, or else looks for the core beside this file. After a failure it may be called again.
 */
export function init(wasm?: Wasm | PromiseLike<Wasm>): Promise<void> {
  if (wasm === undefined && isLoaded) return Promise.resolve();
  if (wasm === undefined && latest) return latest;
  const loading: Promise<void> = start(wasm).catch((error) => {
    if (latest === loading) latest = undefined;
    throw error;
  });
  latest = loading;
  return loading;
}
