import { optional, reject } from '../base/arguments.js';
import type { Doc, ParseOptions } from '../base/types.js';
import { call } from '../runtime/engine.js';
import { PARSE_FORMATS } from '../wire/enums.js';
import { Reader } from '../wire/read.js';
import { checkFormat, readInput } from './input.js';

const checkOptions = optional<ParseOptions>({ format: checkFormat });

/** Finds the blocks, labels and marks of plain text or Markdown. Bytes may be UTF-8, UTF-16 or Windows-1252. */
export function parse(input: string | Uint8Array, options?: ParseOptions): Doc {
  const { format = 'auto' } = options === undefined ? {} : checkOptions('options', options);
  const given = readInput('input', input) ?? reject('input', 'a string or a Uint8Array', input);
  return call([given.text], (engine) =>
    new Reader(engine, engine.core.parse(PARSE_FORMATS.indexOf(format))).doc(given),
  );
}
