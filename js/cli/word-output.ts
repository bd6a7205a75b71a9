// What `compare` and `merge` share when they write a Word file.

import { extname } from 'node:path';
import { localTime } from '../frontends/word.js';
import { UsageError } from './command.js';
import { write } from './output.js';

export const DATE_FLAG = {
  value: 'DATE',
  help: 'docx: when the changes were made, as 2030-01-31 or 2030-01-31T09:00Z (default: now)',
} as const;

/** Word will not open a plain document under the name of another kind. */
export function checkWordName(output: string): void {
  const extension = extname(output).toLowerCase();
  if (!['.docm', '.dotx', '.dotm'].includes(extension)) return;
  throw new UsageError(
    `${extension} files cannot be written: the result has no macros and is no template, so name it .docx`,
  );
}

/** `Date` alone would guess at 01/02/2030, take 30 February for a day in March, and start a day in another zone. */
export function timeOf(given: string | undefined): ReturnType<typeof localTime> {
  if (given === undefined) return localTime();
  const day = /^\d{4}-\d\d-\d\d(?=$|T)/.exec(given)?.[0];
  const date = new Date(given === day ? `${day}T00:00` : given);
  if (day && date.toJSON() && new Date(day).toJSON().startsWith(day)) return localTime(date);
  throw new UsageError(`--date must be a date such as 2030-01-31 or 2030-01-31T09:00Z, not “${given}”`);
}

export function writeWord(output: string, bytes: Uint8Array): Promise<void> {
  return write(output, (isTerminal) => {
    if (isTerminal) throw new UsageError('a Word file cannot be shown on a terminal: name a file with -o');
    return bytes;
  });
}
