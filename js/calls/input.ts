// A text as callers may give it: a string, or the bytes of a file.

import { PARSE_FORMATS } from '../../build/enums.js';
import { checkLength, checkSize, isBytes, oneOf } from '../base/arguments.js';
import type { Doc } from '../base/types.js';
import { call } from '../runtime/runtime.js';

/** No text within the limit on length takes more, at three bytes a unit and a byte order mark. */
const MAX_BYTES = 96_000_003;

export type Input = Pick<Doc, 'text' | 'warnings'>;

export const checkFormat = oneOf(...PARSE_FORMATS);

/** Undefined if the value is neither kind of input. */
export function readInput(name: string, value: unknown): Input | undefined {
  if (!isBytes(value) && typeof value !== 'string') return undefined;
  const input = typeof value === 'string' ? { text: value, warnings: [] } : decode(name, value);
  checkLength(name, input.text.length);
  return input;
}

function decode(name: string, bytes: Uint8Array): Input {
  checkSize(name, bytes, MAX_BYTES);
  const [text, warning] = call('core', [], ({ core }) => core.decode(bytes)) as [string, string | undefined];
  return { text, warnings: warning ? [warning] : [] };
}
