// Tokenising for the peers that leave it to their caller. It is part of their time.
import { sum } from './subject.js';
import type { Pair, Unit } from './workloads.js';

// A word is a run of letters and digits, a run of white space, or any other character (so each Han character).
const PATTERNS = { word: /[\w\u00c0-\u1fff]+|\s+|[\s\S]/g, line: /[^\n]*\n|[^\n]+/g };
const CODE_UNITS = 0x10000;
/** Few enough arguments for one call of `String.fromCharCode`. */
const PACKING_CHUNK = 8192;

/** Two sequences of tokens, and how many characters a range of either stands for. */
export interface Sequences<S> {
  a: S;
  b: S;
  width(sequence: S, from: number, to: number): number;
}

function characters(texts: Pair): Sequences<string> {
  return { a: texts.old, b: texts.new, width: (_, from, to) => to - from };
}

/** Both texts as integers, equal tokens sharing one, and the length of each integer's token. */
function intern(texts: Pair, pattern: RegExp) {
  const ids = new Map<string, number>();
  const lengths: number[] = [];
  const number = (text: string) => {
    const tokens = text.match(pattern) ?? [];
    const numbers = new Int32Array(tokens.length);
    for (let i = 0; i < tokens.length; i++) {
      const token = tokens[i] ?? '';
      let id = ids.get(token);
      if (id === undefined) {
        id = lengths.push(token.length) - 1;
        ids.set(token, id);
      }
      numbers[i] = id;
    }
    return numbers;
  };
  return { a: number(texts.old), b: number(texts.new), lengths };
}

/** For libraries that compare anything indexable. */
export function indexable(texts: Pair, unit: Unit): Sequences<string | Int32Array> {
  if (unit === 'char') return characters(texts);
  const { a, b, lengths } = intern(texts, PATTERNS[unit]);
  return { a, b, width: (ids: Int32Array, from, to) => sum(ids.subarray(from, to), (id) => lengths[id] ?? 0) };
}

/** One code unit a token, for libraries that compare only strings. */
export function packed(texts: Pair, unit: Unit): Sequences<string> {
  if (unit === 'char') return characters(texts);
  const { a, b, lengths } = intern(texts, PATTERNS[unit]);
  if (lengths.length > CODE_UNITS) throw new RangeError('too many distinct tokens to map to code units');
  const width = (text: string, from: number, to: number) => {
    let total = 0;
    for (let i = from; i < to; i++) total += lengths[text.charCodeAt(i)] ?? 0;
    return total;
  };
  return { a: pack(a), b: pack(b), width };
}

function pack(ids: Int32Array): string {
  const pieces: string[] = [];
  for (let i = 0; i < ids.length; i += PACKING_CHUNK) {
    pieces.push(Reflect.apply(String.fromCharCode, null, ids.subarray(i, i + PACKING_CHUNK)));
  }
  return pieces.join('');
}

/** White space stays with the word before it, so nothing is lost and there are no lone spaces to match. */
export function spacedWords(text: string): string[] {
  return text.match(/\S+\s*|\s+/g) ?? [];
}
