import { type ChangeSet, type Condition, FORMULA, formula, INDEX_SHIFT, MENDING, NEGATED } from '../base/change-set.js';

export type Holds = (condition: Condition) => boolean;

/** Tells whether a condition holds. While mending, a consequence goes the way of its cause. */
export function decide(
  { revisions, consequences, formulas }: ChangeSet,
  rejected: Iterable<number>,
  isMending: boolean,
): Holds {
  const isKept = revisions.map(() => true);
  for (const index of rejected) isKept[index] = false;
  if (isMending) for (const { revision, cause } of consequences) isKept[revision] = isKept[cause] as boolean;

  const truths: boolean[] = [];
  const holds: Holds = (condition) =>
    (condition & FORMULA ? truths : isKept)[condition >> INDEX_SHIFT] !== Boolean(condition & NEGATED);
  for (const [index, terms] of formulas.entries())
    truths.push(formula(index) === MENDING ? isMending : terms.some(holds));
  return holds;
}
