// Cuts pages into regions, in reading order: columns, and the stretches of full width above and below them.

import { first, groupBy, last, least, most, runs, share } from '../base/lists.js';
import { ordersOf, toLines, toSegments } from './lines.js';
import type { Line, Region, Sheet, TextArea } from './model.js';
import { startsLowerCase } from './wording.js';

/** In ems. Anything narrower is a column of labels or of a table. */
const MIN_WIDTH = 9;
const MIN_GUTTER = 0.6;
/** A few lines, such as a table's, may stick out of a column by this much. */
const OVERHANG = 1;
const MAX_OVERHANGING = 0.15;
const MIN_LINES = 3;
/** A line that covers this much of its column was wrapped. */
const FULL = 0.75;
/** How many of the commonest left edges are tried as the start of a column. */
const MAX_EDGES = 24;
const MAX_DEPTH = 6;
/** If more than this share of the turns on one side draw several lines, they are cells. */
const TALL_TURNS = 0.25;
/** In wrapped prose, more than this share of the lines start in lower case. */
const RUN_ON_LINES = 0.4;
/** The share of the pages' right edges that may stick out past the margin, as a wide table does. */
const OUTLIERS = 0.25;

/** A page of short lines has a margin at least this many ems out, whatever its longest line. */
const MIN_MEASURE = 18;

/** The size of the body, and the edges at which columns have started so far. */
interface Layout {
  size: number;
  known: Set<number>;
}

interface Stretch {
  segments: Line[];
  isColumn: boolean;
}

export function splitColumns(sheets: Sheet[], size: number): Region[] {
  const areas = new Map<Sheet, TextArea>();
  // Facing pages may have mirrored margins.
  const kindOf = ({ page, height, isAside, fragments }: Sheet) =>
    [page % 2, Math.round(height), isAside, first(fragments).isMirrored].join();
  for (const alike of groupBy(sheets, kindOf).values()) {
    const extents = alike.map(({ fragments }) => extent(fragments));
    const typical = (values: number[]) => values.sort((a, b) => b - a)[Math.floor(OUTLIERS * values.length)] ?? 0;
    const area = {
      left: -typical(extents.map(({ left }) => -left)),
      right: typical(extents.map(({ right }) => right)),
      bottom: typical(extents.map(({ bottom }) => bottom)),
    };
    area.right = Math.max(area.right, area.left + MIN_MEASURE * size);
    for (const sheet of alike) areas.set(sheet, area);
  }

  // Asides come last, where they interrupt no paragraph.
  const ordered = sheets.toSorted((a, b) => Number(a.isAside) - Number(b.isAside));
  const layout = { size, known: new Set<number>() };
  return ordered.flatMap((sheet) =>
    cut({ segments: toSegments(sheet.fragments), isColumn: false }, layout, 0).map(({ segments, isColumn }) => {
      const orders = ordersOf(segments);
      const fragments = sheet.fragments.filter(({ order }) => orders.has(order));
      return {
        page: sheet.page,
        rules: sheet.rules,
        isColumn,
        fragments,
        area: (!isColumn && areas.get(sheet)) || extent(fragments),
      };
    }),
  );
}

function extent(boxes: readonly Pick<Line, 'left' | 'right' | 'y'>[]): TextArea {
  return {
    left: least(boxes, ({ left }) => left),
    right: most(boxes, ({ right }) => right),
    bottom: most(boxes, ({ y }) => y),
  };
}

function cut(stretch: Stretch, layout: Layout, depth: number): Stretch[] {
  const { size, known } = layout;
  const { segments, isColumn } = stretch;
  if (segments.length === 0) return [];
  if (depth === MAX_DEPTH) return [stretch];
  const downward = segments.toSorted((a, b) => a.y - b.y);
  const splits = edges(segments, size).flatMap((edge) => {
    const crosses = ({ left, right }: Line) => left < edge && right > edge + OVERHANG * size;
    return runs(downward, (run, next) => !crosses(last(run)) && !crosses(next)).flatMap((band) => {
      const columns = asColumns(band, edge, layout);
      return columns ? { edge, columns, top: first(band).y, taken: new Set(columns.flat()) } : [];
    });
  });
  // A few short lines in one column also leave a gutter, but not so long a one.
  const [best] = splits.sort((a, b) => b.taken.size - a.taken.size);
  if (!best) return [stretch];
  known.add(best.edge);
  const rest = segments.filter((segment) => !best.taken.has(segment));
  return [
    { segments: rest.filter(({ y }) => y <= best.top), isColumn },
    ...best.columns.map((column) => ({ segments: column, isColumn: true })),
    { segments: rest.filter(({ y }) => y > best.top), isColumn },
  ].flatMap((part) => cut(part, layout, depth + 1));
}

/** Where a second column might start, from left to right. */
function edges(segments: Line[], size: number): number[] {
  const from = least(segments, ({ left }) => left) + MIN_WIDTH * size;
  const starts = segments.filter(({ left }) => left > from);
  return [...groupBy(starts, ({ left }) => Math.floor(left))]
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MAX_EDGES)
    .map(([edge]) => edge)
    .sort((a, b) => a - b);
}

const orderOf = ({ fragments }: Line) => first(fragments).order;

/** The two sides of a band with a clear gutter, if they are columns of prose and not of a table. */
function asColumns(band: Line[], edge: number, { size, known }: Layout): [Line[], Line[]] | undefined {
  const right = band.filter(({ left }) => left >= edge);
  if (right.length === 0 || share(band, ({ fragments }) => first(fragments).tag?.cell !== undefined) > 0.5) return;
  const [bottom, lastDrawn] = [last(right).y, most(right, orderOf)];
  const beside = band.filter(({ left }) => left < edge);
  if (share(beside, (segment) => segment.right > edge - MIN_GUTTER * size) > MAX_OVERHANGING) return;
  const wasDrawnInTurn = (side: Line[]) => most(side, orderOf) < least(right, orderOf);
  // A short line of the full-width text below does not cross the gutter either.
  const above = beside.filter((segment) => segment.y <= bottom + size || orderOf(segment) < lastDrawn);
  const left = wasDrawnInTurn(above) ? above : beside;
  // The last page may have only a line or two in each column.
  if (!isProse(left, size, known.has(edge) ? 1 : MIN_LINES) || first(right).y > last(left).y + size) return;
  if (wasDrawnInTurn(left)) return [left, right];

  // Drawn line by line across the page, or right side first: only the words can tell.
  const turns = runs(
    band.toSorted((a, b) => orderOf(a) - orderOf(b)),
    (run, next) => last(run).left < edge === next.left < edge,
  );
  const isByCell = turns.length > 2 && share(turns, (turn) => last(turn).y - first(turn).y > size) > TALL_TURNS;
  const runsOn = (side: Line[]) => share(linesOf(side), ({ text }) => startsLowerCase(text)) > RUN_ON_LINES;
  return !isByCell && isProse(right, size) && runsOn(left) && runsOn(right) ? [left, right] : undefined;
}

const linesOf = (segments: Line[]) => toLines(segments.flatMap(({ fragments }) => fragments));

function isProse(segments: Line[], size: number, minLines = MIN_LINES): boolean {
  const lines = linesOf(segments);
  const { left, right } = extent(lines);
  const isFull = (line: Line) => line.right - left > FULL * (right - left) && line.text.split('\t').length <= 2;
  return lines.length >= minLines && right - left >= MIN_WIDTH * size && share(lines, isFull) >= 0.5;
}
