import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { lock } from 'proper-lockfile';
import { say } from './shell.ts';

export type Contents = string | Uint8Array;

/** A live holder renews its lock twice in this time, even on a busy machine. An older lock was left by a dead one. */
const STALE_LOCK_MS = 30_000;

/** Runs `work` while no other process does so for the same path. */
export async function exclusively<T>(path: string, work: () => Promise<T>): Promise<T> {
  mkdirSync(dirname(path), { recursive: true });
  const options = { realpath: false, stale: STALE_LOCK_MS };
  const release = await lock(path, options).catch((error) => {
    if (error.code !== 'ELOCKED') throw error;
    say(`Waiting for another process to finish with ${path}`);
    return lock(path, { ...options, retries: { forever: true, minTimeout: 200, maxTimeout: 1000 } });
  });
  try {
    return await work();
  } finally {
    await release();
  }
}

/** The files at any depth under a folder, relative to it. */
export function filesIn(folder: string): string[] {
  if (!existsSync(folder)) return [];
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  return paths.filter((path) => statSync(join(folder, path)).isFile()).sort();
}

export function digest(parts: Contents[]): string {
  const hash = createHash('sha256');
  for (const part of parts) hash.update(`${part.length}:`).update(part);
  return hash.digest('hex').slice(0, 16);
}

/** Makes a folder hold exactly these files. A test or server that is reading it never meets a half-written one. */
export function syncFolder(folder: string, files: Map<string, Contents>): void {
  const wanted = new Set<string>();
  for (const [name, contents] of files) {
    const path = join(folder, name);
    wanted.add(path);
    if (existsSync(path) && readFileSync(path).equals(Buffer.from(contents))) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.partial`, contents);
    renameSync(`${path}.partial`, path);
  }
  for (const name of filesIn(folder)) {
    if (!wanted.has(join(folder, name))) rmSync(join(folder, name));
  }
}
