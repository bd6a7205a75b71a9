// Finds a row again after one of the texts has been edited.

import { SIDES, type Side } from '../redline/model.js';
import type { Model } from './model.js';

/** Where an offset is now, or null if it lay in the stretch that differs. */
function offsetCarrier(before: string, after: string): (offset: number) => number | null {
  if (before === after) return (offset) => offset;
  const most = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < most && before.charCodeAt(head) === after.charCodeAt(head)) head++;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return (offset) =>
    offset <= head ? offset : offset >= before.length - tail ? offset + after.length - before.length : null;
}

/** Gives, for a row of `before`, the row of `after` that shows the same place, or null if there is none. */
export function rowCarrier(before: Model, after: Model): (row: number) => number | null {
  const carrier = (side: Side) => offsetCarrier(before.comparison[side].text, after.comparison[side].text);
  const carriers = { old: carrier('old'), new: carrier('new') };
  return (index) => {
    const row = before.redline.rows[index];
    for (const side of SIDES) {
      const span = row && before.redline.span(row, side);
      const offset = span ? carriers[side](span.start) : null;
      if (offset !== null) return after.redline.rowAt(side, offset);
    }
    return null;
  };
}
