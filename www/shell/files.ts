// Reads the user's files as text, or says why one is not.
import { messageOf } from '../words.js';
import { engine } from './engine.js';
import { type Source, withLineFeeds } from './source.js';

/** Just under the engine's limit on a text's length. */
const MAX_FILE_MB = 30;

/** The engine tells text from other kinds of file by less than this much of the start. */
const OPENING_CHARACTERS = 10_000;

const BYTE_ORDER_MARKS = [
  [0xef, 0xbb, 0xbf],
  [0xff, 0xfe],
  [0xfe, 0xff],
];

export async function readSource(file: File, signal: AbortSignal): Promise<Source> {
  const refusal = (problem: string) => new Error(`“${file.name}” ${problem}`);
  if (file.size > MAX_FILE_MB * 1e6) throw refusal(`is larger than this page’s limit of ${MAX_FILE_MB} MB.`);
  const buffer = await file.arrayBuffer().catch(() => {
    throw refusal('could not be read. It may be a folder, or may have been moved.');
  });
  const bytes = new Uint8Array(buffer);
  const hasByteOrderMark = BYTE_ORDER_MARKS.some((mark) => mark.every((byte, index) => bytes[index] === byte));
  try {
    const { text, warnings } = await decode(bytes, signal);
    return { ...withLineFeeds(text), name: file.name, origin: 'file', warnings, hasByteOrderMark };
  } catch (error) {
    throw refusal(`was not opened: ${messageOf(error)}`);
  }
}

/** Plain UTF-8 needs only its opening checked, which spares parsing a long file twice. */
async function decode(bytes: Uint8Array, signal: AbortSignal): Promise<{ text: string; warnings: string[] }> {
  const parse = (input: Uint8Array) => engine().parse(input, { format: 'text' }, { signal });
  const text = new TextDecoder().decode(bytes);
  // U+FFFD stands for bytes that are not UTF-8, and NULs may be UTF-16.
  if (text.includes('\ufffd') || text.includes('\0')) return parse(bytes);
  await parse(new TextEncoder().encode(text.slice(0, OPENING_CHARACTERS)));
  return { text, warnings: [] };
}

/**
 * Gives each role a file, since a drop has no useful order. A name with one of a role's words takes
 * that role. The rest go by name, so that "v9" precedes "v10" and "lease" precedes "lease final".
 */
export function inRoleOrder(files: readonly File[], wordsByRole: readonly (readonly string[])[]): File[] {
  const stem = (file: File) => file.name.replace(/\.[a-z]+$/i, '').toLowerCase();
  const rest = [...files].sort((a, b) => stem(a).localeCompare(stem(b), 'en', { numeric: true }));
  const named = wordsByRole.map((words) => {
    const [match, rival] = rest.filter((file) =>
      words.some((word) =>
        stem(file)
          .split(/[^a-z]/)
          .includes(word),
      ),
    );
    return match && !rival ? rest.splice(rest.indexOf(match), 1)[0] : undefined;
  });
  return named.flatMap((file) => file ?? rest.shift() ?? []);
}
