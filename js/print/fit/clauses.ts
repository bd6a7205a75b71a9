// Says which column each clause is in, where a table's cells hold whole clauses. The model has those as blocks, each
// marked with its column, and no rows.

import { commonest, first, least, most, runs } from '../../base/lists.js';
import type { Draft } from './blocks.js';
import type { Matching } from './matching.js';
import type { Segment } from './printed.js';

/** So many clauses before and after a cell show where a column is. */
const REACH = 24;

interface Clause {
  draft: Draft;
  segment: Segment;
  column: string | undefined;
}

export const isColumn = (aside: string) => aside.startsWith('column: ');

export function settleClauses({ model }: Matching, drafts: Draft[]): void {
  const clauses = drafts.map((draft): Clause => {
    const slot = draft.pieces.findLast(({ lot }) => lot === 'same')?.slot;
    return { draft, segment: first(draft.pieces).segment, column: slot && model.asidesOf(slot.start).find(isColumn) };
  });
  for (const table of runs(clauses, (run, next) => Boolean(first(run).column && next.column))) {
    let start = 0;
    const cells = runs(table, (run, next) => first(run).column === next.column).map((cell) => {
      const end = start + cell.length;
      // Clauses that went over together must not vouch for one another, so only other cells are asked.
      const others = [...table.slice(Math.max(0, start - REACH), start), ...table.slice(end, end + REACH)];
      start = end;
      return { cell, others, spread: most(cell, leftOf) - least(cell, leftOf) };
    });
    // A cell that stands in two places is put right first, or it would accuse its neighbour.
    for (const { cell, others } of cells.sort((a, b) => b.spread - a.spread)) {
      for (const clause of cell) settle(clause, others);
    }
  }
}

const leftOf = ({ segment }: Clause) => segment.left;

function settle(clause: Clause, others: Clause[]): void {
  const { sheet, left, size } = clause.segment;
  const aligned = others.filter(
    ({ segment }) => (segment.sheet.page - sheet.page) % 2 === 0 && Math.abs(segment.left - left) < size,
  );
  if (aligned.length === 0 || aligned.some(({ column }) => column === clause.column)) return;
  clause.column = clause.draft.column = commonest(aligned, ({ column }) => column);
}
