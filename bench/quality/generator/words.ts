// Words, sentences and word edits. None of this uses the engine, whose answers it is there to check.

import { editKind } from '../../prose.js';
import { between, pick, type Random } from '../../random.js';
import type { Block, Model, Word, WordEdit } from './model.js';
import { remembering } from './remember.js';

export const HAN = /\p{sc=Han}/u;
// Two Chinese characters count as a word, as they do in the corpus's manifest.
const WORD = /(\p{sc=Han}{1,2}[，。、；：！？）”]*|[^\s\p{sc=Han}]+)(\s*)/gu;
/** Punctuation, letters, punctuation. Numbers, addresses and the like are never edited. */
const PLAIN = /^(\p{P}*)([\p{L}\p{M}]+(?:['’-]\p{L}+)*)(\p{P}*)$/u;
/** An abbreviation is nearly always shorter, so a full stop after four letters ends a sentence. */
const SENTENCE_END = /(?:[\p{L}\p{M}]{4}[.?!؟]|[。？！])$/u;
const SENTENCE_START = /^[\p{Lu}\p{Lo}][\p{L}\p{M}]/u;
/** Edits come as single words, or as phrases up to this long. */
const LONGEST_PHRASE = 4;

export function toWords(id: string, text: string): Word[] {
  return [...`${text} `.matchAll(WORD)].map(([, word = '', space], i) => ({
    id: `${id}.${i}`,
    text: word,
    spaceAfter: Boolean(space) && !/[。！？]$/.test(word),
  }));
}

export function textOf(words: readonly Word[]): string {
  return words
    .map(({ text, spaceAfter }) => (spaceAfter ? `${text} ` : text))
    .join('')
    .trimEnd();
}

/** A block's words in lower case, without punctuation, as one string. */
export const bareBody = remembering(({ words }: Block) => bare(words).join(' '));

/** The words in lower case, without punctuation. */
export function bare(words: readonly Word[]): string[] {
  return words.map(({ text }) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '')).filter(Boolean);
}

export function endsSentence(words: readonly Word[]): boolean {
  return SENTENCE_END.test(words.at(-1)?.text ?? '');
}

/** The indexes at which a sentence other than the first begins. */
export function sentenceStarts(words: readonly Word[]): number[] {
  return words.flatMap(({ text }, i) =>
    SENTENCE_END.test(words[i - 1]?.text ?? '') && SENTENCE_START.test(text) ? [i] : [],
  );
}

/** The indexes that follow a comma or a semicolon. */
export function phraseStarts(words: readonly Word[]): number[] {
  return words.flatMap((_, i) => (/[,;，；،]$/.test(words[i - 1]?.text ?? '') ? [i] : []));
}

const plainWords = remembering(({ role, words }: Block) =>
  role === 'literal' ? [] : words.flatMap(({ text }) => PLAIN.exec(text)?.[2] ?? []),
);

/** Every occurrence of every plain word, so that a draw follows the document's own frequencies. */
export function vocabularyOf(model: Model): string[] {
  return ([] as string[]).concat(...model.map(plainWords));
}

function editWord(random: Random, vocabulary: readonly string[], word: Word): WordEdit {
  const [, before = '', letters = '', after = ''] = PLAIN.exec(word.text) ?? [];
  let other = letters;
  while (other.toLowerCase() === letters.toLowerCase()) other = pick(random, vocabulary);
  const kind = editKind(random);
  if (kind === 'delete' && letters === word.text) return { word: word.id, becomes: [] };
  if (kind !== 'insert') return { word: word.id, becomes: [{ ...word, text: before + other + after }] };
  const added = { id: `${word.id}+`, text: before + other, spaceAfter: !HAN.test(other) };
  return { word: word.id, becomes: [added, { ...word, text: letters + after }] };
}

/** Edits `share` of the words, at least one. Null if too few of them are plain words. */
export function editWords(
  random: Random,
  vocabulary: readonly string[],
  words: readonly Word[],
  share: number,
): WordEdit[] | null {
  const untouched = words.filter(({ text }) => PLAIN.test(text));
  const count = Math.max(1, Math.round(share * bare(words).length));
  if (untouched.length < count) return null;
  const longest = pick(random, [1, LONGEST_PHRASE]);
  const chosen: Word[] = [];
  while (chosen.length < count) {
    const length = Math.min(between(random, 1, longest), count - chosen.length);
    chosen.push(...untouched.splice(between(random, 0, untouched.length - length), length));
  }
  return chosen.map((word) => editWord(random, vocabulary, word));
}
