// Numbered clauses in two columns with no rules, as in a contract in two languages. Only the order of drawing shows the rows.

import { first, last, runs } from '../base/lists.js';
import { ordersOf, toSegments } from './lines.js';
import { cellTag, type Line, type Sheet } from './model.js';
import { isMarker, labelForm, opensItem } from './wording.js';

/** In ems: how far the start of a cell may be from the gutter's edge. */
const ALIGNED = 0.5;

/** The drawing goes back up the page, to a label further right. */
const turnsUp = (before: Line, next: Line) =>
  next.y < before.y - next.size &&
  next.left > before.right &&
  (isMarker(next.text) || opensItem(next.text) || labelForm(next.text) !== undefined);

export function tagParallelClauses(sheets: Sheet[]): void {
  const pages = sheets.map((sheet) => {
    const segments = toSegments(sheet.fragments.filter(({ fence }) => !fence));
    return { sheet, segments, turns: segments.filter((next, at) => at > 0 && turnsUp(segments[at - 1] as Line, next)) };
  });
  const isAt = (edge: Line) => (other: Line) => Math.abs(other.left - edge.left) < ALIGNED * edge.size;
  // The columns of a newspaper turn once on a page.
  const gutters = pages.flatMap(({ turns }) => turns.find((edge) => turns.filter(isAt(edge)).length > 1) ?? []);
  for (const { sheet, segments, turns } of pages) {
    const gutter = gutters.find((edge) => turns.some(isAt(edge)));
    if (gutter) tagRows(sheet, segments, gutter.left - ALIGNED * gutter.size);
  }
}

function tagRows({ fragments }: Sheet, segments: Line[], gutter: number): void {
  const sideOf = ({ left, right }: Line) => (left > gutter ? 'right' : right < gutter + 1 ? 'left' : 'both');
  const stretches = runs(segments, (run, next) => sideOf(last(run)) === sideOf(next));
  for (const [at, right] of stretches.entries()) {
    const { y, size } = first(right);
    const left = (stretches[at - 1] ?? []).filter((own) => sideOf(own) === 'left' && own.y > y - size / 2);
    if (sideOf(first(right)) !== 'right' || left.length === 0) continue;
    for (const [column, orders] of [left, right].map(ordersOf).entries()) {
      for (const own of fragments) if (orders.has(own.order)) own.tag = cellTag(`drawn ${at}`, column);
    }
  }
}
