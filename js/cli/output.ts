// Where a result goes: standard output, a device, or a file that is replaced whole or not at all.

import { randomUUID } from 'node:crypto';
import { type BigIntStats, constants, fstatSync, statSync } from 'node:fs';
import { access, open, readlink, realpath, rename, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { isatty } from 'node:tty';
import { concerning } from './trouble.js';

type Data = string | Uint8Array;

/** A result, given whether a terminal will show it. */
export type Content = (isTerminal: boolean) => Data;

const codeOf = (error: unknown) => (error as NodeJS.ErrnoException).code;

/** A reader that stops early, as `head` does, is no failure. */
export function print(data: Data): Promise<void> {
  const written = new Promise<void>((done, fail) => {
    process.stdout.write(data, (error) => (error && codeOf(error) !== 'EPIPE' ? fail(error) : done()));
  });
  return concerning('cannot write to standard output', () => written);
}

/** `-` stands for the standard stream with this descriptor. */
function statOf(path: string, descriptor: number): BigIntStats | undefined {
  if (path === '-') return fstatSync(descriptor, { bigint: true });
  return statSync(path, { bigint: true, throwIfNoEntry: false });
}

function isSameFile(a: BigIntStats | undefined, b: BigIntStats | undefined): boolean {
  return a !== undefined && b !== undefined && a.isFile() && a.dev === b.dev && a.ino === b.ino;
}

/** Refuses an `output` that is one of the `inputs`, under whatever name. `use` is as in "compared". */
export async function checkSpares(output: string, inputs: readonly string[], use: string): Promise<void> {
  const overwrites = () => inputs.some((input) => isSameFile(statOf(output, 1), statOf(input, 0)));
  if (!(await concerning(`cannot write ${output}`, overwrites))) return;
  throw new Error(`${output === '-' ? 'standard output' : output} is one of the files being ${use}: write to another`);
}

export async function write(path: string, content: Content): Promise<void> {
  if (path === '-' || path === '/dev/stdout') return print(content(isatty(1)));
  await concerning(`cannot write ${path}`, async () => {
    const existing = statOf(path, 1);
    if (!existing || existing.isFile()) return replace(await linkTarget(path), content(false), existing);
    const device = await open(path, 'w');
    try {
      await device.writeFile(content(isatty(device.fd)));
    } finally {
      await device.close();
    }
  });
}

/** The file behind any symbolic links, whether or not it exists yet. */
async function linkTarget(path: string): Promise<string> {
  const target = await readlink(path).catch(() => undefined);
  return target === undefined ? path : linkTarget(resolve(await realpath(dirname(path)), target));
}

async function replace(path: string, data: Data, existing: BigIntStats | undefined): Promise<void> {
  // Renaming asks leave of the folder alone.
  if (existing) await access(path, constants.W_OK);
  const draft = join(await realpath(dirname(path)), `.anchorline-${randomUUID()}`);
  const file = await open(draft, 'wx', existing ? 0o600 : 0o666);
  try {
    try {
      await file.writeFile(data);
      if (existing) {
        // Only a privileged user can give a file away.
        await file.chown(Number(existing.uid), Number(existing.gid)).catch(() => {});
        await file.chmod(Number(existing.mode));
      }
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}
