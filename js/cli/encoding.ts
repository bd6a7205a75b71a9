// Writes text the way that a file was written.

import { isAscii } from 'node:buffer';
import { decode } from '../calls/decode.js';
import { type Input, isDamaged } from './input.js';
import { encoderOf } from './named-encoding.js';

export interface Encoding {
  name: string;
  /** Undefined if it cannot hold one of the characters. */
  encode(text: string): Buffer | undefined;
}

const MARK = '\ufeff';
/** Windows-1252 departs from Latin-1 in this many bytes, from 0x80. */
const DEPARTURES = 32;

function toWindows1252(text: string): Buffer | undefined {
  const bytes = Uint8Array.from({ length: DEPARTURES }, (_, index) => 0x80 + index);
  const departures = decode('the table', bytes, 'windows-1252').text;
  let fits = true;
  const narrow = text.replace(/[\x80-\x9f\u0100-\uffff]/g, (character) => {
    const index = departures.indexOf(character);
    fits &&= index >= 0;
    return String.fromCharCode(0x80 + index);
  });
  return fits ? Buffer.from(narrow, 'latin1') : undefined;
}

const utf16 = (text: string) => Buffer.from(text, 'utf16le');

export const UTF_8 = { name: 'UTF-8', encode: (text: string) => Buffer.from(text) };
export const WINDOWS_1252: Encoding = { name: 'Windows-1252', encode: toWindows1252 };

const UTF_16LE: Encoding = { name: 'UTF-16LE with no byte order mark', encode: utf16 };
const UTF_16BE: Encoding = { name: 'UTF-16BE with no byte order mark', encode: (text) => utf16(text).swap16() };

/** By the name that `decode` gives. */
const UNMARKED: Record<string, Encoding> = {
  'utf-8': UTF_8,
  'windows-1252': WINDOWS_1252,
  'utf-16le': UTF_16LE,
  'utf-16be': UTF_16BE,
};
const MARKED: Record<string, Encoding> = {
  'utf-8': { name: 'UTF-8 with a byte order mark', encode: (text) => Buffer.from(MARK + text) },
  'utf-16le': { name: 'UTF-16LE', encode: (text) => utf16(MARK + text) },
  'utf-16be': { name: 'UTF-16BE', encode: (text) => utf16(MARK + text).swap16() },
};

/** The encoding that `--encoding` names, for text that comes from these files. */
export function namedEncoding(label: string | undefined, inputs: Input[]): Encoding | undefined {
  if (!label) return undefined;
  const samples = inputs.filter(({ decoded }) => decoded?.encoding === label).map(({ bytes }) => bytes);
  return UNMARKED[label] ?? { name: label, encode: encoderOf(label, samples) };
}

/** Those that give back the file's very bytes: several for ASCII, and none for a damaged file. */
export function encodingsOf(input: Input, named: Encoding | undefined): Encoding[] {
  const { decoded, bytes } = input;
  if (!decoded || isDamaged(input)) return [];
  if (named && !decoded.hasByteOrderMark) return [named];
  if (bytes.length === 0) return Object.values(UNMARKED);
  const used = (decoded.hasByteOrderMark ? MARKED : UNMARKED)[decoded.encoding] as Encoding;
  return used === UTF_8 && isAscii(bytes) ? [UTF_8, WINDOWS_1252] : [used];
}

/** The encoding merges like any other edit: ours stands, unless only theirs was converted. */
export function mergedEncoding(base: Encoding[], ours: Encoding[], theirs: Encoding[]): Encoding {
  const common = (a: Encoding[], b: Encoding[]) => a.find((encoding) => b.includes(encoding));
  const agreed = ours.filter((encoding) => theirs.includes(encoding));
  if (agreed.length > 0) return common(agreed, base) ?? agreed[0] ?? UTF_8;
  const isOnlyTheirsConverted = common(ours, base) && !common(theirs, base);
  return (isOnlyTheirsConverted ? theirs : ours)[0] ?? UTF_8;
}
