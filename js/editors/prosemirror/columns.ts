// A row that only one version has is in no column's hunks, yet it must have the columns of the table that it ends up in.

import type { Node, ResolvedPos } from 'prosemirror-model';
import { type Both, SIDES, type Side } from '../../base/change-set.js';
import { size } from '../../base/spans.js';
import type { Change } from './changes.js';
import { isColumn } from './hunks.js';
import type { Review } from './review.js';
import type { Rewrite } from './steps.js';
import { childrenOf, isRow, span, type Token } from './tokens.js';

/** Only in such a row does a cell's index say which column it is in. */
const isFull = (row: Node, table: Node) => childrenOf(table, 0).every(({ node }) => node.childCount <= row.childCount);
const isInFullRow = (place: ResolvedPos) => isFull(place.parent, place.node(-1));

/** The cells that such rows lose, and the empty ones that they gain, when these changes are settled in `side`. */
export function cellsAfter(
  { docs, changes, hunks }: Review,
  settled: ReadonlySet<Change>,
  side: Side,
): Both<Rewrite[]> {
  const rewrites: Both<Rewrite[]> = { old: [], new: [] };
  for (const change of changes) {
    const cell = change.hunks.find(
      (hunk) => isColumn(hunk) && SIDES.every((each) => isInFullRow(docs[each].resolve(hunk[each].start))),
    );
    if (!cell) continue;
    // A column that is settled alters the rows that stay, and one that is not alters those that come over.
    const own = settled.has(change) === (side === 'old') ? 'old' : 'new';
    const place = docs[own].resolve(cell[own].start);
    const alone = new Set(
      hunks.filter((hunk) => hunk.kind === 'node' && size(hunk[own]) > 0).map((hunk) => hunk[own].start),
    );
    for (const { node, start, end } of childrenOf(place.node(-1), place.start(-1))) {
      if (!alone.has(start) || !isRow(node) || node.childCount !== place.parent.childCount) continue;
      const cells = childrenOf(node, start + 1);
      const there = cells[place.index()];
      if (size(cell[own]) > 0) rewrites[own].push({ ...(there as Token), node: null });
      else
        rewrites[own].push({ ...span(there?.start ?? end - 1), node: cells.at(-1)?.node.type.createAndFill() ?? null });
    }
  }
  return rewrites;
}
