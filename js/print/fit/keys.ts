// Both versions are spelt as a string of keys, one for each letter, digit or sign. Spaces have none, so they cannot
// keep two wordings from lining up, and nor can case.

import { OBJECT } from '../../base/objects.js';

/** These stand for a whole stretch, whose own characters depend on the layout. */
export const CALL = OBJECT;
export const PAGE_NUMBER = '\u0001';
export const FILLER = '\u0002';
/** A header's copy of some words of the body, such as the chapter's name. */
export const ECHO = '\u0003';

export const EQUATION = '\u0004';

/** A leader, or a blank to write on. */
const FILLERS = /([._·…-])(?: ?\1){3,}/g;

/** The length of each, by its start. Most texts have none. */
export function fillersIn(text: string): Map<number, number> | undefined {
  const found = text.search(FILLERS) < 0 ? undefined : text.matchAll(FILLERS);
  return found && new Map(Array.from(found, ({ 0: filler, index }) => [index, filler.length]));
}

/** It takes no room on a page. */
export const UNPRINTED = /[\p{Cf}\p{Variation_Selector}]/u;
/** Ligatures, radicals, shaped Arabic, mathematical italics, and signs that are letters too. */
const VARIANT = /[\u00b5\u210e\u2126\u2f00-\u2fd5\ufb00-\ufdff\ufe70-\ufefc\u{1d400}-\u{1d7ff}]/u;

const known: string[] = [];

/** Of one code point: none, one, or several for a ligature or an accented letter. */
export function keysOf(code: number): string {
  let keys = known[code];
  if (keys === undefined) {
    const character = String.fromCodePoint(code).replace(/[\u2010\u2011]/, '-');
    const isBlank = /[\s\p{Cc}]/u.test(character) || UNPRINTED.test(character);
    keys = isBlank
      ? ''
      : character
          .toUpperCase()
          .normalize(VARIANT.test(character) ? 'NFKD' : 'NFD')
          .toUpperCase();
    known[code] = keys;
  }
  return keys;
}

export const spelt = (text: string) =>
  Array.from(text, (character) => keysOf(character.codePointAt(0) as number)).join('');

/** Each is a word by itself: a stand-in, or a character of a script that has no spaces. */
const isAlone = (key: string) =>
  key < ' ' || (key > '\u0dff' && /[\u0e00-\u0eff\u2e80-\u9fff\uf900-\ufaff\uff00-\ufffc]/.test(key));

type Columns = [Int32Array, Int32Array, Int32Array, Int32Array, Int32Array];
/** A call takes only so many arguments. */
const CHUNK = 8192;

/** A stream of keys. Each knows the stretch of its source that it spells, and whether it starts a word: all between two spaces is one. */
export class Letters {
  keys = '';
  length = 0;
  from: Int32Array;
  to: Int32Array;
  /** Which of its owner's parts it is in. */
  protected part: Int32Array;
  private wordStarts: Int32Array;
  private codes: Int32Array;
  private wasAlone = false;

  /** It makes room for so many, and for more when they come. */
  constructor(expected: number) {
    [this.from, this.to, this.part, this.wordStarts, this.codes] = Array.from(
      { length: 5 },
      () => new Int32Array(expected + 1),
    ) as Columns;
  }

  /** The end counts as a start. */
  startsWord(letter: number): boolean {
    return this.wordStarts[letter] !== 0;
  }

  protected add(keys: string, from: number, to: number, part: number, isApart: boolean): void {
    if (this.length + keys.length > this.from.length) this.resize(2 * (this.length + keys.length));
    for (let at = 0; at < keys.length; at++, this.length++) {
      const isNowAlone = isAlone(keys[at] as string);
      this.wordStarts[this.length] = Number(at === 0 && (isApart || isNowAlone || this.wasAlone));
      this.codes[this.length] = keys.charCodeAt(at);
      this.from[this.length] = from;
      this.to[this.length] = to;
      this.part[this.length] = part;
      this.wasAlone = isNowAlone;
    }
  }

  protected seal(): void {
    this.resize(this.length);
    for (let at = 0; at < this.length; at += CHUNK)
      this.keys += Reflect.apply(String.fromCharCode, null, this.codes.subarray(at, at + CHUNK));
  }

  private resize(size: number): void {
    [this.from, this.to, this.part, this.wordStarts, this.codes] = [
      this.from,
      this.to,
      this.part,
      this.wordStarts,
      this.codes,
    ].map((column) => {
      if (size <= column.length) return column.subarray(0, size);
      const longer = new Int32Array(size);
      longer.set(column);
      return longer;
    }) as Columns;
  }

  /** Where the word that has this letter ends. */
  wordEnd(letter: number): number {
    let end = letter + 1;
    while (!this.startsWord(end)) end++;
    return end;
  }
}
