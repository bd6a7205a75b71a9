// Settles which candidates are rows, and gives the rows and the other lines of all regions in reading order.

import { first, last, least, most, runs, share } from '../base/lists.js';
import { overlap } from '../print/model.js';
import { columnsOf, type Extent, extentOf, places } from './grid.js';
import { isBold, ordersOf, toLines } from './lines.js';
import type { Line, PlacedLine, Region, Row } from './model.js';
import { findRows } from './rows.js';
import { endsStatement, isMarker, startsLowerCase } from './wording.js';

/** In ems. A line that ends this near the margin may have been wrapped. */
const LONG_WORD = 6;
const FLUSH = 0.3;
/** With this share of its lines flush with the margin, a region is justified. */
const JUSTIFIED_SHARE = 0.25;
/** In ems from baseline to baseline: the most between two rows that have no rules to tell by. */
const ROW_STEP = 2.2;

interface PlacedRow extends Row {
  region: Region;
  y: number;
  isTagged: boolean;
}

type Entry = PlacedLine | PlacedRow;

export function findTables(regions: Region[]): { flow: (PlacedLine | Row)[]; repeatedHeads: Row[] } {
  const candidates = regions.map(rowsOf);
  const trial = regions.flatMap((region, index) => withLines(region, candidates[index] ?? []));
  // A line that starts well in from the margin may be a row's only cell, so the row past it is a neighbour too.
  const isInset = (entry?: Entry) =>
    entry?.kind === 'line' && entry.left - entry.region.area.left > LONG_WORD * entry.size;
  const beyond = (i: number) => [-1, 1].map((step) => (isInset(trial[i + step]) ? trial[i + 2 * step] : undefined));
  const rows = new Set(
    trial.filter((entry, i) => entry.kind === 'row' && isRow(entry, [trial[i - 1], trial[i + 1], ...beyond(i)])),
  );
  const settled = regions.flatMap((region, index) =>
    withLines(region, candidates[index]?.filter((row) => rows.has(row)) ?? []),
  );

  const flow: Entry[] = [];
  const repeatedHeads: Row[] = [];
  // The rows of the table so far, and how many of its first ones the present page has repeated.
  let [table, repeats] = [[] as PlacedRow[], 0];
  for (const entry of settled) {
    const above = flow.at(-1);
    if (above?.kind !== 'row') {
      table = [];
    } else if (above.region.page !== entry.region.page) {
      const head = table[repeats];
      if (entry.kind === 'row' && head && head !== above && textOf(entry) === textOf(head)) {
        repeatedHeads.push(entry);
        repeats++;
        continue;
      }
      if (carryOn(above, entry)) continue;
    }
    if (entry.kind === 'row') table.push(entry);
    flow.push(entry);
    repeats = 0;
  }
  const tables = runs(withLoneCells(flow), (run, next) => first(run).kind === 'row' && next.kind === 'row');
  for (const rows of tables) if (first(rows).kind === 'row') addEmptyCells(rows as PlacedRow[]);
  return { flow: tables.flat(), repeatedHeads };
}

const extentsOf = ({ cells, region }: PlacedRow) => cells.map((cell) => extentOf(cell, region.area.left));

/** A line between two rows is a row too, if it keeps to one of their columns and is spaced as they are. */
function withLoneCells(flow: Entry[]): Entry[] {
  return flow.map((entry, at): Entry => {
    const [above, below] = [flow[at - 1], flow[at + 1]];
    if (entry.kind === 'row' || above?.kind !== 'row' || below?.kind !== 'row' || below.region !== entry.region)
      return entry;
    const row: PlacedRow = { kind: 'row', cells: [[entry]], region: entry.region, y: entry.y, isTagged: false };
    const own = first(extentsOf(row));
    const keepsToColumn =
      columnsOf([above, below].map(extentsOf)).filter((column) => overlap(column, own)).length === 1;
    const isClose =
      Math.max(entry.y - most(above.cells.flat(), ({ y }) => y), below.y - entry.y) < ROW_STEP * entry.size;
    const { tag } = first(entry.fragments);
    return (tag ? tag.cell !== undefined : keepsToColumn && isClose && !isBold(entry)) ? row : entry;
  });
}

