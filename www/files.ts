// Reads the user's files as text, or says why one is not.

export interface Source {
  text: string;
  /** Where it came from, and anything assumed in reading it. */
  description: string;
}

/** The page holds each text in a text box, and the browser stalls on longer ones. */
const MAX_FILE_MB = 10;

const SAVE_AS_TEXT = 'Save it as plain text, or paste its text.';
const PICTURE = 'is a picture, not text.';

/** How common files that are not text begin, as Latin-1. */
const SIGNATURES: [start: string, problem: string][] = [
  ['%PDF-', `is a PDF, not plain text. ${SAVE_AS_TEXT}`],
  ['PK\x03\x04', `is a Word document or another ZIP archive, not plain text. ${SAVE_AS_TEXT}`],
  ['\xd0\xcf\x11\xe0', `is an old or encrypted Office document, not plain text. ${SAVE_AS_TEXT}`],
  ['{\\rtf', `is a Rich Text document, not plain text. ${SAVE_AS_TEXT}`],
  ['\x89PNG', PICTURE],
  ['\xff\xd8\xff', PICTURE],
];

export async function readText(file: File): Promise<Source> {
  const refusal = (problem: string) => new Error(`“${file.name}” ${problem}`);
  if (file.size > MAX_FILE_MB * 1e6) throw refusal(`is larger than this page’s limit of ${MAX_FILE_MB} MB.`);
  const bytes = new Uint8Array(
    await file.arrayBuffer().catch(() => {
      throw refusal('could not be read. It may be a folder, or may have been moved.');
    }),
  );
  const known = SIGNATURES.find(([start]) => startsWith(bytes, start));
  if (known) throw refusal(known[1]);

  const { text, encoding } = decode(bytes);
  if (text.includes('\0')) throw refusal('holds binary data (NUL bytes), not text.');
  const notes = [file.name];
  if (encoding !== 'UTF-8') notes.push(`read as ${encoding}`);
  if (text.includes('\r')) notes.push('line-end style ignored');
  return { text, description: notes.join(', ') };
}

function startsWith(bytes: Uint8Array, start: string): boolean {
  return String.fromCharCode(...bytes.subarray(0, start.length)) === start;
}

function decode(bytes: Uint8Array): { text: string; encoding: string } {
  const readAs = (encoding: string, fatal = false) => ({
    text: new TextDecoder(encoding, { fatal }).decode(bytes),
    encoding,
  });
  if (startsWith(bytes, '\xff\xfe')) return readAs('UTF-16LE');
  if (startsWith(bytes, '\xfe\xff')) return readAs('UTF-16BE');
  try {
    return readAs('UTF-8', true);
  } catch {
    return readAs('Windows-1252');
  }
}

const ORIGINAL_NAME = /(?<![a-z])(old|orig|original|base|before)(?![a-z])/i;

/**
 * A drop gives its files in no useful order. Those named like an original go first, and the rest by
 * name, so that "v9" precedes "v10" and "lease" precedes "lease final".
 */
export function oldestFirst(files: readonly File[]): File[] {
  const isOriginal = (file: File) => Number(ORIGINAL_NAME.test(file.name));
  const stem = (file: File) => file.name.replace(/\.[a-z]+$/i, '');
  return [...files].sort(
    (a, b) => isOriginal(b) - isOriginal(a) || stem(a).localeCompare(stem(b), 'en', { numeric: true }),
  );
}
