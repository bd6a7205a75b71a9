// What the words at the ends of lines say about where blocks begin and end. Labels and sentences are the core's to judge.

import { wording } from '../calls/wording.js';

/** Drawn only as bullets, unlike a dash. */
const BULLET = /^[•◦▪▫‣⁃●○■□➢➤✓]/;
/** A PDF may take any symbol for a bullet, and count in alphabets that the core cannot. */
const LONE_SIGN = /^(?:[(（]?\p{L}[.)）、]?|[^\p{L}\p{N}$€£¥])$/u;
const OPENING_SIGN = /^(?:[-–*]|[(（]?\p{L}[.)）])(?=\s)/u;

export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\u30fc\uff00-\uffef]/u;

/** Whether the text could be a label or a bullet and nothing more. Which of these are labels is for `parse` to say. */
export const isMarker = (text: string) => LONE_SIGN.test(text) || wording(text).isLabel;

/** A bullet, or a marker with a wide gap after it. Wrapping never puts such a thing at the start of a line. */
export const opensItem = (text: string) =>
  BULLET.test(text) || (text.includes('\t') && isMarker(text.slice(0, text.indexOf('\t'))));

/** The form of the label or dash that the text seems to start with, which is the same for `(a)` and `(b)`. */
export const labelForm = (text: string) =>
  wording(text).labelForm?.toString() ?? OPENING_SIGN.exec(text)?.[0].replace(/\p{L}/u, 'a');

export const couldOpenSentence = (text: string) => wording(text).couldOpenSentence;
export const endsSentence = (text: string) => wording(text).endsSentence;
/** A sentence, or the lead-in to a list. */
export const endsStatement = (text: string) => /[:：]$/.test(text) || endsSentence(text);
export const endsItem = (text: string) => wording(text).endsItem;
export const startsLowerCase = (text: string) => /^\p{Ll}/u.test(text);
