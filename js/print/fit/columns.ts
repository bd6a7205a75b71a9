// Says which cell each piece of a row is in. The same words may stand in another column, so that is checked by position.

import { commonest, first, groupBy, least, most } from '../../base/lists.js';
import { overlap } from '../model.js';
import type { Draft } from './blocks.js';
import type { Matching } from './matching.js';
import type { Piece } from './pieces.js';
import type { Segment } from './printed.js';
import { TRAIT } from './traits.js';

/** In ems. Text may reach this far into the next column's. */
const TOLERANCE = 0.3;
/** So many rows above and below show where a column is. */
const REACH = 12;

/** A piece where it stands, with the number of columns that its cell covers. */
interface Placed {
  piece: Piece;
  left: number;
  right: number;
  columns: number;
  /** It is in a head that names every column, which no number of other rows outvotes. */
  isHeading: boolean;
}

/** How a table lies on its sheets. */
interface Lie {
  /** How much further in it is on even pages. */
  shift: number;
  /** Its columns run against the direction of the text around it. */
  isFlipped: boolean;
}

export function settleCells(matching: Matching, drafts: Draft[]): void {
  const rows = drafts.filter(({ like, modelBlock }) => like?.cells && modelBlock !== undefined);
  const facing = facingShift(matching.printed.segments);
  for (const table of groupBy(rows, ({ like }) => like?.table).values()) {
    const segments = table.flatMap(({ pieces }) => pieces.map(({ segment }) => segment));
    const lie = { shift: shiftOf(segments, facing), isFlipped: isFlipped(matching, first(table)) };
    const placed = table.map((row, at) => row.pieces.map((piece) => place(matching, row, piece, at === 0, lie)));
    for (const [at, row] of placed.entries()) {
      const nearby = [...placed.slice(Math.max(1, at - REACH), at), ...placed.slice(at + 1, at + REACH)];
      const around = [...(at > 0 ? first(placed) : []), ...nearby.flat()].filter(({ piece }) => piece.cell >= 0);
      for (const [index, own] of row.entries()) {
        const { piece } = own;
        const others = around.filter((other) => other.piece.segment.sheet.angle === piece.segment.sheet.angle);
        const { fence } = piece.segment;
        const earlier = row[index - 1]?.piece;
        if (fence && fence.columns === table[at]?.like?.cells?.length)
          piece.cell = lie.isFlipped ? fence.columns - 1 - fence.column : fence.column;
        else if (piece.cell < 0)
          piece.cell = (earlier?.segment === piece.segment ? undefined : nearest(own, others)) ?? earlier?.cell ?? 0;
        else if (mayDiffer(matching, piece) && isAstray(own, others))
          piece.cell =
            nearest(
              own,
              others.filter((other) => clashes(own, other)),
            ) ?? piece.cell;
      }
    }
  }
}

/** How much further in the even pages start than the odd ones. With only one of either, that may be chance. */
function facingShift(segments: Segment[]): number {
  const pages = groupBy(
    segments.filter(({ stream }) => stream === 'body'),
    ({ sheet }) => sheet.page,
  );
  const [even, odd] = [0, 1].map((parity) => {
    const margins = [...pages].filter(([page]) => page % 2 === parity).map(([, own]) => least(own, ({ left }) => left));
    const usual = commonest(margins, Number);
    return margins.filter((margin) => margin === usual).length > 1 ? usual : undefined;
  });
  return even === undefined || odd === undefined ? 0 : even - odd;
}

/** Pages that hold only an indented table seem to have a wider margin, so the table must bear the shift out. */
function shiftOf(table: Segment[], facing: number): number {
  const startOn = (parity: number) =>
    least(
      table.filter(({ sheet }) => sheet.page % 2 === parity),
      ({ left }) => left,
    );
  const own = startOn(0) - startOn(1);
  return Math.abs(own - facing) < Math.abs(own) ? facing : 0;
}

function isFlipped({ model }: Matching, { pieces, modelBlock = 0 }: Draft): boolean {
  const isReversed = model.has(model.tableStart(model.blocks[modelBlock]?.start ?? 0), TRAIT.reversed);
  return model.doc.format === 'docx' && isReversed !== first(pieces).segment.sheet.isMirrored;
}

function place({ printed, model }: Matching, row: Draft, piece: Piece, isFirstRow: boolean, lie: Lie): Placed {
  const { slot, segment } = piece;
  piece.cell = slot && slot.block === row.modelBlock ? slot.cell : -1;
  const margin = segment.sheet.page % 2 === 0 ? lie.shift : 0;
  const edges = [printed.edge(piece.start, 'from'), printed.edge(piece.end - 1, 'to')].map((edge) =>
    lie.isFlipped ? margin - edge : edge - margin,
  );
  const slack = Math.min(TOLERANCE * segment.size, most(edges, Number) - least(edges, Number) - 1) / 2;
  const isHeading = isFirstRow && Boolean(row.like?.cells?.slice(1).every(({ start, end }) => start < end));
  const columns = slot ? model.widthOf(slot) : 1;
  return { piece, left: least(edges, Number) + slack, right: most(edges, Number) - slack, columns, isHeading };
}

/** Another PDF's columns are guesses too. They count only where the reader found the same grid in both, and another cell. */
function mayDiffer({ printed, model }: Matching, { segment, slot }: Piece): boolean {
  if (!model.print || !slot) return true;
  const [own, other] = [printed.doc.blocks[segment.block], model.doc.blocks[slot.block]];
  return own?.cells?.length === other?.cells?.length && segment.cell !== slot.cell;
}

const isLeftOf = (one: Placed, other: Placed) => one.piece.cell + one.columns <= other.piece.cell;

/** The model has one to the left of the other, and the page does not. */
const clashes = (one: Placed, other: Placed) =>
  (isLeftOf(one, other) && one.right > other.left) || (isLeftOf(other, one) && other.right > one.left);

function isAstray(own: Placed, others: Placed[]): boolean {
  const against = others.filter((other) => clashes(own, other));
  const behind = others.filter((other) => overlap(own, other) && !clashes(own, other));
  if (own.isHeading || behind.some(({ isHeading }) => isHeading)) return false;
  return against.some(({ isHeading }) => isHeading) || against.length > behind.length;
}

/** The column of the nearest of the others. */
function nearest(own: Placed, others: Placed[]): number | undefined {
  const distance = (other: Placed) => Math.max(other.left - own.right, own.left - other.right, 0) + other.columns;
  const shortest = least(others, distance);
  return others.find((other) => distance(other) === shortest)?.piece.cell;
}
