// Keeps each cell under its heading, in a table that has the rows and columns of both versions.

import { isCell, isGrid } from './elements.js';
import { type Cell, extentOf } from './lines.js';
import { fateOf, markElement } from './mark.js';
import { createElement, type Element, insert, isElement, setAttribute } from './tree.js';

interface Row {
  row: Element;
  /** It, or its section, is only in the old version. */
  isOld: boolean;
}

const cellsOf = (row: Element): Cell[] => row.childNodes.filter(isElement).filter(isCell);
const isGone = (element: Element) => /^(?:deleted|moved-from)$/.test(fateOf(element) ?? '');
const isNew = (element: Element) => /^(?:inserted|moved-to)$/.test(fateOf(element) ?? '');
const columnsOf = (cell: Cell) => Array.from({ length: extentOf(cell).columns }, (_, at) => (cell.column ?? 0) + at);

function rowsOf(parent: Element): Row[] {
  return parent.childNodes
    .filter(isElement)
    .filter(isGrid)
    .flatMap((own) => (own.tagName === 'tr' ? { row: own, isOld: isGone(own) || isGone(parent) } : rowsOf(own)));
}

/** Returns a function that says where a cell is shown. Of two columns at one place, the deleted comes first. */
function placesIn(rows: readonly Row[]): (cell: Cell, isOld: boolean) => number {
  const cells = rows.flatMap(({ row, isOld }) => (isOld ? [] : cellsOf(row)));
  const [deleted, inserted] = [isGone, isNew].map((isMarked) => new Set(cells.filter(isMarked).flatMap(columnsOf))) as [
    Set<number>,
    Set<number>,
  ];
  // A column came or went only if no cell stayed in it.
  for (const { column = 0, formerColumn } of cells) {
    if (formerColumn === undefined) continue;
    deleted.delete(formerColumn);
    inserted.delete(column);
  }
  const shown = { old: [] as number[], new: [] as number[] };
  let total = 0;
  return (cell, isOld) => {
    const [own, { column = 0 }] = [shown[isOld || isGone(cell) ? 'old' : 'new'], cell];
    for (; own.length <= column; total++) {
      const [isDeleted, isInserted] = [deleted.has(shown.old.length), inserted.has(shown.new.length)];
      if (isDeleted || !isInserted) shown.old.push(total);
      if (!isDeleted) shown.new.push(total);
    }
    return own[column] as number;
  };
}

/** A cell that is gone and has no room, as after a merge, is shown within the nearest that is not new, if any. */
function absorb(cells: readonly Cell[], index: number, isNextAtItsPlace: boolean): boolean {
  const cell = cells[index] as Cell;
  const isHost = (own: Cell) => !isNew(own) && isCell(own);
  const [previous, next] = [cells.slice(0, index).findLast(isHost), cells.slice(index + 1).find(isHost)];
  const host = isNextAtItsPlace ? (next ?? previous) : (previous ?? next);
  if (!host) return false;
  const siblings = (cell.parentNode as Element).childNodes;
  siblings.splice(siblings.indexOf(cell), 1);
  cell.nodeName = cell.tagName = 'div';
  cell.attrs = cell.attrs.filter(({ name }) => !name.endsWith('span'));
  // Those that it took in already came before this one.
  insert(host, [cell], host === next ? host.childNodes.find((node) => !('column' in node)) : undefined);
  return true;
}

/**
 * Adds an empty cell wherever one would otherwise slip to the left: in a row that never had some column, and under a
 * merged cell that a row which is gone has used up. Nothing that is gone may push a cell that stayed to the right.
 */
export function fillColumns(table: Element): void {
  const rows = rowsOf(table);
  const placeOf = placesIn(rows);
  let below: number[] = [];
  for (const [index, { row, isOld }] of rows.entries()) {
    if (row.parentNode !== rows[index - 1]?.row.parentNode) below = [];
    const cells = cellsOf(row);
    let place = 0;
    for (const [at, cell] of cells.entries()) {
      const due = placeOf(cell, isOld);
      if (isGone(cell) && !isOld) {
        const next = cells.slice(at + 1).find((own) => !isGone(own));
        const isTaken = next !== undefined && placeOf(next, false) < due + extentOf(cell).columns;
        if ((isTaken || due < place || (below[due] ?? 0) > 0) && absorb(cells, at, isTaken)) continue;
      }
      for (; place < due || (below[place] ?? 0) > 0; place++) {
        if ((below[place] ?? 0) > 0) continue;
        const filler = createElement('td');
        // The new document must be left once it is dropped.
        if (!isOld) markElement(filler, 'deleted');
        insert(row, [filler], cell);
      }
      if (isOld || isGone(cell)) clipToOldRows(cell, rows, index);
      const spans = extentOf(cell);
      for (let left = spans.columns; left > 0; left--) below[place++] = spans.rows;
    }
    below = below.map((left) => left - 1);
  }
}

function clipToOldRows(cell: Cell, rows: readonly Row[], index: number): void {
  const { rows: wanted } = extentOf(cell);
  let count = 1;
  while (count < wanted && rows[index + count]?.isOld) count++;
  if (count !== wanted) setAttribute(cell, 'rowspan', count > 1 ? String(count) : undefined);
}
