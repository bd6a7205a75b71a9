// Both versions are spelt as a string of keys, one for each letter, digit or sign. Spaces have none, so they cannot
// keep two wordings from lining up, and nor can case.

/** These stand for a whole stretch, whose own characters depend on the layout. */
export const CALL = '\ufffc';
export const PAGE_NUMBER = '\u0001';
export const FILLER = '\u0002';
/** A header's copy of some words of the body, such as the chapter's name. */
export const ECHO = '\u0003';

/** A leader, or a blank to write on. */
export const FILLERS = /([._·…-])(?: ?\1){3,}/g;

/** It takes no room on a page. */
export const UNPRINTED = /[\p{Cf}\p{Variation_Selector}]/u;
/** Ligatures, radicals, shaped Arabic, mathematical italics, and signs that are letters too. */
const VARIANT = /[\u00b5\u210e\u2126\u2f00-\u2fd5\ufb00-\ufdff\ufe70-\ufefc\u{1d400}-\u{1d7ff}]/u;

const known = new Map<string, string>([...'\u2010\u2011'].map((hyphen) => [hyphen, '-']));

/** Of one code point: none, one, or several for a ligature or an accented letter. */
export function keysOf(character: string): string {
  let keys = known.get(character);
  if (keys === undefined) {
    const isBlank = /[\s\p{Cc}]/u.test(character) || UNPRINTED.test(character);
    keys = isBlank
      ? ''
      : character
          .toUpperCase()
          .normalize(VARIANT.test(character) ? 'NFKD' : 'NFD')
          .toUpperCase();
    known.set(character, keys);
  }
  return keys;
}

export const spelt = (text: string) => Array.from(text, keysOf).join('');

/** Each is a word by itself: a stand-in, or a character of a script that has no spaces. */
const isAlone = (key: string) =>
  key < ' ' || (key > '\u0dff' && /[\u0e00-\u0eff\u2e80-\u9fff\uf900-\ufaff\uff00-\ufffc]/.test(key));

/** A stream of keys. Each knows the stretch of its source that it spells, and whether it starts a word: all between two spaces is one. */
export class Letters {
  keys = '';
  readonly from: number[] = [];
  readonly to: number[] = [];
  readonly startsWord: boolean[] = [];
  private readonly pending: string[] = [];

  get length(): number {
    return this.from.length;
  }

  protected add(keys: string, from: number, to: number, isApart: boolean): void {
    for (let at = 0; at < keys.length; at++) {
      const key = keys[at] as string;
      this.startsWord.push(at === 0 && (isApart || isAlone(key) || isAlone(this.pending.at(-1) ?? '')));
      this.pending.push(key);
      this.from.push(from);
      this.to.push(to);
    }
  }

  protected seal(): void {
    this.keys = this.pending.splice(0).join('');
  }

  /** Where the word that has this letter ends. */
  wordEnd(letter: number): number {
    let end = letter + 1;
    while (end < this.length && !this.startsWord[end]) end++;
    return end;
  }
}
