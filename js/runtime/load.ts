// Gets a module from wherever a host keeps it, and makes sure that it is this release's.

import core from '../../build/core/glue.js';
import diff from '../../build/diff/glue.js';
import docx from '../../build/docx/glue.js';
import { reject, typeTag } from '../base/arguments.js';
import { AnchorlineError } from '../base/error.js';
import type { Glues, ModuleName, WasmSource } from './modules.js';
import { unavailable } from './unavailable.js';

/** Filled in by the build, which ends each wasm file with an empty custom section named `NAME-${RELEASE_STAMP}`. */
declare const RELEASE_STAMP: string;

const GLUES: Glues = { diff, core, docx };
const MAGIC = [0x00, 0x61, 0x73, 0x6d];
const ADVICE = 'serve the file anchorline/core.wasm and pass its URL to init';

function refusal(problem: string, cause?: unknown): AnchorlineError {
  if (cause === undefined) return new AnchorlineError('wasm-unavailable', `${problem}; ${ADVICE}`);
  return new AnchorlineError('wasm-unavailable', `${problem} (${cause}); ${ADVICE}`, { cause });
}

async function attempt<T>(problem: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw refusal(problem, cause);
  }
}

async function fromBytes(bytes: Uint8Array, origin: string): Promise<WebAssembly.Module> {
  // Many servers answer an unknown path with their home page.
  if (MAGIC.some((byte, index) => bytes[index] !== byte)) throw refusal(`${origin} is not WebAssembly`);
  try {
    return await WebAssembly.compile(bytes as Uint8Array<ArrayBuffer>);
  } catch (cause) {
    throw unavailable(cause);
  }
}

async function fromResponse(response: Response): Promise<WebAssembly.Module> {
  const origin = response.url || 'the response';
  if (!response.ok) throw refusal(`${origin} has the status ${response.status}`);
  const unreadable = `${origin} could not be read`;
  if (response.headers.get('Content-Type') === 'application/wasm') {
    // Browsers cache the machine code of a streamed module. If streaming fails, the bytes will tell why.
    try {
      return await WebAssembly.compileStreaming(response.clone());
    } catch {}
  }
  return fromBytes(new Uint8Array(await attempt(unreadable, () => response.arrayBuffer())), origin);
}

async function fromAddress(address: string): Promise<WebAssembly.Module> {
  // Node's fetch reads no files. An import of its modules would trouble bundlers for the browser.
  const node = globalThis.process;
  if (node?.getBuiltinModule && !/^(https?|data|blob):/i.test(address)) {
    const read = () => {
      const path = address.startsWith('file:') ? node.getBuiltinModule('url').fileURLToPath(address) : address;
      return node.getBuiltinModule('fs').promises.readFile(path);
    };
    return fromBytes(await attempt(`${address} could not be read`, read), address);
  }
  const problem = `${address} could not be fetched, or a Content-Security-Policy lacks it in connect-src`;
  return fromResponse(await attempt(problem, () => fetch(address)));
}

/** Tags, unlike `instanceof`, know values from another realm. */
async function compile(wasm: unknown): Promise<WebAssembly.Module> {
  if (ArrayBuffer.isView(wasm)) {
    return fromBytes(new Uint8Array(wasm.buffer, wasm.byteOffset, wasm.byteLength), 'the buffer');
  }
  switch (typeTag(wasm)) {
    case 'String':
    case 'URL':
      return fromAddress(String(wasm));
    case 'Response':
      return fromResponse(wasm as Response);
    case 'ArrayBuffer':
      return fromBytes(new Uint8Array(wasm as ArrayBuffer), 'the buffer');
    case 'WebAssembly.Module':
      return wasm as WebAssembly.Module;
    default:
      return reject('wasm', 'a URL, a Response, bytes or a WebAssembly.Module', wasm);
  }
}

/** `locate` gives any of the things that `init` takes, or a promise of one. */
export async function loadModule(locate: () => unknown): Promise<WasmSource> {
  const module = await compile(await attempt('the module could not be found', locate));
  const isStamped = (name: string) => WebAssembly.Module.customSections(module, `${name}-${RELEASE_STAMP}`).length > 0;
  const name = (Object.keys(GLUES) as ModuleName[]).find(isStamped);
  if (!name) throw refusal("the module is from another release, or is not Anchorline's");
  return { name, glue: GLUES[name], compile: () => module };
}
