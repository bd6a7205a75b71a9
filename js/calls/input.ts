// A text as callers may give it: a string, or the bytes of a file.

import { PARSE_FORMATS } from '../../build/enums.js';
import { checkLength, isBytes, oneOf } from '../base/arguments.js';
import type { Doc } from '../base/types.js';
import { decode } from './decode.js';

export type Input = Pick<Doc, 'text' | 'warnings'>;

export const checkFormat = oneOf(...PARSE_FORMATS);

/** Undefined if the value is neither kind of input. */
export function readInput(name: string, value: unknown, encoding: string | undefined): Input | undefined {
  if (!isBytes(value) && typeof value !== 'string') return undefined;
  const input = typeof value === 'string' ? { text: value, warnings: [] } : decode(name, value, encoding);
  checkLength(name, input.text.length);
  return input;
}
