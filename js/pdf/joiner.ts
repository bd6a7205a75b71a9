// What stands between two lines of a paragraph: a space, nothing, or nothing and one hyphen fewer.

import { toSegments } from './lines.js';
import type { Sheet } from './model.js';
import { UNSPACED } from './wording.js';

export type Joint = 'space' | 'tight' | 'unhyphenate';

/** No word is longer, and looking no further keeps the patterns linear. */
const REACH = 60;
const BROKEN = /([\p{L}\p{M}]+)([-\u2010])$/u;
const WORD = /[\p{L}\p{M}]+(?:[-\u2010\u2011][\p{L}\p{M}]+)*/gu;
/** After these a hyphen stands for a word to come, as in "pre- and post-closing". */
const CONJUNCTION = /^(?:and|or|und|oder|bzw|sowie)\b(?!-)/;
/** Halves of English compounds that are seldom mere syllables. */
const COMPOUND_HEAD =
  /^(?:non|self|third|well|cross|half|long|short|full|high|low|first|one|two|three|twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety|e)$/;
const COMPOUND_TAIL = /^(?:party|free|term|based|related|specific|owned|known|year|month|day|up|off)$/;
/** Last syllables, which are no words. */
const ENDING = /^(?:\p{L}{0,2}(?:tion|sion|ment|ance|ence|ity|ities|ous|ify|ible|ung|keit)(?:s|en)?|[tdn]?ing|ly|ed)$/u;
/** Endings that the other uses of a word may not share. */
const INFLECTION = 2;
const MIN_STEM = 6;
/** Hyphenation breaks more than this share of the lines, and compounds break fewer. */
const HYPHENATED_SHARE = 0.02;

export class Joiner {
  /** The words that had a hyphen at the end of a line and occur nowhere else, as they were read. */
  readonly guesses: string[] = [];
  private readonly words = new Set<string>();
  private readonly stems = new Set<string>();
  private readonly isHyphenated: boolean;
  /** Browsers draw U+2010 where they break a word, and leave the writer's own hyphens as they are. */
  private readonly marksBreaks: boolean;

  constructor(sheets: Sheet[]) {
    const lines = sheets.flatMap(({ fragments }) => toSegments(fragments).map(({ text }) => text.toLowerCase()));
    const breaks: [string, string][] = [];
    let head: string | undefined;
    for (const line of lines) {
      const words = line.match(WORD) ?? [];
      if (head !== undefined) breaks.push([head, words.shift() ?? '']);
      head = BROKEN.exec(line.slice(-REACH))?.[1];
      if (head !== undefined) words.pop();
      for (const word of words) if (!this.words.has(word)) this.learn(word);
    }
    this.marksBreaks = lines.some((line) => line.endsWith('\u2010')) && !lines.some((line) => /\u2010./.test(line));
    const whole = breaks.filter(([start, end]) => this.knows(start + end)).length;
    const compound = breaks.filter(([start, end]) => this.words.has(`${start}-${end}`)).length;
    this.isHyphenated =
      whole > compound || (whole === compound && breaks.length > Math.max(1, HYPHENATED_SHARE * lines.length));
  }

  between(above: string, below: string): Joint {
    const end = above.slice(-REACH);
    const [, head, hyphen] = BROKEN.exec(end) ?? [];
    const tail = /^[\p{L}\p{M}]+/u.exec(below)?.[0];
    if (head && tail) return this.atHyphen(head, hyphen === '\u2010', tail, below);
    if (/\S[-\u2010–—/]$/.test(end) || /^—\S/.test(below)) return 'tight';
    return UNSPACED.test(end.slice(-1)) || UNSPACED.test(below.charAt(0)) ? 'tight' : 'space';
  }

  private atHyphen(head: string, isTypographic: boolean, tail: string, below: string): Joint {
    const [start, end] = [head.toLowerCase(), tail.toLowerCase()];
    if (this.marksBreaks && isTypographic) return 'unhyphenate';
    if (this.words.has(`${start}-${end}`)) return 'tight';
    if (!this.marksBreaks && this.words.has(start + end)) return 'unhyphenate';
    if (CONJUNCTION.test(below)) return 'space';
    const changesCase = /^\p{Lu}/u.test(tail) !== /\p{Lu}{2}$/u.test(head);
    if (this.marksBreaks || changesCase) return 'tight';
    if (this.knows(start + end)) return 'unhyphenate';

    const areWords = [start, end].every((half) => half.length > 2 && this.words.has(half));
    const looksCompound = !this.isHyphenated || areWords || COMPOUND_HEAD.test(start) || COMPOUND_TAIL.test(end);
    const isCompound = looksCompound && !ENDING.test(end);
    this.guesses.push(isCompound ? `${head}-${tail}` : head + tail);
    return isCompound ? 'tight' : 'unhyphenate';
  }

  private learn(word: string): void {
    const parts = word.split(/[-\u2010\u2011]/);
    for (const [index, part] of parts.entries()) {
      if (!this.words.has(part)) for (const stem of stemsOf(part)) this.stems.add(stem);
      this.words.add(part);
      if (index > 0) this.words.add(`${parts[index - 1]}-${part}`);
    }
  }

  private knows(word: string): boolean {
    return this.words.has(word) || stemsOf(word).some((stem) => this.stems.has(stem));
  }
}

function stemsOf(word: string): string[] {
  const stems = Array.from({ length: INFLECTION + 1 }, (_, cut) => word.slice(0, word.length - cut));
  return stems.filter((stem) => stem.length >= MIN_STEM);
}
