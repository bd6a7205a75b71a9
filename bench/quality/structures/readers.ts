// Reads the facts out of a text. None of this is shared with the package.

export interface Reading {
  /** One for each thing, in reading order. Whatever else is in the text is a fact too, which no answer has. */
  facts: string[];
  /** The runs of labels that count from 1. */
  labels: string[][];
  /** Row ids. */
  ids?: string[];
}

export type Reader = (text: string) => Reading;

/** The base's row ids end here. Two new rows may take one id, so a merge is free to give either another. */
export const LAST_ID = 20;

const linesOf = (text: string) => text.split('\n').filter((line) => line.trim());
const tidy = (text: string) => text.trim().replace(/\s+/g, ' ');

/** Reads what stands between `before` and `after`. */
export function within(before: string, after: string, read: Reader): Reader {
  return (text) => {
    const [whole, head, tail] = [text.trim(), before.trim(), after.trim()];
    if (!whole.startsWith(head) || !whole.endsWith(tail)) return { facts: ['a broken frame'], labels: [] };
    return read(whole.slice(head.length, whole.length - tail.length));
  };
}

/** Each column, and then each row's cells by their headings. */
export const readTable: Reader = (text) => {
  const lines = text.replace(/^\n+|\n+$/g, '').split('\n');
  const isPiped = text.includes('|');
  const cellsOf = (line: string) => (isPiped ? line.trim().replace(/^\||\|$/g, '') : line).split(/[|\t]/).map(tidy);
  const [head = [], ...rows] = lines.map(cellsOf);
  const divider = isPiped ? rows.shift() : head.map(() => '-');
  const isDivided = divider?.length === head.length && divider.every((cell) => /^-+$/.test(cell));
  const shown = (heading = 'no heading', cell = '') =>
    `${heading}: ${heading === 'ID' && +cell > LAST_ID ? 'new' : cell}`;
  const fact = (row: string[]) => row.flatMap((cell, i) => (cell ? shown(head[i], cell) : [])).sort();
  return {
    facts: [
      ...head.map((heading) => `column ${heading}`),
      ...rows.map((row) => `row ${fact(row).join(', ')}`),
      ...(isDivided ? [] : ['a broken divider']),
      ...(rows.every((row) => row.length === head.length) ? [] : ['a ragged row']),
    ],
    labels: [],
    ids: rows.flatMap((row) => row[head.indexOf('ID')] ?? []),
  };
};

/** Each line with the lines that enclose it. `parse` gives a line's depth, its words and any label. */
function readTree(parse: (line: string) => [depth: number, words: string, label?: string]): Reader {
  return (text) => {
    let open: { depth: number; words: string }[] = [];
    const labels = new Map<string, string[]>();
    const facts = linesOf(text).map((line) => {
      const [depth, words, label] = parse(line);
      open = open.filter((outer) => outer.depth < depth);
      const path = open.map((outer) => `${outer.words} > `).join('');
      if (label) labels.set(path, [...(labels.get(path) ?? []), label]);
      open.push({ depth, words });
      return path + words;
    });
    return { facts, labels: [...labels.values()] };
  };
}

const indentOf = (line: string) => line.search(/\S/);

export const readList = readTree((line) => {
  const [, label, words = `no item: ${line}`] = /^ *(?:-|(\d+)\.) +(.*)/.exec(line) ?? [];
  return [indentOf(line), tidy(words), label];
});

/** In code and front matter, the exact indent is part of the fact. */
export const readIndented = readTree((line) => [indentOf(line), line.trimEnd()]);

export const readSections = readTree((line) => [line.startsWith('## ') ? 0 : 1, tidy(line)]);

/** Each sentence with the words of the notes that it calls, and then each note. */
export const readNotes: Reader = (text) => {
  const NOTE = /^\[\^(\w+)\]: (.*)/gm;
  const notes = [...text.matchAll(NOTE)].map(([, label = '', words = '']) => ({ label, words: tidy(words) }));
  const called = (_: string, label: string) => `[${notes.find((note) => note.label === label)?.words ?? 'no note'}]`;
  const sentences = tidy(text.replace(NOTE, '')).split(/(?<=[.\]]) /);
  return {
    facts: [
      ...sentences.map((one) => one.replace(/\[\^(\w+)\]/g, called)),
      ...notes.map(({ words }) => `note ${words}`),
    ],
    labels: [notes.map(({ label }) => label)],
  };
};

/** Each clause, with the first words of the clause that it refers to. Outside references stay as they are written. */
export const readClauses: Reader = (text) => {
  const clauses = linesOf(text).map((line) => {
    const [, label = '', words = line] = /^(\d+)\. (.*)/.exec(line) ?? [];
    return { label, words: tidy(words) };
  });
  const named = (_: string, label: string) =>
    `subject to [${clauses.find((clause) => clause.label === label)?.words.split(/[,.]/)[0] ?? 'no clause'}]`;
  return {
    facts: clauses.map(({ words }) => words.replace(/subject to Section (\d+)/g, named)),
    labels: [clauses.map(({ label }) => label).filter(Boolean)],
  };
};
