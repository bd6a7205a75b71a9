// Runs a generated merge both ways round, and says whether each result is the known answer.
import type { Conflict, Merge } from 'anchorline';
import { apply } from '../generator/model.js';
import { hangs, type Layout, render } from '../generator/render.js';
import { inputsOf, type Trial } from './trials.js';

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
  | { outcome: 'wrong' | 'leftover layout'; text: string; difference: Difference }
);

/** Chinese has no spaces between words, and may be wrapped anywhere. */
const UNSPACED = /[\p{sc=Han}\u3000-\u303f\uff00-\uffef]/u;

const unspaced = (text: string) => text.replace(/\s/g, '');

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

/**
 * The first wrong word, or else every wrong gap. `flat` is the answer unwrapped. With `wrapped`, white space need only
 * part the same words and paragraphs.
 */
function differences(flat: string, text: string, layout: Layout, wrapped: boolean): Difference[] {
  if (flat === text) return [];
  const gapAt = (source: string, start: number) => {
    let end = start;
    while (source[end]?.trim() === '') end++;
    return source.slice(start, end);
  };
  const gaps: Difference[] = [];
  for (let i = 0, j = 0, after = 0; i <= flat.length; i++, j++, after++) {
    // Nearly every character is a letter that both have.
    for (; i < flat.length && flat[i] === text[j] && flat[i]?.trim(); after++) {
      i++;
      j++;
    }
    const [wanted, got] = [gapAt(flat, i), gapAt(text, j)];
    const around = flat.charAt(i - 1) + flat.charAt(i + wanted.length);
    i += wanted.length;
    j += got.length;
    if (flat[i] !== text[j]) return [{ what: 'words', after }];
    if (wanted === got) continue;
    const what = gapFault(wanted, got, around, layout) ?? (wrapped ? null : 'white space');
    if (what) gaps.push({ what, after });
  }
  return gaps;
}

/** A gap that is wrong in the new layout but right in the base's is left over from that. Any other fault is wrong. */
export function faultOf(
  text: string,
  flatIn: (layout: Layout) => string,
  layouts: Record<'old' | 'new', Layout>,
): { outcome: 'wrong' | 'leftover layout'; difference: Difference } | null {
  const wrapped = layouts.old.width !== null || layouts.new.width !== null;
  const against = (layout: Layout) => differences(flatIn(layout), text, layout, wrapped);
  const found = against(layouts.new);
  if (!found[0]) return null;
  const inOld = new Set(against(layouts.old).map(({ after }) => after));
  const wordsDiffer = Object.values(layouts).some((layout) => unspaced(flatIn(layout)) !== unspaced(text));
  const wrong = found.find(({ after }) => wordsDiffer || inOld.has(after));
  return wrong ? { outcome: 'wrong', difference: wrong } : { outcome: 'leftover layout', difference: found[0] };
}

export function judge(trial: Trial, merger: Merger, swaps = [false, true]): Result[] {
  const { base, ours, theirs } = inputsOf(trial);
  const answer = apply(trial.test.base, [...trial.ours, ...trial.theirs]);
  const flat = (layout: Layout) => render(answer, { ...layout, width: null }).text;
  const wanted = flat(trial.test.layouts.new);
  const flatIn = (layout: Layout) => (layout === trial.test.layouts.new ? wanted : flat(layout));
  return swaps.map((swapped): Result => {
    const [first, second] = swapped ? [theirs, ours] : [ours, theirs];
    const { text, conflicts } = merger({ base: base.text, ours: first.text, theirs: second.text });
    if (conflicts.length > 0) return { trial, swapped, outcome: 'conflict', text, conflicts };
    const fault = faultOf(text, flatIn, trial.test.layouts);
    return fault ? { trial, swapped, text, ...fault } : { trial, swapped, outcome: 'right' };
  });
}
