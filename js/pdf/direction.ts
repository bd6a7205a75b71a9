// Right-to-left text. A page has its characters in the order in which they are seen, and not that in which they are read.

import { first, last, runs } from '../base/lists.js';
import type { Direction, Fragment } from './model.js';
import type { Glyph } from './painting.js';

const RIGHT_TO_LEFT = /(?=[\p{L}\p{M}])[\u0590-\u08ff]/gu;
const LETTER = /\p{L}/gu;
const BRACKETS = '()[]{}«»';

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

const isBackward = ({ text }: Glyph) => text >= '\u0590' && count(text, RIGHT_TO_LEFT) > 0;

export function isRightToLeft(glyphs: Glyph[]): boolean {
  const text = glyphs.some(isBackward) ? glyphs.map((glyph) => glyph.text).join('') : '';
  const letters = count(text, RIGHT_TO_LEFT);
  return letters > 0 && 2 * letters > count(text, LETTER);
}

export const FORWARD: Direction = { isBackward: false, isLeftward: false };

/** For each character of a line, which it also sorts. Undefined, and no sorting, if all is read rightward. */
export function directionsOf(line: Glyph[], isMirrored: boolean): Direction[] | undefined {
  if (!isMirrored && !line.some(isBackward)) return undefined;
  line.sort((a, b) => a.x + a.width / 2 - (b.x + b.width / 2));
  // The cells of a row may each have a language of their own.
  return runs(line, (run, next) => next.x - last(run).x - last(run).width < next.pen.size).flatMap((part) => {
    const hasLetters = part.some(({ text }) => /\p{L}/u.test(text));
    const isLeftward = isMirrored ? part.some(isBackward) || !hasLetters : isRightToLeft(part);
    return backwardness(part, isLeftward).map((own) => ({ isBackward: own, isLeftward }));
  });
}

/** A sign between two letters of one direction has theirs, and any other has that of its stretch. */
function backwardness(line: Glyph[], isLeftward: boolean): boolean[] {
  // R and L are letters, N is a number with its signs, and a dot is any other sign.
  const kinds = line
    .map(({ text }) =>
      count(text, RIGHT_TO_LEFT)
        ? 'R'
        : /\p{L}/u.test(text)
          ? 'L'
          : /\p{N}/u.test(text)
            ? 'N'
            : /[%$€£]/.test(text)
              ? '$'
              : /[.,:/-]/.test(text)
                ? ','
                : '.',
    )
    .join('')
    .replace(/\$?N(?:,?N)*\$?/g, (number) => 'N'.repeat(number.length))
    .replace(/L[^R]*[LN]/g, (words) => 'L'.repeat(words.length))
    .replace(/R[^L]*R/g, (words) => words.replace(/[^N]/g, 'R'));
  return Array.from(kinds, (kind) => kind === 'R' || (isLeftward && kind !== 'L' && kind !== 'N'));
}

/** Some producers name a bracket by its shape, and others by what it does. The first on a page is one that opens. */
export function turnBrackets(fragments: Fragment[]): void {
  const backward = fragments.filter(({ isBackward }) => isBackward);
  const texts = backward.toSorted(
    (a, b) => Math.round(a.y - b.y) || (a.isMirrored ? a.left - b.left : b.left - a.left),
  );
  if (texts.map(({ text }) => /[()]/.exec(text)?.[0]).find(Boolean) !== ')') return;
  for (const fragment of backward) {
    fragment.text = fragment.text.replace(/[()[\]{}«»]/g, (mark) => BRACKETS[BRACKETS.indexOf(mark) ^ 1] as string);
  }
}

/** Takes the fragments in the order in which they stand on their sheet, and turns round those that oppose it. */
export function inReadingOrder(fragments: Fragment[]): Fragment[] {
  const { isMirrored } = first(fragments);
  const opposesSheet = ({ isLeftward }: Fragment) => isLeftward !== isMirrored;
  const opposesStretch = (own: Fragment) => own.isBackward !== own.isLeftward;
  const isNear = (before: Fragment, after: Fragment) => after.left - before.right < after.size;
  const grouped = (all: Fragment[], opposes: (own: Fragment) => boolean) =>
    runs(all, (run, next) => opposes(last(run)) && opposes(next) && isNear(last(run), next));
  if (!fragments.some((own) => opposesSheet(own) || opposesStretch(own))) return fragments;
  return runs(fragments, (run, next) => last(run).isLeftward === next.isLeftward && isNear(last(run), next)).flatMap(
    (stretch) => {
      const own = grouped(stretch, opposesStretch).flatMap((words) => words.reverse());
      return opposesSheet(first(stretch)) ? own.reverse() : own;
    },
  );
}
