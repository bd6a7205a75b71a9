// Accepting and rejecting the parts of a comparison.

import { flag, list, optional, reject } from '../base/arguments.js';
import type { Comparison, Revision } from '../base/types.js';
import { checkComparison } from '../calls/shapes.js';
import { creditsOf } from './authors.js';
import { changeSetOf } from './change-set.js';
import { withWholeElements } from './tags.js';
import { textOf, write } from './write.js';

const checkOptions = optional<{ renumber?: boolean }>({ renumber: flag });

/** Everything in a comparison that can be accepted or rejected, in reading order. */
export function revisions(comparison: Comparison): Revision[] {
  const changeSet = changeSetOf(checkComparison('comparison', comparison));
  const credits = creditsOf(comparison, changeSet);
  return changeSet.revisions.map(({ kind, old, new: now }, index) => ({
    kind,
    old: { ...old },
    new: { ...now },
    ...credits[index],
  }));
}

/**
 * The new text with these revisions, by index, undone. Rejecting none gives the new text, and all the old.
 * With `renumber`, labels and the references that followed them come out right for what was kept, and so do a table's
 * columns and the two ends of emphasis or a link. In HTML source, revisions that share an element go together.
 */
export function resolve(comparison: Comparison, rejected: readonly number[], options?: { renumber?: boolean }): string {
  const { renumber = false } = options === undefined ? {} : checkOptions('options', options);
  const changeSet = changeSetOf(checkComparison('comparison', comparison), renumber);
  const { length } = changeSet.revisions;
  const indexes = Array.from(list('rejected', rejected), (index, at) =>
    typeof index === 'number' && changeSet.revisions[index]
      ? index
      : reject(`rejected[${at}]`, `the index of one of the ${length} revisions`, index),
  );
  const without = (undone: Iterable<number>) => textOf(comparison, write(comparison, changeSet, undone, renumber));
  const text = without(indexes);
  const whole = withWholeElements(comparison, changeSet, indexes, text);
  return whole === indexes ? text : without(whole);
}
