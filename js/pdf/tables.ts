// Settles which candidates are rows, and gives the rows and the other lines of all regions in reading order.

import { toLines } from './lines.js';
import { first, last, least, most } from './lists.js';
import type { Line, PlacedLine, Region, Row } from './model.js';
import { findRows } from './rows.js';
import { endsSentence, isMarker, startsLowerCase } from './wording.js';

interface PlacedRow extends Row {
  region: Region;
  y: number;
  isTagged: boolean;
}

type Entry = PlacedLine | PlacedRow;

export function findTables(regions: Region[]): { flow: (PlacedLine | Row)[]; repeatedHeads: string[] } {
  const entries = regions.flatMap(entriesOf);
  const settled = entries.flatMap((entry, index): Entry[] => {
    if (entry.kind === 'line' || isRow(entry, [entries[index - 1], entries[index + 1]])) return [entry];
    const fragments = entry.cells.flat().flatMap((line) => line.fragments.map(({ order }) => order));
    const own = new Set(fragments);
    return linesOf(entry.region, (order) => own.has(order));
  });

  const flow: Entry[] = [];
  const repeatedHeads: string[] = [];
  let head: PlacedRow | undefined;
  for (const entry of settled) {
    const above = flow.at(-1);
    if (above?.kind !== 'row' || !head) {
      head = entry.kind === 'row' ? entry : undefined;
    } else if (above.region.page !== entry.region.page) {
      if (entry.kind === 'row' && above !== head && textOf(entry) === textOf(head)) {
        repeatedHeads.push(textOf(entry));
        continue;
      }
      if (carryOn(above, entry)) continue;
    }
    flow.push(entry);
  }
  return { flow, repeatedHeads };
}

const textOf = ({ cells }: Row) => cells.flatMap((cell) => cell.map(({ text }) => text)).join(' ');
const leftOf = (cell: Line[]) => least(cell, ({ left }) => left);
const rightOf = (cell: Line[]) => most(cell, ({ right }) => right);
const overlap = (a: Line[], b: Line[]) => leftOf(a) < rightOf(b) && leftOf(b) < rightOf(a);

function linesOf(region: Region, isWanted: (order: number) => boolean): PlacedLine[] {
  return toLines(region.fragments.filter(({ order }) => isWanted(order))).map((line) => ({
    ...line,
    kind: 'line',
    region,
  }));
}

function entriesOf(region: Region): Entry[] {
  const candidates = findRows(region.fragments);
  const taken = new Set(candidates.flatMap(({ cells }) => cells.flat().map(({ order }) => order)));
  const rows = candidates.map(({ cells, isTagged }): PlacedRow => {
    const lined = cells.map(toLines).sort((a, b) => leftOf(a) - leftOf(b));
    return { kind: 'row', cells: lined, region, isTagged, y: least(lined.flat(), ({ y }) => y) };
  });
  return [...rows, ...linesOf(region, (order) => !taken.has(order))].sort((a, b) => a.y - b.y);
}

/** By itself, a line with a tab or two in it is only a line. */
function isRow({ cells, isTagged }: PlacedRow, neighbours: (Entry | undefined)[]): boolean {
  if (isTagged) return true;
  const below = neighbours[1];
  const wrapsBack =
    below?.kind === 'line' &&
    startsLowerCase(below.text) &&
    last(last(cells)).text.length > below.text.length / 2 &&
    !endsSentence(last(last(cells)).text) &&
    cells.every((cell) => cell.length === 1);
  if (wrapsBack) return false;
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
  const homes = parts.map((part) => row.cells.filter((cell) => overlap(cell, part)));
  if (homes.some((cells) => cells.length !== 1)) return false;
  const runsOn = (part: Line[], index: number) => {
    const cell = first(homes[index] as Line[][]);
    return cell.length > 1 && !endsSentence(last(cell).text) && startsLowerCase(first(part).text);
  };
  const opensRow = first(first(homes)) === first(row.cells) && !runsOn(first(parts), 0);
  if (opensRow || !(entry.kind === 'line' || parts.some(runsOn))) return false;
  for (const [index, part] of parts.entries()) first(homes[index] as Line[][]).push(...part);
  return true;
}
