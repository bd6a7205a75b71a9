// Replaces a file whole or not at all, and leaves nothing behind.

import { randomUUID } from 'node:crypto';
import {
  type BigIntStats,
  closeSync,
  constants,
  fchmodSync,
  fchown,
  fsync,
  openSync,
  renameSync,
  rmSync,
  writeFile,
} from 'node:fs';
import { readlink, realpath } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export async function replaceFile(name: string, data: string | Uint8Array, existing?: BigIntStats): Promise<void> {
  const path = await linkTarget(name);
  // A rename would replace even a read-only file, so this fails first. In Deno, `access` would need a further permission.
  if (existing) closeSync(openSync(path, constants.O_WRONLY));
  await withDraft(join(await realpath(dirname(path)), `.anchorline-${randomUUID()}`), async (draft) => {
    // The draft is made and renamed on this thread, so that neither can overtake its removal.
    const file = openSync(draft, 'wx', existing ? 0o600 : 0o666);
    try {
      await promisify(writeFile)(file, data);
      if (existing) {
        // Only a privileged user can give a file away.
        await promisify(fchown)(file, Number(existing.uid), Number(existing.gid)).catch(() => {});
        fchmodSync(file, Number(existing.mode));
      }
      await promisify(fsync)(file);
    } finally {
      closeSync(file);
    }
    // A signal that came as the writing ended is heard first.
    await setImmediate();
    renameSync(draft, path);
  });
}

/** The file behind any symbolic links, whether or not it exists yet. */
async function linkTarget(path: string): Promise<string> {
  const target = await readlink(path).catch(() => undefined);
  return target === undefined ? path : linkTarget(resolve(await realpath(dirname(path)), target));
}

/** Signals are caught only while there is a draft. At other times they must end the process even in mid-call. */
async function withDraft(draft: string, work: (draft: string) => Promise<void>): Promise<void> {
  const tidy = () => {
    try {
      rmSync(draft, { force: true });
    } finally {
      for (const signal of SIGNALS) process.off(signal, stop);
      process.off('exit', tidy);
    }
  };
  const stop = (signal: NodeJS.Signals) => {
    tidy();
    process.kill(process.pid, signal);
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  process.on('exit', tidy);
  await work(draft).finally(tidy);
}
