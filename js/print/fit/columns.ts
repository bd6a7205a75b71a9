// Says which cell each piece of a row is in. The same words may stand in another column, so that is checked by position.

import { commonest, first, groupBy, least, most, runs, sum } from '../../base/lists.js';
import type { Draft, Piece } from './blocks.js';
import type { Matching } from './matching.js';
import type { Segment } from './printed.js';

/** In ems. Text may reach this far into the next column's. */
const TOLERANCE = 0.3;
/** A table's head outvotes one other row. */
const HEAD_WEIGHT = 1.5;
/** So many rows above and below show where a column is. */
const REACH = 12;

/** A piece where it stands, with the columns that its cell covers. */
interface Placed {
  piece: Piece;
  left: number;
  right: number;
  columns: number;
  weight: number;
}

export function settleCells(matching: Matching, drafts: Draft[]): void {
  const rows = drafts.filter(({ like, modelBlock }) => like?.cells && modelBlock !== undefined);
  for (const table of groupBy(rows, ({ like }) => like?.table).values()) {
    const placed = table.map((row, at) =>
      row.pieces.map((piece) => place(matching, row, piece, at === 0 ? HEAD_WEIGHT : 1)),
    );
    const isKnown = ({ piece }: Placed) => piece.cell >= 0;
    for (const [at, row] of placed.entries()) {
      const around = [
        ...(at > REACH ? placed.slice(0, 1) : []),
        ...placed.slice(Math.max(0, at - REACH), at),
        ...placed.slice(at + 1, at + REACH),
      ]
        .flat()
        .filter(isKnown);
      for (const [index, own] of row.entries()) {
        const { piece } = own;
        // Facing pages may have other margins.
        const others = around.filter(
          (other) =>
            (other.piece.segment.sheet.page - piece.segment.sheet.page) % 2 === 0 &&
            other.piece.segment.sheet.angle === piece.segment.sheet.angle,
        );
        const earlier = row[index - 1]?.piece;
        if (!isKnown(own))
          piece.cell = (earlier?.segment === piece.segment ? undefined : likeliest(own, others)) ?? earlier?.cell ?? 0;
        else if (at > 0 && mayDiffer(matching, piece) && isAstray(own, others))
          piece.cell =
            likeliest(
              own,
              others.filter((other) => clashes(own, other)),
            ) ?? piece.cell;
      }
    }
  }
}

/** The same for a table whose cells hold whole clauses. The model has those as blocks, each marked with its column. */
export function settleClauses({ model }: Matching, drafts: Draft[]): void {
  const clauses = drafts.map((draft) => {
    const slot = draft.pieces.findLast(({ lot }) => lot === 'same')?.slot;
    return { draft, segment: first(draft.pieces).segment, column: slot && model.asidesOf(slot.start).find(isColumn) };
  });
  for (const table of runs(clauses, (run, next) => Boolean(first(run).column && next.column))) {
    for (const [at, { draft, segment, column }] of table.entries()) {
      const isUnder = (other: Segment) => (other.sheet.page - segment.sheet.page) % 2 === 0 && Math.abs(other.left - segment.left) < segment.size;
      const aligned = table.slice(Math.max(0, at - 2 * REACH), at + 2 * REACH).filter((other) => other.draft !== draft && isUnder(other.segment));
      const usual = commonest(aligned, (other) => other.column);
      if (usual && aligned.every((other) => other.column !== column)) draft.column = usual;
    }
  }
}

export const isColumn = (aside: string) => aside.startsWith('column: ');

function place({ printed, model }: Matching, { modelBlock }: Draft, piece: Piece, weight: number): Placed {
  const { slot } = piece;
  piece.cell = slot && slot.block === modelBlock ? slot.cell : -1;
  const edges = [printed.edge(piece.start, 'from'), printed.edge(piece.end - 1, 'to')];
  const margin = TOLERANCE * piece.segment.size;
  const columns = slot ? model.columnsOf(slot) : 1;
  return { piece, left: least(edges, Number) + margin / 2, right: most(edges, Number) - margin / 2, columns, weight };
}

/** Another PDF's columns are guesses too. They count only where the reader found the same grid in both, and another cell. */
function mayDiffer({ printed, model }: Matching, { segment, slot }: Piece): boolean {
  if (!model.print || !slot) return true;
  const [own, other] = [printed.doc.blocks[segment.block], model.doc.blocks[slot.block]];
  return own?.cells?.length === other?.cells?.length && segment.cell !== slot.cell;
}

const isLeftOf = (one: Placed, other: Placed) => one.piece.cell + one.columns <= other.piece.cell;
const overlap = (one: Placed, other: Placed) => one.left <= other.right && other.left <= one.right;

/** The model has one to the left of the other, and the page does not. */
const clashes = (one: Placed, other: Placed) =>
  (isLeftOf(one, other) && one.right > other.left) || (isLeftOf(other, one) && other.right > one.left);

function isAstray(own: Placed, others: Placed[]): boolean {
  const votes = (test: (other: Placed) => boolean) => sum(others.filter(test), ({ weight }) => weight);
  const against = votes((other) => clashes(own, other));
  return against > 0 && against > votes((other) => overlap(own, other) && !clashes(own, other));
}

/** The column of the nearest of the others. */
function likeliest(own: Placed, others: Placed[]): number | undefined {
  const distance = (other: Placed) => Math.max(other.left - own.right, own.left - other.right, 0) + other.columns;
  const nearest = least(others, distance);
  return others.find((other) => distance(other) === nearest)?.piece.cell;
}
