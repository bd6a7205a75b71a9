// Bytes to text, for the library and the command alike.

import { checkSize, reject } from '../base/arguments.js';
import { call } from '../runtime/runtime.js';

/** No text within the limit on length takes more, at three bytes a unit and a byte order mark. */
const MAX_BYTES = 96_000_003;
/** The core tells text from other kinds of file by no more than this much of the start. */
const SAMPLE_LENGTH = 8192;

export interface Decoded {
  /** Without a byte order mark. */
  text: string;
  warnings: string[];
  /** The one that was used, as `TextDecoder` names it. */
  encoding: string;
  /** Known only for bytes with no label. With a mark nothing was guessed, so a warning tells of damage. */
  hasByteOrderMark?: boolean;
}

/** Returns the encoding's standard name, so 'latin1' gives 'windows-1252'. */
export function checkEncoding(name: string, value: unknown): string {
  try {
    // A host with no TextDecoder of its own gives no name.
    const encoding = typeof value === 'string' && new TextDecoder(value).encoding;
    if (encoding) return encoding;
  } catch {
    // The host knows no such label.
  }
  return reject(name, "a label that TextDecoder knows, such as 'shift_jis'", value);
}

/** `label` is from `checkEncoding`. Without one, src/text/decode.rs says what the bytes are. */
export function decode(name: string, bytes: Uint8Array, label?: string): Decoded {
  checkSize(name, bytes, MAX_BYTES);
  if (!label) {
    const [text, encoding, hasByteOrderMark, warning] = call('core', [], ({ core }) => core.decode(bytes));
    return { text, warnings: warning ? [warning] : [], encoding, hasByteOrderMark };
  }
  // Node 20 takes Windows-1252 for Latin-1, except in a stream. Browsers refuse a view of shared memory, hence the copy.
  const text = new TextDecoder(label).decode(new Uint8Array(bytes), { stream: label === 'windows-1252' });
  call('core', [], ({ core }) => core.checkIsText(bytes.subarray(0, SAMPLE_LENGTH), text.slice(0, SAMPLE_LENGTH)));
  const warnings = text.includes('\ufffd') ? [`The text has U+FFFD, so it may not be valid ${label}.`] : [];
  return { text, warnings, encoding: label };
}
