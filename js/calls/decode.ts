// Bytes to text, for the library and the command alike. src/text/decode.rs says what an unlabelled file is.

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
  hasByteOrderMark: boolean;
  /** Some bytes were not valid, and became U+FFFD. */
  isDamaged: boolean;
}

interface Detection {
  label: string;
  isDamaged: boolean;
  warning: string | null;
}

/** Returns the encoding's standard name, so 'latin1' gives 'windows-1252'. */
export function checkEncoding(name: string, value: unknown): string {
  try {
    if (typeof value === 'string') return new TextDecoder(value).encoding;
  } catch {
    // The host knows no such label.
  }
  return reject(name, "a label that TextDecoder knows, such as 'shift_jis'", value);
}

/** Given an encoding's standard name, it guesses nothing. */
export function decode(name: string, bytes: Uint8Array, given?: string): Decoded {
  checkSize(name, bytes, MAX_BYTES);
  const detected: Detection | undefined = given
    ? undefined
    : call('core', [], ({ core }) => core.detectEncoding(bytes));
  const encoding = (given ?? detected?.label) as string;
  // Node 20 takes Windows-1252 for Latin-1, except in a stream. Browsers refuse a view of shared memory, hence the copy.
  const stream = encoding === 'windows-1252';
  const whole = new TextDecoder(encoding, { ignoreBOM: true }).decode(new Uint8Array(bytes), { stream });
  const hasByteOrderMark = whole.startsWith('\ufeff');
  const text = hasByteOrderMark ? whole.slice(1) : whole;
  call('core', [], ({ core }) => core.checkIsText(bytes.subarray(0, SAMPLE_LENGTH), text.slice(0, SAMPLE_LENGTH)));

  const isDamaged = detected ? detected.isDamaged : text.includes('\ufffd');
  const warning = detected ? detected.warning : isDamaged && `The text has U+FFFD, so it may not be valid ${encoding}.`;
  return { text, warnings: warning ? [warning] : [], encoding, hasByteOrderMark, isDamaged };
}
