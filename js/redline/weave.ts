// Makes one text of two, for the inline layout.

import type { Change } from '../base/types.js';
import type { Cell, Segment } from './model.js';

/**
 * Puts into `cells`, which are new, what each change took from the old text. `changes` are in order, and
 * `removed` gives the old segments of one.
 */
export function weave(
  cells: readonly Cell[],
  changes: readonly Change[],
  removed: (change: Change) => Segment[],
  oldText: string,
): void {
  let next = 0;
  for (const cell of cells) {
    const woven: Segment[] = [];
    const addRemoved = (until: number, following: string) => {
      for (let change = changes[next]; change && change.newStart <= until; change = changes[++next]) {
        const segments = removed(change);
        if (segments.length === 0) continue;
        // Changes leave out the spaces around them, and the new text has kept only one of the two.
        const space = (at: number): Segment[] =>
          /\s/.test(oldText[at] ?? '') && !segments[0]?.signs
            ? [{ side: 'old', start: at, end: at + 1, text: ' ', style: 0, state: 'kept', notes: [] }]
            : [];
        if (/\S$/.test(woven.at(-1)?.text ?? '')) woven.push(...space(change.oldStart - 1));
        for (const segment of segments) woven.push(segment);
        if (change.newStart === change.newEnd && /^\S/.test(following)) woven.push(...space(change.oldEnd));
      }
    };
    for (const segment of cell.segments) {
      addRemoved(segment.start, segment.text);
      woven.push(segment);
    }
    addRemoved(cell === cells.at(-1) ? Infinity : cell.end, '');
    cell.segments = woven;
  }
}
