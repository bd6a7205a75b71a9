// Sets one block: its label, its place in the outline and its text.

import { decodeEntities } from './entities.js';
import type { BlockView, Cell } from './model.js';
import { type Accent, Canvas, type Stroke } from './segments.js';
import type { Column } from './tables.js';
import type { Version } from './version.js';

const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/gu;
/** Latin names and code are common in Arabic prose, and the reverse is rare, so this is well under a half. */
const MIN_RIGHT_TO_LEFT_SHARE = 0.25;

export function hasRightToLeft(text: string): boolean {
  return text.search(RIGHT_TO_LEFT) >= 0;
}

function readsRightToLeft(text: string): boolean {
  if (!hasRightToLeft(text)) return false;
  const count = (pattern: RegExp) => text.length - text.replace(pattern, '').length;
  return count(RIGHT_TO_LEFT) >= MIN_RIGHT_TO_LEFT_SHARE * count(/\p{L}/gu);
}

export function writtenLabel({ doc, structure }: Version, index: number): string {
  const { shownLabel } = structure.frame(index);
  // A reference may stand for a space, as in "1.&nbsp;".
  return shownLabel && doc.format === 'markdown' ? decodeEntities(shownLabel).trim().replace(/\s+/g, ' ') : shownLabel;
}

function percentages(lengths: readonly number[]): number[] {
  const total = lengths.reduce((sum, length) => sum + length, 0);
  return lengths.map((length) => Math.round((100 * length) / total));
}

/** Sets a row's cells in the columns of both versions of its table. `lengths` are the room that each asks for. */
export function alignCells(view: BlockView, columns: readonly Column[], lengths: readonly number[]): void {
  const widths = percentages(lengths);
  let end = view.cells[0]?.start ?? 0;
  view.cells = columns.map((column, at): Cell => {
    const cell = view.cells[column[view.side] ?? -1] ?? { start: end, end, segments: [], width: 0, isAbsent: true };
    end = cell.end;
    cell.width = widths[at] as number;
    return cell;
  });
}

/** Null for markup that leaves nothing to see. */
export function viewBlock(
  version: Version,
  index: number,
  strokes: readonly Stroke[],
  accents: readonly Accent[] = [],
): BlockView | null {
  const block = version.block(index);
  const { kind, start, end } = block;
  const isEdited = strokes.some((stroke) => stroke.start > start || stroke.end < end);
  const { part, isQuoted, rank } = version.structure.frame(index);
  if (!isEdited && part === 'divider') return null;

  const canvas = new Canvas(version, index, strokes, accents);
  const spans = block.cells?.length ? block.cells : [{ start: block.bodyStart, end }];
  const widths = percentages((block.cells ?? []).map((_, cell) => version.columnLength(index, cell)));
  const cells = spans.map((span, column) => ({
    start: span.start,
    end: span.end,
    segments: canvas.segments(span),
    width: widths[column] ?? 100,
  }));
  let shown = '';
  for (const { segments } of cells) for (const { text } of segments) shown += text;
  const label = writtenLabel(version, index);
  if (kind !== 'row' && !label && !shown.trim() && strokes.length === 0) return null;

  return {
    side: version.side,
    block: index,
    kind: part === 'rule' && !isEdited ? 'rule' : kind,
    depth: kind === 'heading' ? rank : (version.structure.depths[index] ?? 0) + Number(part === 'definition'),
    isQuoted,
    isRightToLeft: kind !== 'code' && readsRightToLeft(shown),
    label,
    formerLabel: null,
    cells,
    isTableHead: part === 'table-head',
  };
}
