// Failures in words for someone at a shell.

import { getSystemErrorMap } from 'node:util';

/** A system error loses its call and path, which may be those of a temporary file. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno = 0, code } = error as NodeJS.ErrnoException;
  if (code === 'EISDIR') return 'it is a folder, not a file';
  return getSystemErrorMap().get(errno)?.[1] ?? error.message;
}

/** Runs `work`, and says of any failure what it concerned. */
export async function concerning<T>(subject: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    throw new Error(`${subject}: ${explain(cause)}`, { cause });
  }
}
