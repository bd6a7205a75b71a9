// The benchmark's inputs. A seed always gives the same strings.
import {
  anotherWord,
  capitalise,
  cyrillic,
  edit,
  editKind,
  english,
  han,
  type Language,
  licence,
  prose,
  render,
  threeWords,
  typeset,
  vocabulary,
  wrap,
} from './prose.js';
import { hasCorpus, realPairs } from './quality/corpus.js';
import { between, pick, type Random, shuffle, zipf } from './random.js';

export type Unit = 'line' | 'word' | 'char';

export interface Pair {
  old: string;
  new: string;
}

export interface Triple {
  base: string;
  ours: string;
  theirs: string;
}

/** The long generated texts of a diff can be had at `scale` times their usual size. */
type Build<Input> = (random: Random, scale?: number) => Input;

export type Workload =
  | { name: string; task: 'diff'; unit: Unit; build: Build<Pair> }
  | { name: string; task: 'diffs'; unit: Unit; build: Build<Pair[]> }
  | { name: string; task: 'merge'; build: Build<Triple> };

/** Prose with `share` of its words edited. */
function edited(makeLanguage: Build<Language>, size: number, share: number): Build<Pair> {
  return (random, scale = 1) => {
    const language = makeLanguage(random);
    const words = prose(random, language, size * scale);
    return { old: render(words), new: render(edit(random, language, words, () => random() < share)) };
  };
}

/** Each version is wrapped afresh, so an edit moves the line ends in the rest of its paragraph. */
function wrapped(build: Build<Pair>): Build<Pair> {
  return (random, scale) => {
    const texts = build(random, scale);
    return { old: wrap(texts.old), new: wrap(texts.new) };
  };
}

function licences(from: string, to: string): Build<Pair> {
  return () => ({ old: licence(from), new: licence(to) });
}

/** 150 characters, two words changed. */
function sentence(random: Random): Pair {
  const lengthBeforeStop = 149;
  const language = english(random);
  let words: string[] = [];
  while (words.join(' ').length !== lengthBeforeStop) {
    words = words.join(' ').length > lengthBeforeStop ? [] : [...words, language.word()];
  }
  const places = [words.length >> 2, (3 * words.length) >> 2];
  const changed = words.map((word, i) => (places.includes(i) ? anotherWord(language, word) : word));
  // `join` gives a flat string, where `+` would give a rope that is slower to read.
  const write = (list: string[]) => [capitalise(list.join(' ')), '.'].join('');
  return { old: write(words), new: write(changed) };
}

/** One letter typed somewhere in the middle half of 100 KB. */
function keystroke(random: Random): Pair {
  const words = prose(random, english(random), 100_000);
  const place = between(random, words.length >> 2, (3 * words.length) >> 2);
  return { old: render(words), new: render(words.map(([word, gap], i) => [i === place ? `${word}s` : word, gap])) };
}

const STOCK_LINES = ['}', '', '} else {', '});', 'return;', 'break;', 'try {', 'return null;', 'continue;'];

/** 100,000 lines like code, about half of them repeats, 2% edited. */
function lines(random: Random, scale = 1): Pair {
  const word = zipf(random, vocabulary());
  const stock = zipf(random, STOCK_LINES);
  const forms = [
    () => `const ${word()} = ${word()}.${word()}(${word()});`,
    () => `if (${word()}.${word()} > ${between(random, 0, 9)}) {`,
    () => `${word()}.${word()}(${word()}, ${word()});`,
    () => `// ${word()} ${word()} ${word()} ${word()} ${word()}`,
    () => `return ${word()};`,
  ];
  const line = () => {
    const text = random() < 0.4 ? stock() : pick(random, forms)();
    return `${text && '  '.repeat(between(random, 0, 3))}${text}\n`;
  };
  const before = Array.from({ length: 100_000 * scale }, line);
  const after = before.map((text) => {
    if (random() >= 0.02) return text;
    const kind = editKind(random);
    if (kind === 'replace') return line();
    return kind === 'insert' ? line() + text : '';
  });
  return { old: before.join(''), new: after.join('') };
}

function unrelated(random: Random, scale = 1): Pair {
  const language = english(random);
  const write = () => render(prose(random, language, 200_000 * scale));
  return { old: write(), new: write() };
}

function shuffled(random: Random, scale = 1): Pair {
  const old = render(prose(random, english(random), 200_000 * scale));
  return { old, new: shuffle(random, old.split(/(?<=\n\n)/)).join('') };
}

/** The sides take turns to edit one word in each stretch, never within ten words of the other's edit. */
function disjointEdits(size: number, editsPerSide: number): Build<Triple> {
  return (random) => {
    const language = english(random);
    const words = prose(random, language, size);
    const stretch = Math.floor(words.length / (2 * editsPerSide));
    const places = Array.from({ length: 2 * editsPerSide }, (_, i) => i * stretch + between(random, 5, stretch - 6));
    const side = (turn: number) => {
      const own = new Set(places.filter((_, i) => i % 2 === turn));
      return render(edit(random, language, words, (i) => own.has(i)));
    };
    return { base: render(words), ours: side(0), theirs: side(1) };
  };
}

export const workloads: readonly Workload[] = [
  { name: 'sentence', task: 'diff', unit: 'word', build: sentence },
  { name: 'licence', task: 'diff', unit: 'word', build: licences('GFDL-1.2', 'GFDL-1.3') },
  { name: 'licence-rewrite', task: 'diff', unit: 'word', build: licences('GPL-2', 'GPL-3') },
  { name: 'licence-char', task: 'diff', unit: 'char', build: licences('LGPL-2', 'LGPL-2.1') },
  { name: 'keystroke', task: 'diff', unit: 'word', build: keystroke },
  { name: 'book-1pct', task: 'diff', unit: 'word', build: edited(english, 1_000_000, 0.01) },
  { name: 'book-10pct', task: 'diff', unit: 'word', build: edited(english, 1_000_000, 0.1) },
  { name: 'book-cjk', task: 'diff', unit: 'word', build: edited(han, 300_000, 0.01) },
  { name: 'book-curly', task: 'diff', unit: 'word', build: edited(typeset, 1_000_000, 0.01) },
  { name: 'book-cyrillic', task: 'diff', unit: 'word', build: edited(cyrillic, 500_000, 0.01) },
  { name: 'book-wrapped', task: 'diff', unit: 'word', build: wrapped(edited(english, 1_000_000, 0.01)) },
  ...(hasCorpus ? [{ name: 'corpus', task: 'diffs', unit: 'word', build: realPairs } as const] : []),
  { name: 'lines', task: 'diff', unit: 'line', build: lines },
  { name: 'unrelated', task: 'diff', unit: 'word', build: unrelated },
  { name: 'shuffled', task: 'diff', unit: 'word', build: shuffled },
  { name: 'repetitive', task: 'diff', unit: 'word', build: edited(threeWords, 200_000, 0.05) },
  { name: 'merge-page', task: 'merge', build: disjointEdits(10_000, 5) },
  { name: 'merge-book', task: 'merge', build: disjointEdits(1_000_000, 500) },
];
