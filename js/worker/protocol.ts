// What the two threads say to each other. The first message is a `Setup`; then each `Call` gets one `Reply`.
// A `DocxSetup` comes before the first call that needs it.

import type { AnchorlineError } from '../base/error.js';

/** The functions on offer, each with the most arguments that it takes. */
export const ARITY = {
  anchor: 2,
  diff: 3,
  diffParts: 3,
  parse: 2,
  compare: 3,
  merge: 2,
  checkBase: 2,
  createPatch: 3,
  readDocx: 2,
  redlineDocx: 3,
  reviewDocx: 2,
  editDocx: 3,
  mergeDocx: 3,
  readHtml: 1,
  diffHtml: 3,
} as const;

export type Name = keyof typeof ARITY;

export const NEEDS_DOCX = Object.keys(ARITY).filter((name) => name.endsWith('Docx'));

export interface Setup {
  /** As runtime/ascii.ts spells it. Compiling it is left to the worker, so that the caller's thread never waits for that. */
  wasm: string;
  /** Tells a served copy of the script that it belongs to another release. */
  buildId: string;
}

export interface DocxSetup {
  /** The Word module, spelt the same way. From the first Word call on, it serves every call. */
  docxWasm: string;
}

export interface Call {
  name: Name;
  args: unknown[];
}

/** Cloning an error would drop its class and its code. */
export type Reply = { value: unknown } | { code: AnchorlineError['code']; message: string };

/** The worker sends this unasked, so that a failure to start can be told from a crash. */
export const STARTED = 'started';
