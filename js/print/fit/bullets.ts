// Fonts draw an ordinary bullet in many ways, but some signs before a paragraph say something: ☒ is not ☐, nor + 500 − 500.

import type { Block, Doc } from '../../base/types.js';

/** The signs in one string mean the same. */
const MEANINGS = ['☐□❏❑❒◻▢○◯', '☑✓✔✅', '☒✗✘⌧', '■●▪◉', '+', '-–−', '±', '<≤', '>≥', '~≈'];
/** These are ordinary bullets too, so they say something only against one another. */
const ORDINARY = /[□❏❑❒◻▢○◯■●▪]/;

/** Only these are bullets though they touch the words. "(500" and "$500" have none. */
const DOTS = /[•·∙◦‣▪■●\p{Co}]/u;

const meaningOf = (sign: string) => MEANINGS.findIndex((signs) => signs.includes(sign));

/** What stands before a block that has no label. Markdown's `#` and `>` are not printed. */
export function bulletOf({ text, format }: Doc, { start, bodyStart, label }: Block): string {
  const frame = label === null ? text.slice(start, bodyStart) : '';
  return (format === 'markdown' ? frame.replace(/[#>]/g, '') : frame).trim();
}

/** Whether a sign before this block would be missed. Before words, a dash is a bullet like any other. */
export function tells({ text, format }: Doc, { bodyStart }: Block, sign: string): boolean {
  const isBeforeFigure = /^(?:[A-Z]{3} ?|\p{Sc} ?)?\d/u.test(text.slice(bodyStart, bodyStart + 6));
  if (!sign || meaningOf(sign) < 0 || ORDINARY.test(sign) || format === 'markdown') return false;
  return isBeforeFigure || !/[-–−+>]/.test(sign);
}

/** Whether a sign that is drawn may be this block's own bullet. */
export function isPrintOfBullet(doc: Doc, block: Block, drawn: string, isTouching: boolean): boolean {
  const own = bulletOf(doc, block);
  const isLetter = /[\p{L}\p{N}]/u.test(drawn);
  if (!own || (isTouching && isLetter)) return false;
  if (own === drawn) return true;
  if ((isLetter && drawn !== 'o') || /\p{Sc}/u.test(drawn) || (isTouching && !DOTS.test(drawn) && meaningOf(drawn) < 0))
    return false;
  const [meant, shown] = [meaningOf(own), meaningOf(drawn)];
  if (meant >= 0 && shown >= 0 && doc.format !== 'markdown') return meant === shown;
  return /\p{Co}/u.test(drawn) || !(tells(doc, block, own) || tells(doc, block, drawn));
}
