// Checks that a planted truth is the only sensible reading of the two versions.

import { sum } from '../../subject.js';
import type { Block, Model } from './model.js';
import { remembering } from './remember.js';
import { bare } from './words.js';

/** What moves must be this much lighter than what it jumps over, however a reader counts words. */
const WEIGHT_MARGIN = 2;
/** Blocks with this share of their word pairs in common could be taken for versions of each other. */
const RELATED_SHARE = 0.4;
/** So could blocks that share a run of this many words, which might be a moved sentence. */
const RELATED_RUN = 7;

function runs(block: Block, length: number): string[] {
  const words = bare(block.words);
  return words.slice(length - 1).map((_, i) => words.slice(i, i + length).join(' '));
}

const runsOf = remembering((block: Block) => ({
  pairs: new Set(runs(block, 2)),
  long: new Set(runs(block, RELATED_RUN)),
}));

/** Two mutations on related blocks could be read as one, such as a deletion and an insertion as a move. */
export function related(first: Block, second: Block): boolean {
  const [a, b] = [runsOf(first), runsOf(second)];
  const common = sum(a.pairs, (pair) => Number(b.pairs.has(pair)));
  return common > (RELATED_SHARE * (a.pairs.size + b.pairs.size)) / 2 || [...a.long].some((run) => b.long.has(run));
}

const weight = remembering(({ role, words }: Block) =>
  role === 'literal' ? sum(words, ({ text }) => text.match(/\w+|\S/g)?.length ?? 0) : words.length,
);

/** Whether the heaviest in-order chain of blocks is the steady ones, with none of the moved ones in it. */
export function movesAreClear(base: Model, revised: Model, moved: Set<string>, steady: Set<string>): boolean {
  const oldIndex = new Map(base.map(({ id }, i) => [id, i]));
  const chains: { last: number; weight: number }[] = [];
  let steadyWeight = 0;
  for (const block of revised.filter(({ id }) => moved.has(id) || steady.has(id))) {
    const last = oldIndex.get(block.id) ?? 0;
    const before = chains.reduce((best, chain) => (chain.last < last ? Math.max(best, chain.weight) : best), 0);
    chains.push({ last, weight: before + weight(block) * (moved.has(block.id) ? WEIGHT_MARGIN : 1) });
    if (!moved.has(block.id)) steadyWeight += weight(block);
  }
  return chains.every((chain) => chain.weight <= steadyWeight);
}
