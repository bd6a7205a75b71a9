import { optional, reject } from '../base/arguments.js';
import type { Doc, ParseOptions } from '../base/types.js';
import { call } from '../runtime/runtime.js';
import { Reader } from '../wire/read.js';
import { checkEncoding } from './decode.js';
import { checkFormat, readInput } from './input.js';

const checkOptions = optional<ParseOptions>({ format: checkFormat, encoding: checkEncoding });

/** Finds the blocks, labels and marks of plain text or Markdown. Bytes may be UTF-8, UTF-16 or Windows-1252. */
export function parse(input: string | Uint8Array, options?: ParseOptions): Doc {
  const settings = options === undefined ? undefined : checkOptions('options', options);
  const given = readInput('input', input, settings?.encoding) ?? reject('input', 'a string or a Uint8Array', input);
  return call('core', [given.text], (engine) => new Reader(engine, engine.core.parse(settings)).doc(given));
}
