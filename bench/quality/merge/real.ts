// Scores merges of the corpus's real histories against the files that were committed.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Conflict } from 'anchorline';
import type { RealMerge } from '../corpus.js';
import type { Merger } from './judge.js';
import { isRegistered } from './registered.js';

export interface MergeVerdict {
  slug: string;
  /** Of our result, so that a result that changes is judged again. */
  hash: string;
  verdict: 'right' | 'wrong';
  reason: string;
}

export interface RealResult {
  real: RealMerge;
  text: string;
  conflicts: Conflict[];
  outcome: 'equal' | 'equal but for white space' | 'different' | 'conflict';
  hash: string;
  verdict: MergeVerdict | undefined;
}

const HASH_DIGITS = 12;

export function loadMergeVerdicts(): MergeVerdict[] {
  const file = new URL('../../../tests/fixtures/merge-verdicts.json', import.meta.url);
  return JSON.parse(readFileSync(file, 'utf8')).verdicts;
}

export const needsVerdict = ({ outcome }: RealResult) => outcome !== 'equal' && outcome !== 'conflict';

/** Where git is clean, the committed file is its result. */
export const agreesWithGit = ({ real, text, outcome }: RealResult) =>
  outcome === 'equal' || isRegistered({ texts: real.texts, anchorline: text, reference: real.merged });

function likeness(text: string, committed: string): RealResult['outcome'] {
  const words = (source: string) => source.trim().replace(/\s+/g, ' ');
  if (text === committed) return 'equal';
  return words(text) === words(committed) ? 'equal but for white space' : 'different';
}

export function judgeReal(real: RealMerge, merger: Merger, verdicts: readonly MergeVerdict[]): RealResult {
  const { text, conflicts } = merger(real.texts);
  const hash = createHash('sha256').update(text).digest('hex').slice(0, HASH_DIGITS);
  const outcome = conflicts.length > 0 ? 'conflict' : likeness(text, real.merged);
  const verdict = verdicts.find((v) => v.slug === real.slug && v.hash === hash);
  return { real, text, conflicts, outcome, hash, verdict };
}
