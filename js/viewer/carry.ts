// Finds a row again after one of the texts has been edited, or the two have been swapped.

import { both, opposite } from '../base/change-set.js';
import { commonEnds } from '../calls/trim.js';
import { SIDES, type Side } from '../redline/model.js';
import type { Model } from './model.js';

/** Gives where an offset in `before` is in `after`, or null if it lay in the stretch that differs. */
function offsetCarrier(before: string, after: string): (offset: number) => number | null {
  const { prefix, suffix } = commonEnds(before, after);
  return (offset) =>
    offset <= prefix ? offset : offset >= before.length - suffix ? offset + after.length - before.length : null;
}

const textOf = ({ comparison }: Model, side: Side) => comparison[side].text;

const areSwapped = (before: Model, after: Model) =>
  SIDES.every((side) => textOf(before, side) === textOf(after, opposite(side)));

/** Whether `after` is about the same documents: one text stayed, or the two changed places. */
export function areRelated(before: Model, after: Model): boolean {
  return SIDES.some((side) => textOf(before, side) === textOf(after, side)) || areSwapped(before, after);
}

/** Gives, for a row of `before`, the row of `after` that shows the same place, or null if there is none. */
export function rowCarrier(before: Model, after: Model): (row: number) => number | null {
  const isSwap = areSwapped(before, after);
  const sides = both((side) => (isSwap ? opposite(side) : side));
  const carriers = both((side) => offsetCarrier(textOf(before, side), textOf(after, sides[side])));
  return (index) => {
    const row = before.redline.rows[index];
    for (const side of SIDES) {
      const span = row && before.redline.span(row, side);
      const offset = span ? carriers[side](span.start) : null;
      if (offset !== null) return after.redline.rowAt(sides[side], offset);
    }
    return null;
  };
}
