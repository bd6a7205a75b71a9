// Puts matches in an order in which each version reads from top to bottom.

import type { Match } from '../base/types.js';
import type { Row } from './model.js';
import type { Version } from './version.js';

/** Between two paired rows, what is gone from the old version comes first, and then what is new. */
export function layRows(matches: readonly Match[], before: Version, after: Version): Row[] {
  const moveOf = ({ moved, new: [first = -1] }: Match) =>
    (moved ? after.blockMoves.get(first)?.[0]?.index : null) ?? null;
  const gone: (Row | undefined)[] = new Array(before.doc.blocks.length);
  for (const [index, match] of matches.entries()) {
    const [first] = match.old;
    if (first === undefined || (!match.moved && match.new.length > 0)) continue;
    gone[first] = {
      kind: match.moved ? 'left' : match.kind === 'unchanged' ? 'paired' : 'deleted',
      match: index,
      move: moveOf(match),
      old: match.old,
      new: [],
    };
  }

  const rows: Row[] = [];
  let added: Row[] = [];
  let oldPosition = 0;
  const layAdded = () => {
    for (const row of added) rows.push(row);
    added = [];
  };
  const closeGap = (oldEnd: number) => {
    for (; oldPosition < oldEnd; oldPosition++) {
      const row = gone[oldPosition];
      // A header that was not compared stays after the whole of the body.
      if (row?.kind === 'paired' && before.block(oldPosition).kind === 'running') layAdded();
      if (row) rows.push(row);
    }
    layAdded();
  };
  for (const [index, match] of matches.entries()) {
    if (match.new.length === 0) continue;
    const [first] = match.old;
    if (first === undefined || match.moved) {
      const kind = match.moved ? 'arrived' : match.kind === 'unchanged' ? 'paired' : 'inserted';
      added.push({ kind, match: index, move: moveOf(match), old: [], new: match.new });
    } else {
      closeGap(first);
      rows.push({ kind: 'paired', match: index, move: null, old: match.old, new: match.new });
    }
  }
  closeGap(gone.length);
  return rows;
}
