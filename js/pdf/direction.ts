// Right-to-left text. pdf.js puts the characters within a fragment in reading order, but not the fragments of a line.

import { first, last, runs, sum } from './lists.js';
import type { Fragment } from './model.js';

const RIGHT_TO_LEFT = /(?=\p{L})[\u0590-\u08ff]/gu;
const LETTER = /\p{L}/gu;
const BRACKETS = '()[]{}«»';

const count = (text: string, pattern: RegExp) => text.match(pattern)?.length ?? 0;

export function isRightToLeft(fragments: readonly Fragment[]): boolean {
  const letters = sum(fragments, ({ text }) => count(text, RIGHT_TO_LEFT));
  return letters > 0 && 2 * letters > sum(fragments, ({ text }) => count(text, LETTER));
}

/** Takes the fragments in the order in which they stand on their sheet. */
export function inReadingOrder(fragments: Fragment[]): Fragment[] {
  const { isMirrored } = first(fragments);
  const isBackward = ({ text }: Fragment) => count(text, RIGHT_TO_LEFT) > 0;
  if (!fragments.some(isBackward)) return isMirrored ? fragments.toReversed() : fragments;

  const opposes = (fragment: Fragment) =>
    isMirrored ? !isBackward(fragment) && /[\p{L}\p{N}]/u.test(fragment.text) : isBackward(fragment);
  const stretches = runs(fragments, (run, next) => opposes(last(run)) && opposes(next) && isNear(last(run), next));
  return stretches.flatMap((stretch) =>
    isMirrored && stretch.length === 1 && !isBackward(first(stretch))
      ? { ...first(stretch), text: turnPunctuation(first(stretch).text) }
      : stretch.reverse(),
  );
}

function isNear(before: Fragment, after: Fragment): boolean {
  return after.left - before.right < after.size;
}

/** In a right-to-left line, the punctuation to the left of a number or a Latin word comes after it. */
function turnPunctuation(text: string): string {
  const [, before = '', core = '', after = ''] = /^([^\p{L}\p{N}]*)(.*[\p{L}\p{N}]%?)?(.*)$/u.exec(text) ?? [];
  const turned = (marks: string) =>
    Array.from(marks, (mark) => BRACKETS[BRACKETS.indexOf(mark) ^ 1] ?? mark)
      .reverse()
      .join('');
  return turned(after) + core + turned(before);
}
