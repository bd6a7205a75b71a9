// Texts of any size in the shapes that break diff engines, each with two revisions.
import { edit, english, prose, render, threeWords } from './prose.js';
import { between, type Random, shuffle } from './random.js';

export interface Versions {
  base: string;
  ours: string;
  theirs: string;
}

export type Shape = (random: Random, size: number) => Versions;

/** Characters between edits, on average. */
const EDIT_SPACING = 600;

const paragraphs = (random: Random, size: number) => render(prose(random, english(random), size));

/** About `size` characters of `piece`, over and over. */
const run = (piece: string, size: number) => piece.repeat(size / piece.length);

function joined(size: number, piece: (index: number) => string): string {
  let text = '';
  for (let index = 0; text.length < size; index++) text += piece(index);
  return text;
}

/** Deletes two characters or adds a word, anywhere at all. */
function scattered(random: Random, text: string): string {
  const parts: string[] = [];
  for (let at = 0; at < text.length; ) {
    const end = at + between(random, 1, 2 * EDIT_SPACING);
    const deletes = random() < 0.5;
    parts.push(text.slice(at, end), deletes ? '' : ` x${between(random, 0, 99)} `);
    at = deletes ? end + 2 : end;
  }
  return parts.join('');
}

/** Their side is always edited here and there. So is ours, unless `revise` says otherwise. */
function shape(write: typeof paragraphs, revise = scattered): Shape {
  return (random, size) => {
    const base = write(random, size);
    return { base, ours: revise(random, base), theirs: scattered(random, base) };
  };
}

const edited: Shape = (random, size) => {
  const language = english(random);
  const words = prose(random, language, size);
  const revision = () => render(edit(random, language, words, () => random() < 0.01));
  return { base: render(words), ours: revision(), theirs: revision() };
};

const oneLine: Shape = (random, size) => {
  const { base, ours, theirs } = edited(random, size);
  const unbroken = (text: string) => text.replaceAll('\n\n', ' ');
  return { base: unbroken(base), ours: unbroken(ours), theirs: unbroken(theirs) };
};

const clause = (random: Random, index: number) =>
  `The Supplier shall send statement ${index} to the Customer within ${between(random, 1, 30)} days.\n\n`;
const clauses = (random: Random, size: number) => joined(size, (index) => clause(random, index));

/** Each side inserts a clause at its own place, so every later label and reference changes on both. */
const renumbered: Shape = (random, size) => {
  const bodies = paragraphs(random, size).split(/(?<=\.)\s+/, size / 150);
  const version = (added: number) => {
    const label = (index: number) => index + (index < added ? 1 : 2);
    const insertion = `${added + 1}. Nothing in part ${added} limits any other remedy.\n\n`;
    const numbered = (body: string, index: number) => `${label(index)}. ${body} See Section ${label(index >> 1)}.\n\n`;
    return bodies.map((body, index) => (index === added ? insertion : '') + numbered(body, index)).join('');
  };
  return { base: version(Infinity), ours: version(3), theirs: version(9) };
};

/** Ours adds a column, and theirs changes a cell here and there. */
const table: Shape = (random, size) => {
  const rows = Array.from({ length: size / 25 }, (_, index) => [`Part ${index}`, between(random, 1, 9), 'yes']);
  const write = (...all: unknown[][]) => all.map((cells) => `| ${cells.join(' | ')} |\n`).join('');
  const head = (...names: string[]) => write(names, Array(names.length).fill('---'));
  return {
    base: head('Item', 'Price', 'Stock') + write(...rows),
    ours: head('Item', 'Price', 'Stock', 'Tax') + write(...rows.map((row) => [...row, between(random, 1, 3)])),
    theirs: head('Item', 'Price', 'Stock') + write(...rows.map((row) => (random() < 0.05 ? row.with(2, 'no') : row))),
  };
};

const blocks = (text: string) => text.split(/(?<=\n\n)/);
const nested = (open: string, close: string) =>
  shape((_, size) => {
    const depth = size / (open.length + close.length);
    return `# Title\n\n${open.repeat(depth)}word${close.repeat(depth)}\n`;
  });

export const SHAPES: Record<string, Shape> = {
  edited,
  unrelated: shape(paragraphs, (random, base) => paragraphs(random, base.length)),
  reversed: shape(paragraphs, (_, base) => blocks(base).reverse().join('')),
  shuffled: shape(paragraphs, (random, base) => scattered(random, shuffle(random, blocks(base)).join(''))),
  repetitive: shape((random, size) => render(prose(random, threeWords(random), size))),
  'one-line': oneLine,
  clauses: shape(clauses, (random, base) => clauses(random, base.length)),
  renumbered,
  table,
  quotes: nested('> ', ''),
  lists: shape((_, size) => joined(size, (depth) => `${'  '.repeat(depth)}- item ${depth}\n`)),
  brackets: nested('[', ']'),
  emphasis: nested('*a **b ', ' b** a*'),
  labels: nested('(a) (i) 1. ', ''),
  marks: shape(
    (_, size) => `An e${run('\u0301\u0323', size)} ends it.`,
    (_, base) => `One${base.slice(2)}..`,
  ),
};
