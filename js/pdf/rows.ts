// What may be rows of a table in one region: by the tags, or else by cells drawn one after another, side by side.

import { first, groupBy, last, least, most } from '../base/lists.js';
import { toLines, toSegments } from './lines.js';
import type { Fragment, Line } from './model.js';
import { isMarker } from './wording.js';

/** In ems from baseline to baseline: the most between the lines of a cell, and between its paragraphs. */
const LINE_STEP = 1.5;
const PARAGRAPH_STEP = 2.6;
/** In ems: the most from a label to its text. */
const HANGING = 4;

export interface Candidate {
  cells: Fragment[][];
  isTagged: boolean;
}

export function findRows(fragments: Fragment[]): Candidate[] {
  const inCells = fragments.filter(({ tag }) => tag?.cell !== undefined);
  const tagged = [...groupBy(inCells, ({ tag }) => tag?.row).values()]
    .map((row) => ({ cells: [...groupBy(row, ({ tag }) => tag?.cell).values()], isTagged: true }))
    .filter(({ cells }) => (cells.length > 1 || first(first(cells)).fence) && !isItem(cells));
  const others = fragments.filter(({ tag }) => tag?.cell === undefined);
  return [...tagged, ...byGeometry(toSegments(others), new Map(others.map((one) => [one.order, one])))];
}

/** A label with its hanging text looks just like two cells. */
function isItem(cells: Fragment[][]): boolean {
  return cells.length === 2 && toLines(first(cells)).every(({ text }) => isMarker(text));
}

function byGeometry(segments: Line[], byOrder: Map<number, Fragment>): Candidate[] {
  const found: Candidate[] = [];
  const at = (index: number) => segments[index] as Line;
  let free = 0;
  for (let next = 1; next < segments.length; next++) {
    if (next <= free || !isBeside([at(next - 1)], at(next)) || isLabelInCell(segments, next - 1)) continue;
    const cells: Line[][] = [[at(next - 1)], [at(next)]];
    let end = next + 1;
    for (; end < segments.length; end++) {
      const [segment, cell] = [at(end), last(cells)];
      if (isBeside(cell, segment, cells.flat()) && !isLabelInCell(segments, end - 1)) cells.push([segment]);
      else if (continues(cells, segment)) cell.push(segment);
      else break;
    }
    let start = next - 1;
    while (start > free && opensCell(at(start - 1), cells)) first(cells).unshift(at(--start));

    const fragments = cells.map((cell) =>
      cell.flatMap((line) => line.fragments.flatMap(({ order }) => byOrder.get(order) ?? [])),
    );
    const blocks = new Set(fragments.flat().map(({ tag }) => tag?.block));
    const isOneTaggedBlock = blocks.size === 1 && !blocks.has(undefined);
    if (isItem(fragments) || isOneTaggedBlock) continue;
    found.push({ cells: fragments, isTagged: false });
    free = end;
    next = end;
  }
  return found;
}

/** A bullet, or a label in brackets, with its text close behind. A bare number may be a cell of its own. */
function isLabelInCell(segments: Line[], index: number): boolean {
  const [label, text] = [segments[index] as Line, segments[index + 1] as Line];
  return isMarker(label.text) && /^[•◦▪(]/.test(label.text) && Math.abs(label.y - text.y) < label.size / 2;
}

/** Cells may be aligned at the top, the middle or the bottom, so the next need not start level with this one. */
function isBeside(cell: Line[], segment: Line, row = cell): boolean {
  const isLevel = segment.y < most(row, ({ y }) => y) + segment.size;
  return isLevel && segment.left > most(cell, ({ right }) => right);
}

/** Whether the segment carries on the row's last cell. */
function continues(cells: Line[][], segment: Line): boolean {
  const step = (segment.y - last(last(cells)).y) / segment.size;
  const before = cells.at(-2) ?? [];
  const isInColumn =
    segment.left > most(before, ({ right }) => right) &&
    segment.right > least(last(cells), ({ left }) => left) - HANGING * segment.size &&
    segment.left < most(last(cells), ({ right }) => right) + HANGING * segment.size;
  return isInColumn && step > -0.5 && step < PARAGRAPH_STEP;
}

/** Whether the segment, drawn just before the row's first cell, is more of that cell. */
function opensCell(segment: Line, [cell = [], ...others]: Line[][]): boolean {
  const rest = others.flat();
  const step = (first(cell).y - segment.y) / segment.size;
  if (segment.right >= least(first(others), ({ left }) => left) || step < -0.5) return false;
  const top = least(rest, ({ y }) => y);
  if (segment.y > top - segment.size / 2) return true;
  // Where cells are centred, the first may reach as far above the others as it does below.
  const overhang = last(cell).y - most(rest, ({ y }) => y);
  return step < LINE_STEP && top - segment.y < overhang + segment.size / 2;
}
