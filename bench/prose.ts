// Generated prose, and edits to it.
import { existsSync, readFileSync } from 'node:fs';
import { between, pick, type Random, zipf } from './random.js';

const LICENCE_FOLDER = '/usr/share/common-licenses';
const VOCABULARY_SOURCES = ['Apache-2.0', 'Artistic', 'CC0-1.0', 'GFDL-1.3', 'GPL-2', 'GPL-3', 'LGPL-2.1', 'MPL-2.0'];

export function licence(name: string): string {
  const path = `${LICENCE_FOLDER}/${name}`;
  if (!existsSync(path)) {
    throw new Error(`${path} is missing: the workloads are built from the licence texts in Debian's base-files`);
  }
  return readFileSync(path, 'utf8');
}

/** The words of the licence texts, commonest first. */
export function vocabulary(): string[] {
  const counts = new Map<string, number>();
  const text = VOCABULARY_SOURCES.map(licence).join(' ').toLowerCase();
  for (const word of text.match(/[a-z]{2,}|\ba\b/g) ?? []) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].sort(([a, inA], [b, inB]) => inB - inA || (a < b ? -1 : 1)).map(([word]) => word);
}

/** A source of words, and the punctuation that goes between them. */
export interface Language {
  word: () => string;
  space: string;
  comma: string;
  stop: string;
}

const LATIN = { space: ' ', comma: ', ', stop: '. ' };

export function english(random: Random): Language {
  return { ...LATIN, word: zipf(random, vocabulary()) };
}

/** English as a word processor types it: a curly apostrophe or curly quotes on about one word in thirty. */
export function typeset(random: Random): Language {
  const { word } = english(random);
  const forms = [() => `${word()}\u2019s`, () => `\u201c${word()}\u201d`];
  return { ...LATIN, word: () => (random() < 1 / 30 ? pick(random, forms)() : word()) };
}

/** The same words, letter for letter in another alphabet. */
export function cyrillic(random: Random): Language {
  const shifted = (letter: string) => String.fromCharCode(letter.charCodeAt(0) - 0x61 + 0x430);
  const words = vocabulary().map((word) => word.replace(/./g, shifted));
  return { ...LATIN, word: zipf(random, words) };
}

export function threeWords(random: Random): Language {
  return { ...LATIN, word: () => pick(random, ['red', 'green', 'blue']) };
}

export function han(random: Random): Language {
  const characters = Array.from({ length: 4000 }, (_, i) => String.fromCharCode(0x4e00 + ((i * 7919) % 20000)));
  return { space: '', comma: '\uff0c', stop: '\u3002', word: zipf(random, characters) };
}

/** Each word, with what follows it. */
export type Prose = [word: string, gap: string][];

export function render(words: Prose): string {
  return words.map(([word, gap]) => word + gap).join('');
}

/** Breaks each paragraph into lines of at most 72 characters. */
export function wrap(text: string): string {
  return text.replace(/(.{1,72})(?: +|\n|$)/g, '$1\n');
}

export function capitalise(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** About `size` characters: 6 to 32 words a sentence, 2 to 8 sentences a paragraph, no hard wrapping. */
export function prose(random: Random, language: Language, size: number): Prose {
  const words: Prose = [];
  for (let length = 0; length < size; ) {
    for (let sentences = between(random, 2, 8); sentences > 0; sentences--) {
      const count = between(random, 3, 16) + between(random, 3, 16);
      for (let i = 0; i < count; i++) {
        const word = i === 0 ? capitalise(language.word()) : language.word();
        let gap = random() < 0.07 ? language.comma : language.space;
        if (i === count - 1) gap = sentences > 1 ? language.stop : `${language.stop.trim()}\n\n`;
        words.push([word, gap]);
        length += word.length + gap.length;
      }
    }
  }
  return words;
}

export function anotherWord(language: Language, word: string): string {
  for (;;) {
    const other = language.word();
    if (other !== word) return other;
  }
}

/** Of every five edits three replace, one inserts and one deletes. */
export function editKind(random: Random): 'replace' | 'insert' | 'delete' {
  const draw = random();
  if (draw < 0.6) return 'replace';
  return draw < 0.8 ? 'insert' : 'delete';
}

/** Edits the words at the chosen indices. */
export function edit(random: Random, language: Language, words: Prose, chosen: (index: number) => boolean): Prose {
  return words.map(([word, gap], i) => {
    if (!chosen(i)) return [word, gap];
    const kind = editKind(random);
    if (kind === 'replace') return [anotherWord(language, word), gap];
    if (kind === 'insert') return [language.word() + language.space + word, gap];
    return ['', gap === language.space ? '' : gap];
  });
}
