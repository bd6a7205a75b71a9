import which from 'which';
import { attempt, say } from '../shell.ts';

export const isRoot = process.getuid?.() === 0;

/** The path of the program that a setting names, or without a setting of the first of `names` on the PATH. */
export function findProgram(setting: string | undefined, names: string[]): string | undefined {
  return (setting ? [setting] : names).map((name) => which.sync(name, { nothrow: true }) ?? undefined).find(Boolean);
}

/** Installs Debian packages if apt can do it without asking for a password. The caller checks what it got. */
export async function tryApt(packages: string[]): Promise<void> {
  if (packages.length === 0 || !isRoot || !findProgram(undefined, ['apt-get'])) return;
  say(`Installing ${packages.join(', ')} with apt`);
  const env = { DEBIAN_FRONTEND: 'noninteractive' };
  await attempt('apt-get', ['update', '-qq'], env);
  await attempt('apt-get', ['install', '-qq', '--yes', '--no-install-recommends', ...packages], env);
}
