// Runs a trial both ways round, and holds each clean result to the facts of the known answer.
import type { Texts } from '../merge/judge.js';
import type { Trial } from './trials.js';

export type Merger = (texts: Texts) => { text: string; conflicts: readonly unknown[] };

export interface Result {
  trial: Trial;
  swapped: boolean;
  outcome: 'right' | 'conflict' | 'wrong';
  text: string;
  /** Why it is wrong. */
  faults: string[];
}

const repeated = (items: string[]) => items.filter((item, i) => items.indexOf(item) < i);

const countsFromOne = (runs: string[][]) => runs.every((run) => run.every((label, i) => Number(label) === i + 1));

export function faultsOf({ read, answer, texts }: Trial, text: string): string[] {
  if (!answer) return ['the changes are rivals, so there must be a conflict'];
  const wanted = read(answer.text).facts;
  const { facts, labels, ids = [] } = read(text);
  const faults = [
    ...wanted.filter((fact) => !facts.includes(fact)).map((fact) => `missing: ${fact}`),
    ...facts.filter((fact) => !wanted.includes(fact)).map((fact) => `should not be there: ${fact}`),
    ...repeated(facts).map((fact) => `doubled: ${fact}`),
    ...[...labels, ids].flatMap(repeated).map((label) => `doubled label: ${label}`),
  ];
  if (!countsFromOne(labels) && [texts.ours, texts.theirs].every((side) => countsFromOne(read(side).labels))) {
    faults.push('labels out of sequence');
  }
  if (faults.length > 0) return faults;
  return answer.orders
    .filter(([a, b]) => facts.indexOf(a) > facts.indexOf(b))
    .map(([a, b]) => `order lost: "${a}" should precede "${b}"`);
}

export const swap = ({ base, ours, theirs }: Texts): Texts => ({ base, ours: theirs, theirs: ours });

export function judge(trial: Trial, merger: Merger): Result[] {
  return [false, true].map((swapped) => {
    const { text, conflicts } = merger(swapped ? swap(trial.texts) : trial.texts);
    if (conflicts.length > 0) return { trial, swapped, text, outcome: 'conflict', faults: [] };
    const faults = faultsOf(trial, text);
    return { trial, swapped, text, outcome: faults.length > 0 ? 'wrong' : 'right', faults };
  });
}
