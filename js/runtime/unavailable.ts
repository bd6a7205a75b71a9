import { AnchorlineError } from '../base/error.js';

const EMPTY_MODULE = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
/** Declares one function type, which returns a v128: valid only where there is SIMD. */
const SIMD_MODULE = [...EMPTY_MODULE, 1, 5, 1, 0x60, 0, 1, 0x7b];

/** Finds out why the module could not be compiled or started. */
export function unavailable(cause: unknown): AnchorlineError {
  return new AnchorlineError('wasm-unavailable', diagnose(cause), { cause });
}

function diagnose(cause: unknown): string {
  if (typeof WebAssembly === 'undefined') return 'WebAssembly is missing or switched off here';
  if (!compiles(EMPTY_MODULE)) {
    return "compiling WebAssembly is forbidden here; a Content-Security-Policy needs 'wasm-unsafe-eval' in script-src";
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
