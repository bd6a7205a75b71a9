// The rules of a table. Where they are drawn, they say exactly which cell a fragment is in.

import { first, groupBy, last, runs } from '../base/lists.js';
import type { Fence } from '../print/model.js';
import type { Extent } from './grid.js';
import { cellTag, type Fragment, type Rule, type Sheet } from './model.js';
import type { Shape } from './painting.js';

/** In points: the thickest of rules, and the widest of double ones. */
const THIN = 3;
const DOUBLE = 5;
/** A row's rule comes this near to the uprights. A line to sign on stops at the cell's margins. */
const MEETS = 1.5;
/** Two columns have this many. A box around a paragraph is no table. */
const MIN_UPRIGHTS = 3;
/** In ems above the baseline. */
const MIDDLE = 0.3;

/** Gives an upright sheet its level rules, and each of its fragments that is in a ruled table its fence. */
export function addRules(sheet: Sheet, shapes: Shape[]): void {
  const lines = shapes
    .filter(({ kind }) => kind === 'rule' || kind === 'box')
    .map((shape) => (sheet.isMirrored ? { ...shape, left: -shape.right, right: -shape.left } : shape));
  const level = lines.filter(({ left, right, top, bottom }) => bottom - top < THIN && right - left > THIN);
  const thin = lines.filter(({ left, right, top, bottom }) => right - left < THIN && bottom - top > THIN);
  sheet.rules = level.map(({ left, right, top: y }) => ({ left, right, y })).sort((a, b) => a.y - b.y);
  if (thin.length < MIN_UPRIGHTS) return;
  const tiers = runs(sheet.rules, (run, next) => next.y - first(run).y < DOUBLE);
  const uprights = joined(thin, tiers).sort((a, b) => a.left - b.left);
  for (const [y, fragments] of groupBy(sheet.fragments, (own) => Math.round(own.y - MIDDLE * own.size))) {
    const crossing = uprights.filter(({ top, bottom }) => top <= y && y <= bottom);
    const edges = edgesOf(crossing);
    if (edges.length >= MIN_UPRIGHTS) for (const own of fragments) own.fence = fenceOf(own, y, edges, tiers);
  }
  tagCells(sheet.fragments);
}

/** Takes them from left to right. */
const edgesOf = (uprights: Shape[]) =>
  runs(uprights, (run, next) => next.left - first(run).left < DOUBLE).map(
    (run): Extent => ({ left: first(run).left, right: last(run).right }),
  );

/** The uprights that end on one level rule with enough others. A change bar or the side of a text box does not. */
function joined(uprights: Shape[], tiers: Rule[][]): Shape[] {
  const all = tiers.flatMap((tier) => {
    const { y } = first(tier);
    const endsHere = ({ top, bottom }: Shape) => Math.min(Math.abs(top - y), Math.abs(bottom - y)) < DOUBLE;
    const touches = ({ left }: Shape) => tier.some((rule) => rule.left - DOUBLE < left && left < rule.right + DOUBLE);
    const own = uprights.filter((upright) => endsHere(upright) && touches(upright)).sort((a, b) => a.left - b.left);
    return edgesOf(own).length >= MIN_UPRIGHTS ? own : [];
  });
  return [...new Set(all)];
}

function fenceOf({ left, size }: Fragment, y: number, edges: Extent[], tiers: Rule[][]): Fence | undefined {
  const column = edges.findLastIndex((edge) => edge.left < left + size / 4);
  const [from, to] = [edges[column], edges[column + 1]];
  if (from === undefined || to === undefined) return undefined;
  // The table's own corners may be rounded.
  const slack = (edge: Extent) => (edge === first(edges) || edge === last(edges) ? DOUBLE : MEETS);
  const spansCell = (rule: Rule) => rule.left < from.right + slack(from) && rule.right > to.left - slack(to);
  const above = tiers.findLast((tier) => first(tier).y < y && tier.some(spansCell));
  return { top: above ? Math.round(first(above).y) : 0, column, columns: edges.length - 1 };
}

/** Rules are surer than a PDF's own tags. Rows with no rule between them share a fence, but are drawn by turns. */
function tagCells(fragments: Fragment[]): void {
  const fenced = fragments.filter(({ fence }) => fence);
  for (const [top, row] of groupBy(fenced, ({ fence }) => fence?.top ?? 0)) {
    const columns = row.map(({ fence }) => (fence as Fence).column);
    if (columns.some((column, at) => column < (columns[at - 1] ?? 0))) continue;
    for (const [at, own] of row.entries()) own.tag = cellTag(`ruled ${top}`, columns[at] as number);
  }
}
