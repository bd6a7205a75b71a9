// What the words at the ends of lines say about where blocks begin and end. Labels and sentences are the core's to judge.

import { wording } from '../calls/wording.js';

/** Drawn only as bullets, unlike a dash. */
const BULLET = /^[•◦▪▫‣⁃●○■□➢➤✓✗☐☑☒]/;
const DASH = /^[-–*](?=\s)/;
/** A PDF may take any symbol for a bullet. */
const LONE_SYMBOL = /^[^\p{L}\p{N}$€£¥]$/u;

export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\u30fc\uff00-\uffef]/u;

/** A list may count in digits and letters that the core cannot. They have the same forms: `(१)` as `(1)`, `б.` as `a.`. */
const inLatin = (word: string) =>
  word
    .replace(/\p{Nd}/gu, '1')
    .replace(/(?<!\p{L})(?![a-zA-Z])\p{L}(?!\p{L})/u, (letter) => (startsLowerCase(letter) ? 'a' : 'A'));

/** What the core makes of the text's start, or failing that of its first word in Latin script. */
function opening(text: string) {
  const own = wording(text);
  const word = /^\S+(?=\s)/.exec(text)?.[0] ?? '';
  if (own.labelForm !== null || inLatin(word) === word) return own;
  const latin = wording(inLatin(word));
  return latin.isLabel ? latin : own;
}

/** Whether the text could be a label or a bullet and nothing more. Which of these are labels is for `parse` to say. */
export const isMarker = (text: string) =>
  LONE_SYMBOL.test(text) || [...new Set([text, inLatin(text)])].some((spelt) => wording(spelt).isLabel);

/** A bullet, or a marker with a wide gap after it. Wrapping never puts such a thing at the start of a line. */
export const opensItem = (text: string) =>
  BULLET.test(text) || (text.includes('\t') && isMarker(text.slice(0, text.indexOf('\t'))));

/** The form of the label or dash that the text seems to start with, which is the same for `(a)` and `(b)`. */
export const labelForm = (text: string) => opening(text).labelForm?.toString() ?? DASH.exec(text)?.[0];

export const couldOpenSentence = (text: string) => opening(text).couldOpenSentence;
/** A sentence, or the lead-in to a list, whose colon may stand before quotes and note marks as a full stop does. */
export const endsStatement = (text: string) => wording(text.replace(/[:：]/g, '.')).endsSentence;
export const endsItem = (text: string) => wording(text).endsItem;
export const startsLowerCase = (text: string) => /^\p{Ll}/u.test(text);