function addEmptyCells(rows: PlacedRow[]): void {
  const extents = rows.map(extentsOf);
  const columns = columnsOf(extents);
  for (const [at, row] of rows.entries()) {
    const fences = row.cells.map((cell) => first(first(cell).fragments).fence);
    const isRuled = fences.every(
      (own, cell) => own && own.columns === fences[0]?.columns && own.column > (fences[cell - 1]?.column ?? -1),
    );
    const length = isRuled ? (fences[0]?.columns as number) : columns.length;
    const found = isRuled ? fences.map((own) => own?.column) : places(extents[at] as Extent[], columns);
    if (found && row.cells.length < length)
      row.cells = Array.from({ length }, (_, column) => row.cells[found.indexOf(column)] ?? []);
  }
}

const textOf = ({ cells }: Row) => cells.flatMap((cell) => cell.map(({ text }) => text)).join(' ');
const leftOf = (cell: Line[]) => least(cell, ({ left }) => left);
const rightOf = (cell: Line[]) => most(cell, ({ right }) => right);

function rowsOf(region: Region): PlacedRow[] {
  const rows = findRows(region.fragments).map(({ cells, isTagged }): PlacedRow => {
    const lined = cells.map(toLines).sort((a, b) => leftOf(a) - leftOf(b));
    return { kind: 'row', cells: lined, region, isTagged, y: least(lined.flat(), ({ y }) => y) };
  });
  const isFlush = ({ right, size }: Line) => Math.abs(region.area.right - right) < FLUSH * size;
  if (
    rows.length === 0 ||
    share(withLines(region, rows), (entry) => entry.kind === 'line' && isFlush(entry)) < JUSTIFIED_SHARE
  )
    return rows;
  // In a narrow justified column, two or three words may be spread over a whole line.
  const isWord = (cell: Line[]) => cell.length === 1 && /^(\S*\d\S* |\(\w+\) )?\S+$/.test(first(cell).text);
  const isSpread = ({ cells }: Row) =>
    cells.every(isWord) && isFlush(first(last(cells))) && /\p{L}/u.test(first(last(cells)).text);
  return rows.filter((row) => row.isTagged || !isSpread(row));
}

/** The rows, and the rest of the region as lines. */
function withLines(region: Region, rows: PlacedRow[]): Entry[] {
  const taken = ordersOf(rows.flatMap(({ cells }) => cells.flat()));
  const lines = toLines(region.fragments.filter(({ order }) => !taken.has(order)));
  return [...rows, ...lines.map((line): Entry => ({ ...line, kind: 'line', region }))].sort((a, b) => a.y - b.y);
}

/** By itself, a line with a tab or two in it is only a line. */
function isRow({ cells, isTagged, region }: PlacedRow, neighbours: (Entry | undefined)[]): boolean {
  if (isTagged) return true;
  const below = neighbours[1];
  const tail = last(last(cells));
  const isFull = tail.right > region.area.right - LONG_WORD * tail.size && cells.every((cell) => cell.length === 1);
  if (isFull && !endsStatement(tail.text) && below?.kind === 'line' && startsLowerCase(below.text)) return false;
  if (first(cells).length > 1 || (cells.length > 2 && !isMarker(first(first(cells)).text))) return true;
  const sharesGutter = (other: Line[][]) =>
    cells.slice(1).some((cell, i) =>
      other.slice(1).some((theirs, j) => {
        const from = Math.max(rightOf(cells[i] as Line[]), rightOf(other[j] as Line[]));
        return from < Math.min(leftOf(cell), leftOf(theirs));
      }),
    );
  return neighbours.some((other) => other?.kind === 'row' && sharesGutter(other.cells));
}

/** Adds to a row what the page break cut from it, if that is what the entry is. */
function carryOn(row: PlacedRow, entry: Entry): boolean {
  const parts = entry.kind === 'row' ? entry.cells : [[entry]];
  const homes = parts.map((part) => row.cells.filter((cell) => overlap(extentOf(cell), extentOf(part))));
  if (homes.some((cells) => cells.length !== 1)) return false;
  const runsOn = (part: Line[], index: number) => {
    const cell = first(homes[index] as Line[][]);
    return cell.length > 1 && !endsStatement(last(cell).text) && startsLowerCase(first(part).text);
  };
  const opensRow = first(first(homes)) === first(row.cells) && !runsOn(first(parts), 0);
  if (opensRow || !(entry.kind === 'line' || parts.some(runsOn))) return false;
  for (const [index, part] of parts.entries()) first(homes[index] as Line[][]).push(...part);
  return true;
}
