// From fragments to lines, and to the segments of a line that wide gaps set apart.

import { commonest, first, last, least, most, runs, share } from '../base/lists.js';
import { OBJECT } from '../base/objects.js';
import { inReadingOrder } from './direction.js';
import type { Box, Fragment, Line } from './model.js';
import { labelForm, UNSPACED } from './wording.js';

/** Superscripts and subscripts are within this many ems of the baseline, and the next line is not. */
const BASELINE_REACH = 0.55;
/** Kerning is less than this, and the narrowest space is more. */
export const SPACE = 0.13;
/** A little more than a typewriter's space. A wider gap is a tab, unless the line is justified. */
export const TAB = 0.65;
/** Justification does not stretch a space beyond this. */
const WIDEST_SPACE = 3;
/** The spaces of one justified line are equal to within this, kerning apart. */
const EVEN = 0.15;
/** Type under this share of another size is smaller on purpose. */
export const SMALLER = 0.95;
/** In ems above the baseline, and below. */
const [RAISED, LOWERED] = [0.15, 0.05];

/** The size that most of the characters have. */
export function bodySize(fragments: readonly Fragment[]): number {
  const rounded = ({ size }: Fragment) => Math.round(size * 10) / 10 || size;
  return commonest(fragments, rounded, ({ text }) => text.length) ?? 0;
}

export function sharesBaseline(a: Box, b: Box): boolean {
  return Math.abs(a.y - b.y) < BASELINE_REACH * Math.max(a.size, b.size);
}

export const gapBetween = (a: Box, b: Box) => Math.max(b.left - a.right, a.left - b.right) / Math.max(a.size, b.size);

/** What stands between two neighbours in a line. */
export function separator(before: Fragment, after: Fragment): '' | ' ' | '\t' {
  const gap = gapBetween(before, after);
  if (gap > TAB) return '\t';
  if (after.followsSpace && after.order - before.order <= 1 && after.order >= before.order && !after.isMirrored)
    return ' ';
  return gap > SPACE && !(UNSPACED.test(before.text.slice(-1)) && UNSPACED.test(after.text.charAt(0))) ? ' ' : '';
}

/** The width of the spaces, if justification has stretched them so far that each word is a fragment. */
function stretchedSpace(fragments: readonly Fragment[]): number | undefined {
  const gaps = fragments.slice(1).map((fragment, index) => gapBetween(fragments[index] as Fragment, fragment));
  const wide = gaps.filter((gap) => gap > TAB);
  if (wide.length < 2) return undefined;
  const space = last(wide);
  // The first gap may be the tab after a label.
  const isEven = wide.slice(wide.length > 2 ? 1 : 0).every((gap) => Math.abs(gap - space) < EVEN);
  const areWords =
    (space < TAB + EVEN || fragments.every(({ text }) => !text.includes(' ') || labelForm(text))) &&
    share(fragments, ({ text }) => /\p{L}/u.test(text)) > 0.5;
  return isEven && areWords && space < WIDEST_SPACE ? space : undefined;
}

const isTab = (before: Fragment, after: Fragment, space: number | undefined) =>
  separator(before, after) === '\t' && !(space && Math.abs(gapBetween(before, after) - space) < EVEN);

export function toLine(given: readonly Fragment[]): Line {
  const placed = [...given].sort((a, b) => a.left - b.left);
  const space = stretchedSpace(placed);
  const fragments = inReadingOrder(placed);
  const size = bodySize(fragments);
  const text = fragments.map((fragment, index) => {
    const before = fragments[index - 1];
    const gap = !before ? '' : isTab(before, fragment, space) ? '\t' : separator(before, fragment) && ' ';
    return gap + (fragment.callsNote ? OBJECT : fragment.text);
  });
  return {
    fragments,
    text: text.join(''),
    left: least(fragments, ({ left }) => left),
    right: most(fragments, ({ right }) => right),
    y: (fragments.find((fragment) => Math.abs(fragment.size - size) < 0.1) ?? first(fragments)).y,
    size,
  };
}

/** From the top down, whatever the order of drawing. */
export function toLines(fragments: readonly Fragment[]): Line[] {
  let anchor: Fragment | undefined;
  const groups = runs(
    [...fragments].sort((a, b) => a.y - b.y),
    (run, next) => {
      if (run.length === 1) anchor = first(run);
      if (!anchor || !sharesBaseline(anchor, next)) return false;
      if (next.size > anchor.size) anchor = next;
      return true;
    },
  );
  return groups.map(toLine);
}

/** In the order of drawing, which for most producers is cell by cell and column by column. */
export function toSegments(fragments: readonly Fragment[]): Line[] {
  const drawn = [...fragments].sort((a, b) => a.order - b.order);
  return runs(drawn, (run, next) => sharesBaseline(last(run), next)).flatMap((stroke) => {
    const space = stretchedSpace(stroke.sort((a, b) => a.left - b.left));
    return runs(stroke, (run, next) => !isTab(last(run), next, space)).map(toLine);
  });
}

export function isBold({ fragments }: Line): boolean {
  const bold = ({ looks }: Fragment) => looks.some(({ type }) => type === 'bold');
  return fragments.every((own) => bold(own) || !/\p{L}{2}/u.test(own.text)) && fragments.some(bold);
}

export function shiftOf(fragment: Fragment, line: Line): 'superscript' | 'subscript' | undefined {
  const rise = fragment.size < SMALLER * line.size ? (line.y - fragment.y) / line.size : 0;
  return rise > RAISED ? 'superscript' : rise < -LOWERED ? 'subscript' : undefined;
}

/** A part of a fragment, as `slice` would give it, less any spaces at its ends. None if nothing is left. */
export function sliced(fragment: Fragment, from: number, to = Infinity): Fragment[] {
  const whole = fragment.text.slice(from, to);
  const text = whole.trim();
  if (!text) return [];
  const start = fragment.text.slice(0, from).length + whole.indexOf(text);
  const edges = fragment.edges.slice(start, start + text.length + 1);
  const followsSpace = start > 0 ? fragment.text[start - 1] === ' ' : fragment.followsSpace;
  const [left, right] = [Math.min(first(edges), last(edges)), Math.max(first(edges), last(edges))];
  return [{ ...fragment, text, edges, followsSpace, left, right }];
}

/** A line may hold copies of its fragments, so they are known by their place in the drawing order. */
export const ordersOf = (lines: readonly Line[]) =>
  new Set(lines.flatMap(({ fragments }) => fragments.map(({ order }) => order)));
