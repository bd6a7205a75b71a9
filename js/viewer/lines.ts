// Decides what stands level with what, and which unchanged stretches are folded away.

import type { Row } from '../redline/model.js';
import type { Model } from './model.js';

export type Layout = 'side-by-side' | 'inline';

/** Unchanged rows left in view on each side of a change. */
const CONTEXT = 1;
/** A fold takes about as much room as one short row, so hiding a single row gains nothing. */
const MIN_FOLDED = 2;

/** One step down the screen: a row, a deleted row beside an inserted one, or a fold. */
export interface Line {
  rows: number[];
  isFold: boolean;
}

/** For each row, whether it is in view before the user opens any fold. */
export function rowsInView({ redline, comparison }: Model): Uint8Array {
  const { rows } = redline;
  const inView = new Uint8Array(rows.length);
  const show = (row: number, context: number) => inView.fill(1, Math.max(0, row - context), row + context + 1);
  // A reference that followed its target explains itself, and so does a new number.
  const isRoutine = (row: Row) => {
    const { kind, moved, restyled, changes } = redline.match(row);
    return kind === 'edited' && !moved && !restyled && changes.every(({ about }) => about === 'reference');
  };
  for (const [index, row] of rows.entries()) if (redline.isChanged(row)) show(index, isRoutine(row) ? 0 : CONTEXT);
  for (const { start } of comparison.references) show(redline.rowAt('new', start), 0);
  for (const row of redline.layoutRows()) show(row, CONTEXT);
  const firstRenumbered = rows.findIndex((row) => redline.match(row).renumbered);
  if (firstRenumbered >= 0) show(firstRenumbered, 0);
  if (!inView.includes(1)) return inView.fill(1);
  // A fold says that what it hides is unchanged, which nobody knows of what was not compared.
  for (const [index, row] of rows.entries()) if (redline.isUncompared(row)) show(index, 0);
  for (const block of redline.threads.blocks) show(redline.rowAt('new', redline.versions.new.block(block).start), 0);
  // A table's figures mean little without its head.
  const { blocks } = redline.versions.new.doc;
  const heads = new Map<number, number>();
  for (const [index, row] of rows.entries()) {
    const table = blocks[row.new[0] ?? -1]?.table;
    if (table === undefined) continue;
    if (!heads.has(table)) heads.set(table, index);
    if (redline.isChanged(row)) show(heads.get(table) ?? index, CONTEXT);
  }
  // The title says which document this is.
  if (blocks[rows[0]?.new[0] ?? -1]?.kind === 'heading') show(0, 0);
  return inView;
}

export function layLines(rows: readonly Row[], layout: Layout, isInView: (row: number) => boolean): Line[] {
  const lines: Line[] = [];
  const runFrom = (start: number, belongs: (row: number) => boolean) => {
    const run: number[] = [];
    for (let row = start; row < rows.length && belongs(row); row++) run.push(row);
    return run;
  };
  for (let at = 0; at < rows.length; ) {
    const hidden = runFrom(at, (row) => !isInView(row));
    if (hidden.length >= MIN_FOLDED) {
      lines.push({ rows: hidden, isFold: true });
      at += hidden.length;
    } else if (layout === 'side-by-side' && rows[at]?.kind === 'deleted') {
      // Deleted blocks stand beside those inserted in their place, so that a rewritten clause can be read across.
      const deleted = runFrom(at, (row) => rows[row]?.kind === 'deleted');
      const inserted = runFrom(at + deleted.length, (row) => rows[row]?.kind === 'inserted');
      for (let step = 0; step < Math.max(deleted.length, inserted.length); step++) {
        lines.push({ rows: [deleted[step], inserted[step]].filter((row) => row !== undefined), isFold: false });
      }
      at += deleted.length + inserted.length;
    } else lines.push({ rows: [at++], isFold: false });
  }
  return lines;
}
