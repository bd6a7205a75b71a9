// A text as callers may give it: a string, or the bytes of a file.

import { checkLength, oneOf, typeTag } from './arguments.js';
import { AnchorlineError } from './error.js';
import { call } from './runtime/engine.js';
import type { Doc } from './types.js';

/** No text within the limit on length takes more, at three bytes a unit and a byte order mark. */
const MAX_BYTES = 96_000_003;

export type Input = Pick<Doc, 'text' | 'warnings'>;

export const checkFormat = oneOf('auto', 'text', 'markdown');

/** Undefined if the value is neither kind of input. */
export function readInput(name: string, value: unknown): Input | undefined {
  // The tag also knows a Buffer, and an array from another realm.
  const isBytes = ArrayBuffer.isView(value) && typeTag(value) === 'Uint8Array';
  if (!isBytes && typeof value !== 'string') return undefined;
  const input = typeof value === 'string' ? { text: value, warnings: [] } : decode(name, value as Uint8Array);
  checkLength(name, input.text.length);
  return input;
}

function decode(name: string, bytes: Uint8Array): Input {
  if (bytes.length > MAX_BYTES) {
    const [actual, limit] = [bytes.length, MAX_BYTES].map((count) => count.toLocaleString('en-US'));
    throw new AnchorlineError('too-large', `${name} has ${actual} bytes; the limit is ${limit}`);
  }
  const [text, warning] = call([], ({ core }) => core.decode(bytes)) as [string, string | undefined];
  return { text, warnings: warning ? [warning] : [] };
}
