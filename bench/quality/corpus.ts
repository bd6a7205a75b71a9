// The real revisions and merges. They are other people's texts, so they are read where they lie, beside the repository.
import { existsSync, readFileSync } from 'node:fs';
import type { Change } from 'anchorline';
import type { Pair } from '../workloads.js';

const FOLDER = new URL('../../../shared/corpus/', import.meta.url);

export interface RealPair extends Pair {
  slug: string;
  /** Paragraphs that moved unchanged, found by a script. */
  moves: Change[];
}

export interface RealMerge {
  slug: string;
  texts: { base: string; ours: string; theirs: string };
  /** The file that was committed. */
  merged: string;
  gitConflicts: number;
}

export const hasCorpus = existsSync(FOLDER);

const read = (path: string) => readFileSync(new URL(path, FOLDER), 'utf8');

export function realPairs(): RealPair[] {
  const manifest: { pairs: { slug: string; ext: string; moves: Change[] }[] } = JSON.parse(read('manifest.json'));
  return manifest.pairs.map(({ slug, ext, moves }) => ({
    slug,
    moves,
    old: read(`pairs/${slug}/old.${ext}`),
    new: read(`pairs/${slug}/new.${ext}`),
  }));
}

export function realMerges(): RealMerge[] {
  const manifest: { merges: { slug: string; ext: string; gitConflicts: number }[] } = JSON.parse(read('manifest.json'));
  return manifest.merges.map(({ slug, ext, gitConflicts }) => {
    const file = (name: string) => read(`merges/${slug}/${name}.${ext}`);
    const texts = { base: file('base'), ours: file('ours'), theirs: file('theirs') };
    return { slug, texts, merged: file('merged'), gitConflicts };
  });
}
