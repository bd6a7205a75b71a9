// The differences from git's clean merges that the parity registry may cite. Its own test uses these traits too.
import { readFileSync } from 'node:fs';
import type { Texts } from './judge.js';

interface Difference {
  texts: Texts;
  anchorline: string;
  reference: string;
}

const linesOf = (text: string): string[] => text.match(/.*\r?\n|.+/g) ?? [];

/** Git's text is ours with blank lines and second copies added, of lines that are new and that each side has once. */
function gitDoublesASharedAddition({ texts: { base, ours, theirs }, anchorline, reference }: Difference): boolean {
  const kept = linesOf(anchorline);
  let matched = 0;
  const extra: string[] = [];
  for (const line of linesOf(reference)) {
    if (line === kept[matched]) matched++;
    else extra.push(line);
  }
  const copies = (line: string) =>
    [base, ours, theirs, anchorline].map((text) => linesOf(text).filter((l) => l === line).length);
  const worded = extra.filter((line) => line.trim() !== '');
  return matched === kept.length && worded.length > 0 && worded.every((line) => copies(line).join() === '0,1,1,1');
}

export const TRAITS: Record<string, (difference: Difference) => boolean> = { gitDoublesASharedAddition };

export function isRegistered(difference: Difference): boolean {
  const file = new URL('../../../tests/parity/registry.json', import.meta.url);
  const entries: { when: string[] }[] = JSON.parse(readFileSync(file, 'utf8')).oracles['git-merge-file-real'].entries;
  return entries.some(({ when }) => when.length > 0 && when.every((trait) => TRAITS[trait]?.(difference)));
}
