// Makes the elements of one line, with each mark tied to its revision.

import { count } from '../base/count.js';
import type { Revision } from '../base/types.js';
import { cite } from '../redline/cite.js';
import { drawPart } from '../redline/draw.js';
import { type BlockView, SIDES, type Side, shownSide } from '../redline/model.js';
import { isApart } from '../redline/version.js';
import { element, icon, toNode } from './dom.js';
import type { Layout, Line } from './lines.js';
import type { Model } from './model.js';

export const SIDE_NAMES = { old: 'Original', new: 'Revised' };

const KINDS_OF_STATE = {
  changed: ['edit', 'insertion', 'deletion', 'split', 'join', 'move'],
  moved: ['move'],
} as const;
/** Revisions that show as a remark and not as marked words. */
const REMARKS: [selector: string, kind: Revision['kind']][] = [
  ['.former', 'renumbering'],
  ['.note.split', 'split'],
  ['.note.joined', 'join'],
  ['.note.restyled, .restyled-words', 'restyling'],
];

function tieSegments(model: Model, views: readonly BlockView[]): void {
  for (const segment of views.flatMap(({ cells }) => cells.flatMap(({ segments }) => segments))) {
    if (segment.state === 'kept') continue;
    const home = model.redline.rowAt(segment.side, segment.start);
    segment.revision = model.revisionAt(home, segment.side, segment, KINDS_OF_STATE[segment.state]);
  }
}

function tieRemarks(model: Model, index: number, side: Side, part: HTMLElement): void {
  const tie = (selector: string, revision: number | undefined) => {
    if (revision === undefined) return;
    for (const mark of part.querySelectorAll<HTMLElement>(selector)) mark.dataset.revision = String(revision);
  };
  for (const [selector, kind] of REMARKS) tie(selector, model.revisionsIn(index, kind)[0]);
  const row = model.row(index);
  const span = row.kind !== 'paired' && model.redline.span(row, side);
  if (!span) return;
  const kinds = row.move === null ? (['insertion', 'deletion'] as const) : KINDS_OF_STATE.moved;
  tie('.label bdi > *', model.revisionAt(index, side, span, kinds));
}

/** One version's part of a row or, with no side, both woven together. */
export function drawRow(model: Model, index: number, only?: Side): HTMLElement | null {
  const row = model.row(index);
  const side = only ?? shownSide(row);
  const views = only ? model.redline.blockViews(row, only) : model.redline.inline(row);
  tieSegments(model, views);
  const tree = drawPart(model.redline, row, side, views);
  if (!tree) return null;
  const part = toNode(tree) as HTMLElement;
  part.dataset.row = String(index);
  tieRemarks(model, index, side, part);
  // With most of the outline folded or not drawn, true ranks would skip levels.
  for (const heading of part.querySelectorAll('.block-heading')) heading.setAttribute('aria-level', '2');
  return part;
}

function drawFold(model: Model, rows: readonly number[]): HTMLElement {
  const { redline } = model;
  const renumbered = rows.filter((row) => redline.match(model.row(row)).renumbered).length;
  const clauses = rows
    .flatMap((row) => model.row(row).new[0] ?? [])
    .filter((block) => !isApart(redline.versions.new.block(block)));
  const [from, to] = [clauses[0], clauses.at(-1)].map((block) =>
    block === undefined ? '' : cite(redline.versions.new, block),
  );
  // A title in place of a number would say little, and at length.
  const isNumber = (place = '') => place !== '' && !place.includes('“');
  const extent = isNumber(to) && (from === to ? to : isNumber(from) ? `${from} – ${to}` : `to ${to}`);
  const text = count(rows.length, 'unchanged paragraph') + (renumbered > 0 ? `, ${count(renumbered)} renumbered` : '');
  const opener = element('button', { type: 'button', 'aria-expanded': 'false' }, icon('unfold'));
  opener.append(element('span', {}, text), ' ', extent ? element('span', { class: 'extent' }, extent) : '');
  return element('div', { class: 'line fold', lang: 'en' }, opener);
}

export function drawLine(model: Model, { rows, isFold }: Line, layout: Layout): HTMLElement {
  if (isFold) return drawFold(model, rows);
  const parts = (side?: Side) => rows.flatMap((row) => drawRow(model, row, side) ?? []);
  const above = model.redline.rows[(rows[0] ?? 0) - 1]?.new[0] ?? -1;
  const name = model.comparison.new.blocks[above]?.kind === 'row' ? 'line after-table' : 'line';
  if (layout === 'inline') return element('div', { class: name }, ...parts());
  const isChanged = rows.some((row) => model.redline.isChanged(model.row(row)));
  const halves = SIDES.map((side) => {
    const half = element('div', { class: side }, ...parts(side));
    if (isChanged && half.hasChildNodes()) Object.assign(half, { role: 'group', ariaLabel: SIDE_NAMES[side] });
    // A screen reader need not hear unchanged text twice.
    else if (side === 'old' && rows.some((row) => model.row(row).new.length > 0)) half.ariaHidden = 'true';
    return half;
  });
  return element('div', { class: `${name} row` }, ...halves);
}
