// Reads the user's files as text, or says why one is not.
import { parse } from 'anchorline';

export interface Source {
  text: string;
  /** Where it came from, and anything assumed in reading it. */
  description: string;
}

/** The page holds each text in a text box, and the browser stalls on longer ones. */
const MAX_FILE_MB = 10;

export async function readText(file: File): Promise<Source> {
  const refusal = (problem: string) => new Error(`“${file.name}” ${problem}`);
  if (file.size > MAX_FILE_MB * 1e6) throw refusal(`is larger than this page’s limit of ${MAX_FILE_MB} MB.`);
  const bytes = new Uint8Array(
    await file.arrayBuffer().catch(() => {
      throw refusal('could not be read. It may be a folder, or may have been moved.');
    }),
  );
  try {
    const { text, warnings } = parse(bytes, { format: 'text' });
    return { text, description: [file.name, ...warnings].join(': ') };
  } catch (error) {
    throw refusal(`was not opened: ${error instanceof Error ? error.message : error}`);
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
