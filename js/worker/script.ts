// What runs inside the worker. The build makes one classic script of it, which holds no wasm of its own.

import core from '../../build/core/glue.js';
import docx from '../../build/docx/glue.js';
import { anchor, checkBase, compare, createPatch, diff, diffParts, merge, parse } from '../api.js';
import { AnchorlineError } from '../base/error.js';
import * as word from '../docx/api.js';
import * as html from '../hypertext/api.js';
import { compileAscii } from '../runtime/ascii.js';
import { offerInline } from '../runtime/modules.js';
import { nodeThreads } from './node.js';
import { type Call, type DocxSetup, type Name, type Reply, type Setup, STARTED } from './protocol.js';

/** Filled in by the build. */
declare const BUILD_ID: string;

interface Port {
  postMessage(message: Reply | typeof STARTED): void;
  addEventListener(type: 'message', listener: (event: { data: Setup | DocxSetup | Call }) => void): void;
}

const FUNCTIONS: Record<Name, (...args: never[]) => unknown> = {
  anchor,
  checkBase,
  compare,
  createPatch,
  diff,
  diffParts,
  merge,
  parse,
  ...word,
  ...html,
};

let isSameBuild = false;

function answer({ name, args }: Call): Reply {
  if (!isSameBuild) {
    const message = 'the worker script is from another release; serve the anchorline/worker-script.js of this one';
    return { code: 'wasm-unavailable', message };
  }
  try {
    return { value: FUNCTIONS[name](...(args as never[])) };
  } catch (error) {
    if (error instanceof AnchorlineError) return { code: error.code, message: error.message };
    return { code: 'internal', message: `the worker ran out of memory or met a bug: ${String(error)}` };
  }
}

const port = (nodeThreads()?.parentPort ?? globalThis) as unknown as Port;
port.addEventListener('message', ({ data }) => {
  if ('wasm' in data) {
    isSameBuild = data.buildId === BUILD_ID;
    offerInline({ name: 'core', glue: core, compile: () => compileAscii(data.wasm) });
  } else if ('docxWasm' in data) {
    offerInline({ name: 'docx', glue: docx, compile: () => compileAscii(data.docxWasm) });
  } else {
    port.postMessage(answer(data));
  }
});
port.postMessage(STARTED);
