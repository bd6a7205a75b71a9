// The real pairs of revisions. They are other people's texts, so they are read where they lie, beside the repository.
import { existsSync, readFileSync } from 'node:fs';
import type { Change } from 'anchorline';
import type { Pair } from '../workloads.js';

const FOLDER = new URL('../../../shared/corpus/', import.meta.url);

export interface RealPair extends Pair {
  slug: string;
  /** Paragraphs that moved unchanged, found by a script. */
  moves: Change[];
}

export const hasCorpus = existsSync(FOLDER);

export function realPairs(): RealPair[] {
  const read = (path: string) => readFileSync(new URL(path, FOLDER), 'utf8');
  const manifest: { pairs: { slug: string; ext: string; moves: Change[] }[] } = JSON.parse(read('manifest.json'));
  return manifest.pairs.map(({ slug, ext, moves }) => ({
    slug,
    moves,
    old: read(`pairs/${slug}/old.${ext}`),
    new: read(`pairs/${slug}/new.${ext}`),
  }));
}
