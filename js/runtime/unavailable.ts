import { AnchorlineError } from '../base/error.js';
import type { ModuleName } from './modules.js';

const EMPTY_MODULE = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
/** Declares one function type, which returns a v128: valid only where there is SIMD. */
const SIMD_MODULE = [...EMPTY_MODULE, 1, 5, 1, 0x60, 0, 1, 0x7b];

/** The file to suggest. Whoever wants the diff module knows of it, and the core is what `init()` finds by itself. */
const fileFor = (needed: ModuleName) => `anchorline/${needed === 'docx' ? 'docx' : 'core'}.wasm`;

export function notLoaded(needed: ModuleName): AnchorlineError {
  const advice = `with anchorline/slim, await init() with ${fileFor(needed)} first`;
  return new AnchorlineError('wasm-unavailable', `the WebAssembly module for this call has not been loaded; ${advice}`);
}

/** Finds out why a module could not be compiled or started. */
export function unavailable(cause: unknown, needed: ModuleName = 'core'): AnchorlineError {
  return new AnchorlineError('wasm-unavailable', diagnose(cause, needed), { cause });
}

function diagnose(cause: unknown, needed: ModuleName): string {
  if (typeof WebAssembly === 'undefined') return 'WebAssembly is missing or switched off here';
  if (!compiles(EMPTY_MODULE)) {
    return (
      `compiling WebAssembly is forbidden here; if the host compiles wasm files for you, import ${fileFor(needed)} ` +
      "and pass it to init from anchorline/slim; a page's Content-Security-Policy needs 'wasm-unsafe-eval' in script-src"
    );
  }
  if (!compiles(SIMD_MODULE)) return 'WebAssembly has no SIMD here; a newer browser, runtime or processor is needed';
  return `the WebAssembly module could not be started: ${String(cause)}`;
}

function compiles(bytes: number[]): boolean {
  try {
    new WebAssembly.Module(new Uint8Array(bytes));
    return true;
  } catch {
    return false;
  }
}
