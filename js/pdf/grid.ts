// Puts each cell of a table in its column, by where it stands, and gives a row an empty cell for each that it lacks.

import { first, least, most } from '../base/lists.js';
import { overlap } from '../print/model.js';
import type { Line } from './model.js';

/** From the margin, which may differ on facing pages. */
export interface Extent {
  left: number;
  right: number;
}

export const extentOf = (cell: Line[], margin = 0): Extent => ({
  left: least(cell, ({ left }) => left) - margin,
  right: most(cell, ({ right }) => right) - margin,
});

/** The columns that the rows show between them. The fullest row speaks first, and a cell over several says nothing. */
export function columnsOf(rows: Extent[][]): Extent[] {
  const [fullest = [], ...others] = rows.toSorted((a, b) => b.length - a.length);
  const columns = fullest.map((cell) => ({ ...cell }));
  for (const row of others) {
    for (const [at, cell] of row.entries()) {
      const met =
        row.length === columns.length ? columns.slice(at, at + 1) : columns.filter((own) => overlap(own, cell));
      const column = met.length === 1 && !columns.some((own) => own !== met[0] && overlap(own, cell)) && first(met);
      if (column)
        Object.assign(column, { left: Math.min(column.left, cell.left), right: Math.max(column.right, cell.right) });
    }
  }
  // A figure under no text of its column may still belong to it, if that is aligned otherwise.
  for (const row of others) {
    if (row.length < columns.length && !places(row, columns))
      columns.push(...row.filter((cell) => !columns.some((own) => overlap(own, cell))));
    columns.sort((a, b) => a.left - b.left);
  }
  return columns;
}

/** The column of each cell, or undefined if two would have the same one. */
export function places(row: Extent[], columns: Extent[]): number[] | undefined {
  const found = row.map((cell) => {
    const distances = columns.map(({ left, right }) => Math.max(0, left - cell.right, cell.left - right));
    return distances.indexOf(least(distances, (distance) => distance));
  });
  return found.every((column, at) => column > (found[at - 1] ?? -1)) ? found : undefined;
}
