// What the words at the ends of lines say about where blocks begin and end.

const COUNTER = String.raw`(?:\p{Nd}{1,3}(?:\.\p{Nd}{1,3})*[a-z]?|[A-Z](?:\.\d{1,3})+|\p{L}|([a-zA-Z])\1|[ivxlc]{1,7}|[IVXLC]{1,7})`;
const DIVISION = String.raw`(?:§|Art\.|Article|ARTICLE|Section|SECTION|Clause|Artikel) ?[\dIVXLC]+(?:\.\d+)*\.?`;
const HAN_DIVISION = '第[^ ]{1,6}?[编編章节節条條]';
const BULLET = /^[•◦▪▫‣⁃●○■□➢➤✓]/;
const LONE_MARKER = new RegExp(`^(?:[(（]?${COUNTER}[.)）、]?|${DIVISION}|${HAN_DIVISION}|[^\\p{L}\\p{N}$€£¥])$`, 'u');
const TYPED_LABEL = new RegExp(
  `^(?:(?:[(（]?${COUNTER}[.)）]|\\d+(?:\\.\\d+)+|${DIVISION}|[-–*])(?=\\s)|${HAN_DIVISION}|[一二三四五六七八九十]+、)`,
  'u',
);

export const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\u30fc\uff00-\uffef]/u;

/** Whether the text could be a label or a bullet and nothing more. Which of these are labels is for `parse` to say. */
export const isMarker = (text: string) => LONE_MARKER.test(text);

/** A bullet, or a marker with a wide gap after it. Wrapping never puts such a thing at the start of a line. */
export const opensItem = (text: string) =>
  BULLET.test(text) || (text.includes('\t') && isMarker(text.slice(0, text.indexOf('\t'))));

/** The form of the label that the text seems to start with, which is the same for `(a)` and `(b)`. */
export const labelForm = (text: string) =>
  TYPED_LABEL.exec(text)?.[0]
    .replace(/\p{Nd}+/gu, '1')
    .replace(/\p{Ll}+/gu, 'a')
    .replace(/[\p{Lu}\p{Lo}]+/gu, 'A');

export const endsSentence = (text: string) => /[.!?:。！？：؟]["'”’»)\]」』）]*\ufffc?$/.test(text);
export const endsItem = (text: string) => endsSentence(text) || /[;；](?: and| or)?$/.test(text);
export const startsLowerCase = (text: string) => /^\p{Ll}/u.test(text);
