// What can be told from a PDF's bytes without parsing it.

import { AnchorlineError } from '../base/error.js';

/** Readers accept this much before the header. */
const HEADER_REACH = 1024;
/** Room for `/Subtype` and the white space after it. */
const KEY_REACH = 24;

const ascii = (bytes: Uint8Array, start: number, end: number) =>
  String.fromCharCode(...bytes.subarray(Math.max(0, start), end));

function* find(bytes: Uint8Array, word: string, from = 0): Generator<number> {
  const codes = Array.from(word, (letter) => letter.charCodeAt(0));
  const head = word.charCodeAt(0);
  for (let at = bytes.indexOf(head, from); at >= 0; at = bytes.indexOf(head, at + 1)) {
    if (codes.every((code, offset) => bytes[at + offset] === code)) yield at;
  }
}

/** pdf.js would make what it could of a file that was cut off, and the rest would look deleted. */
export function checkFile(bytes: Uint8Array): void {
  if (!ascii(bytes, 0, HEADER_REACH).includes('%PDF-')) {
    throw new AnchorlineError('unsupported-format', bytes.length ? 'The file is not a PDF' : 'The file is empty');
  }
  let end = -1;
  for (const at of find(bytes, '%%EOF')) end = at;
  if (end < 0 || !find(bytes, ' obj', end).next().done) {
    throw new AnchorlineError('corrupt-document', 'The PDF is cut off: its end is missing');
  }
}

/** A picture's dictionary is never compressed or encrypted, so it can be found without decoding the picture. */
export function hasPictures(bytes: Uint8Array): boolean {
  for (const at of find(bytes, '/Image')) {
    if (/\/Subtype\s*$/.test(ascii(bytes, at - KEY_REACH, at))) return true;
  }
  return false;
}
