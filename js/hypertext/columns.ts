// Keeps each cell under its heading, in a table that has the rows and columns of both versions.

import { isCell, isGrid } from './elements.js';
import { type Cell, spansOf } from './lines.js';
import { fateOf, markElement } from './mark.js';
import { createElement, type Element, insert, isElement } from './tree.js';

const cellsOf = (row: Element): Cell[] => row.childNodes.filter(isElement).filter(isCell);
const isGone = (element: Element) => /^(?:deleted|moved-from)$/.test(fateOf(element) ?? '');
const columnsOf = (cell: Cell) => Array.from({ length: spansOf(cell).columns }, (_, at) => (cell.column ?? 0) + at);

/** Each with whether it, or its section, is only in the old version. */
function rowsOf(parent: Element, isOld = false): { row: Element; isOld: boolean }[] {
  return parent.childNodes
    .filter(isElement)
    .filter(isGrid)
    .flatMap((own) => (own.tagName === 'tr' ? { row: own, isOld: isOld || isGone(own) } : rowsOf(own, isGone(own))));
}

/**
 * Adds an empty cell wherever one would otherwise slip to the left: in a row that never had some column, and under a
 * merged cell that a row which is gone has used up.
 */
export function fillColumns(table: Element): void {
  const rows = rowsOf(table);
  const ofKeptRows = rows.flatMap(({ row, isOld }) => (isOld || fateOf(row) === 'inserted' ? [] : cellsOf(row)));
  const deleted = new Set(ofKeptRows.filter(isGone).flatMap(columnsOf));
  const inserted = new Set(ofKeptRows.filter((cell) => fateOf(cell) === 'inserted').flatMap(columnsOf));
  /** For each version's columns, where they are shown. Of two at one place, the deleted comes first. */
  const shown = { old: [] as number[], new: [] as number[] };
  let total = 0;
  const placeOf = (side: 'old' | 'new', column: number): number => {
    for (; shown[side].length <= column; total++) {
      const [isDeleted, isInserted] = [deleted.has(shown.old.length), inserted.has(shown.new.length)];
      if (isDeleted || !isInserted) shown.old.push(total);
      if (!isDeleted) shown.new.push(total);
    }
    return shown[side][column] as number;
  };

  let below: number[] = [];
  for (const [index, { row, isOld }] of rows.entries()) {
    if (row.parentNode !== rows[index - 1]?.row.parentNode) below = [];
    let place = 0;
    for (const cell of cellsOf(row)) {
      const due = placeOf(isOld || isGone(cell) ? 'old' : 'new', cell.column ?? 0);
      for (; place < due || (below[place] ?? 0) > 0; place++) {
        if ((below[place] ?? 0) > 0) continue;
        const filler = createElement('td');
        // The new document must be left once it is dropped.
        if (!isOld) markElement(filler, 'deleted');
        insert(row, [filler], cell);
      }
      const spans = spansOf(cell);
      for (let left = spans.columns; left > 0; left--) below[place++] = spans.rows;
    }
    below = below.map((left) => left - 1);
  }
}
