// Word files, PDFs and HTML pages of any size, each with two revisions.
import { between, type Random } from './random.js';

/** The tests' builders, which have no types of their own. */
const support = (name: string) => import(new URL(`../tests/support/${name}.mjs`, import.meta.url).href);
const word: {
  run(text: string): string;
  clause(...runs: string[]): string;
  table(rows: string[][]): string;
  contractOf(blocks: string[], parts: { comments?: string[] }): Uint8Array;
} = await support('word-file');
const print: {
  text(words: string, x: number, y: number): string;
  pdf(pages: string[][]): Uint8Array;
} = await support('pdf');

/** A clause or a row, as its subject, its period and its ending. */
type Line = [string, string, string];
type Three<T> = Record<'base' | 'ours' | 'theirs', T>;

export interface Files {
  docx: Three<Uint8Array>;
  /** Left out where they would be the same as another input's. */
  pdf?: Three<Uint8Array>;
  html?: Three<string>;
}

/** About how many characters a line has. */
const LINE = 70;
const LINES_PER_PAGE = 25;
const WORDS = 'audit budget cargo design export freight goods hire invoice licence permit quota rent stock'.split(' ');

const each = <T, U>({ base, ours, theirs }: Three<T>, make: (own: T, name: string) => U): Three<U> => ({
  base: make(base, 'base'),
  ours: make(ours, 'ours'),
  theirs: make(theirs, 'theirs'),
});

/** Each side changes one period in `spacing`. One in four of theirs is a conflict. */
function versions(random: Random, size: number, spacing: number): Three<Line[]> {
  const any = () => WORDS[between(random, 0, WORDS.length - 1)];
  const base = Array.from(
    { length: size / LINE },
    (_, index): Line => [
      `Send ${any()} ${any()} form ${index} in`,
      `${between(random, 10, 39)}`,
      `days of the ${any()} ${any()}.`,
    ],
  );
  const revised = (days: number, isChanged: (index: number) => boolean) =>
    base.map((line, index): Line => (isChanged(index) ? [line[0], `${days + (index % 20)}`, line[2]] : line));
  return {
    base,
    ours: revised(40, (index) => index % spacing === 0),
    theirs: revised(60, (index) => index % (4 * spacing) === 0 || (index % spacing === 1 && index % (4 * spacing) > 1)),
  };
}

function pdfOf(rows: string[][]): Uint8Array {
  const drawn = rows.map((cells, row) =>
    cells.map((cell, column) => print.text(cell, [72, 310, 360][column] ?? 0, 100 + 24 * (row % LINES_PER_PAGE))),
  );
  const page = (_: unknown, index: number) => drawn.slice(index * LINES_PER_PAGE, (index + 1) * LINES_PER_PAGE).flat();
  return print.pdf(Array.from({ length: Math.ceil(rows.length / LINES_PER_PAGE) }, page));
}

const tag = (name: string, parts: string[]) => parts.map((part) => `<${name}>${part}</${name}>`).join('');
const sentence = (line: Line) => line.join(' ');

function contract(random: Random, size: number): Files {
  const all = each(versions(random, size, 4), (lines) => lines.map(sentence));
  return {
    docx: each(all, (texts) =>
      word.contractOf(
        texts.map((text) => word.clause(word.run(text))),
        {},
      ),
    ),
    pdf: each(all, (texts) => pdfOf(texts.map((text, index) => [`${index + 1}. ${text}`]))),
    html: each(all, (texts) => `<ol>${tag('li', texts)}</ol>`),
  };
}

function schedule(random: Random, size: number): Files {
  const all = versions(random, size, 4);
  return {
    docx: each(all, (rows) => word.contractOf([word.table(rows)], {})),
    pdf: each(all, pdfOf),
    html: each(
      all,
      (rows) =>
        `<table>${tag(
          'tr',
          rows.map((cells) => tag('td', cells)),
        )}</table>`,
    ),
  };
}

/** Every change is tracked, at its own minute. So are the last words of each clause, which the base has pending. */
function tracked(random: Random, size: number): Files {
  const all = versions(random, size, 2);
  const file = (lines: Line[], name: string) => {
    const clauses = lines.map(([subject, days, ending], index) => {
      const date = new Date(Date.UTC(2026, 0, 1, 0, index)).toISOString().replace('.000', '');
      const change = (kind: string, id: number, author: string, run: string) =>
        `<w:${kind} w:id="${3 * index + id}" w:author="${author}" w:date="${date}">${run}</w:${kind}>`;
      const was = all.base[index]?.[1] ?? days;
      const struck = change('del', 0, name, word.run(was).replace(/w:t\b/g, 'w:delText'));
      const period = was === days ? word.run(days) : struck + change('ins', 1, name, word.run(days));
      const pending = change('ins', 2, 'base', word.run(' Keep a copy.'));
      return word.clause(word.run(`${subject} `), period, word.run(` ${ending}`), pending);
    });
    return word.contractOf(clauses, {});
  };
  return { docx: each(all, file) };
}

/** Each clause has a comment. Every other one is the base's, and the rest are each side's own. */
function commented(random: Random, size: number): Files {
  const file = (lines: Line[], name: string) => {
    const comments: string[] = [];
    const clauses = lines.map((line, index) => {
      const text = word.run(sentence(line));
      if (name === 'base' && index % 2 === 1) return word.clause(text);
      const id = comments.push(`Note ${index} from ${index % 2 === 1 ? name : 'base'}`) - 1;
      const [start, end, call] = ['RangeStart', 'RangeEnd', 'Reference'].map(
        (own) => `<w:comment${own} w:id="${id}"/>`,
      );
      return word.clause(`${start}${text}${end}<w:r>${call}</w:r>`);
    });
    return word.contractOf(clauses, { comments });
  };
  return { docx: each(versions(random, size, 4), file) };
}

export const FILES = { contract, schedule, tracked, commented };
