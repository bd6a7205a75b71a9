// Keeps each cell under its heading, in a table that has the columns of both versions.

import { isCell, isGrid } from './elements.js';
import { fateOf, markElement } from './mark.js';
import { createElement, type Element, insert, isElement } from './tree.js';

const cellsOf = (row: Element) => row.childNodes.filter(isElement).filter(isCell);
const isGone = (element: Element) => /^(?:deleted|moved-from)$/.test(fateOf(element) ?? '');
const isNew = (element: Element) => /^(?:inserted|moved-to)$/.test(fateOf(element) ?? '');

/** Each with the element that has its mark, which may be its section. */
function rowsOf(parent: Element): { row: Element; marked: Element }[] {
  return parent.childNodes
    .filter(isElement)
    .filter(isGrid)
    .flatMap((own) =>
      own.tagName === 'tr' ? { row: own, marked: fateOf(own) || !fateOf(parent) ? own : parent } : rowsOf(own),
    );
}

/** A row that only one version has gets an empty cell for each column that only the other has. */
export function fillColumns(table: Element): void {
  const rows = rowsOf(table);
  const shared = rows.filter(({ marked }) => !isGone(marked) && !isNew(marked)).map(({ row }) => cellsOf(row));
  const columns = shared.find((cells) => cells.some((cell) => isGone(cell) || isNew(cell))) ?? [];
  for (const { row, marked } of rows) {
    const lacks = isGone(marked) ? isNew : isNew(marked) ? isGone : undefined;
    const cells = cellsOf(row);
    if (!lacks || cells.length !== columns.filter((column) => !lacks(column)).length) continue;
    let passed = 0;
    for (const column of columns) {
      if (!lacks(column)) passed++;
      else {
        const filler = createElement('td');
        // The new document must be left once it is dropped.
        if (isNew(marked)) markElement(filler, 'deleted');
        insert(row, [filler], cells[passed]);
      }
    }
  }
}
