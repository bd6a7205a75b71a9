// Runs a generated merge both ways round, and says whether each result is the known answer.
import type { Conflict, Merge } from 'anchorline';
import { apply } from '../generator/model.js';
import { hangs, type Layout, render } from '../generator/render.js';
import { type Trial, textsOf } from './trials.js';

export type Texts = Record<'base' | 'ours' | 'theirs', string>;
export type Merger = (texts: Texts) => Pick<Merge, 'text' | 'conflicts'>;

export interface Difference {
  what: 'words' | 'paragraph break' | 'white space';
  /** How many characters other than white space precede it. */
  after: number;
}

export type Result = { trial: Trial; swapped: boolean } & (
  | { outcome: 'right' }
  | { outcome: 'conflict'; text: string; conflicts: Conflict[] }
  | { outcome: 'wrong'; text: string; difference: Difference }
);

/** Chinese has no spaces between words, and may be wrapped anywhere. */
const UNSPACED = /[\p{sc=Han}\u3000-\u303f\uff00-\uffef]/u;

function paragraphBreak(gap: string, layout: Layout): string {
  const [, ...lines] = gap.split('\n');
  if (lines.length > 1) return 'blank line';
  if (lines.length === 1 && layout.form === 'lines') return 'line';
  return lines[0] && layout.form === 'indented' && !hangs(layout) ? 'indent' : '';
}

function gapFault(wanted: string, got: string, around: string, layout: Layout): Difference['what'] | null {
  if (paragraphBreak(wanted, layout) !== paragraphBreak(got, layout)) return 'paragraph break';
  if (wanted.includes('\n') && !got.includes('\n')) return 'paragraph break';
  return Boolean(wanted) === Boolean(got) || UNSPACED.test(around) ? null : 'words';
}

/** `flat` is the answer unwrapped. With `wrapped`, white space need only part the same words and paragraphs. */
export function firstDifference(flat: string, text: string, layout: Layout, wrapped: boolean): Difference | null {
  if (flat === text) return null;
  const gapAt = (source: string, start: number) => {
    let end = start;
    while (source[end]?.trim() === '') end++;
    return source.slice(start, end);
  };
  let spacing: Difference | null = null;
  for (let i = 0, j = 0, after = 0; i <= flat.length; i++, j++, after++) {
    const [wanted, got] = [gapAt(flat, i), gapAt(text, j)];
    const around = flat.charAt(i - 1) + flat.charAt(i + wanted.length);
    i += wanted.length;
    j += got.length;
    if (flat[i] !== text[j]) return { what: 'words', after };
    if (wanted === got) continue;
    const what = gapFault(wanted, got, around, layout) ?? (wrapped ? null : 'white space');
    if (what) spacing ??= { what, after };
  }
  return spacing;
}

export function judge(trial: Trial, merger: Merger): Result[] {
  const { base, ours, theirs } = textsOf(trial);
  const { old, new: layout } = trial.test.layouts;
  const flat = render(apply(trial.test.base, [...trial.ours, ...trial.theirs]), { ...layout, width: null }).text;
  return [false, true].map((swapped): Result => {
    const [first, second] = swapped ? [theirs, ours] : [ours, theirs];
    const { text, conflicts } = merger({ base: base.text, ours: first.text, theirs: second.text });
    if (conflicts.length > 0) return { trial, swapped, outcome: 'conflict', text, conflicts };
    const difference = firstDifference(flat, text, layout, old.width !== null || layout.width !== null);
    return difference ? { trial, swapped, outcome: 'wrong', text, difference } : { trial, swapped, outcome: 'right' };
  });
}
