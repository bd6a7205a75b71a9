// The figures that a release must reach.
import type { RealScore } from './real.js';
import { type Measure, MOVE_KINDS, type Score } from './score.js';

export interface Figure {
  name: string;
  value: string;
  target: string;
  met: boolean;
}

const LEAST_RECALL: Record<Measure, number> = {
  'verbatim move': 0.99,
  'move, 1/8 changed': 0.97,
  'move, 30% changed': 0.8,
  'section move': 0.95,
  'sentence move': 0.9,
  split: 0.95,
  join: 0.95,
  renumbering: 0.995,
};
const LEAST_POOLED_RECALL = 0.9;
const LEAST_REAL_RECALL = 0.97;

/** With nothing to find, the recall is NaN and the target is not met. */
export function recall(name: string, items: readonly { found: boolean }[], least: number): Figure {
  const found = items.filter((item) => item.found).length;
  const share = found / items.length;
  return { name, value: `${share.toFixed(3)} (${found}/${items.length})`, target: `${least}`, met: share >= least };
}

export function none(name: string, count: number, of: number): Figure {
  return { name, value: `${count} of ${of}`, target: '0', met: count === 0 };
}

export function generatedFigures(scores: readonly Score[]): Figure[] {
  const planted = scores.flatMap((score) => score.planted);
  const of = (measures: readonly string[]) => planted.filter(({ measure }) => measures.includes(measure));
  return [
    ...Object.entries(LEAST_RECALL).map(([measure, least]) => recall(measure, of([measure]), least)),
    recall('all moves, pooled', of(MOVE_KINDS), LEAST_POOLED_RECALL),
    none('false moves', scores.flatMap((s) => s.falseMoves).length, scores.flatMap((s) => s.reading.moves).length),
  ];
}

export function realRecall(scores: readonly RealScore[]): Figure {
  return recall(
    "the manifest's moves",
    scores.flatMap(({ listed }) => listed),
    LEAST_REAL_RECALL,
  );
}

export function verdictFigures(scores: readonly RealScore[]): Figure[] {
  const verdicts = scores.flatMap(({ reported }) => reported.map(({ verdict }) => verdict));
  return [
    none('moves judged wrong', verdicts.filter((v) => v && v.verdict !== 'right').length, verdicts.length),
    none('moves with no verdict', verdicts.filter((v) => !v).length, verdicts.length),
  ];
}
