// What makes a mix of two versions a sound document. It shares no code with the package: marked reads the Markdown.
// Each rule gives what is wrong with a text, and a mix may have only what one of its versions has too.

import { marked } from 'marked';

const linesOf = (text) => text.split(/\r\n?|\n/);
const withoutCode = (text) =>
  text.replace(/^ *(```|~~~)[\s\S]*?^ *\1/gm, '').replace(/^(?:---\r?\n[\s\S]*?\n---\s*)+/, '');

/** What renumbering may write afresh. */
const NUMERAL = /^(?:\p{Nd}{1,3}[a-z]?|(\p{L})\1?|[ivx]+|[IVX]+)$/u;
const wordsOf = (text) =>
  text.match(
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu,
  ) ?? [];

function tablesOf(text) {
  const runs = withoutCode(text).match(/(?:^.*\|.*(?:\r?\n|$))+/gm) ?? [];
  const cells = (row) =>
    row
      .trim()
      .replace(/^\||\|$/g, '')
      .split(/(?<!\\)\|/);
  return runs.filter((run) => /^ *\||^[ :|-]{5,}$/m.test(run)).map((run) => linesOf(run.trimEnd()).map(cells));
}

const isDivider = (cells) => cells.length > 0 && cells.every((cell) => /^\s*:?-+:?\s*$/.test(cell));

export const RULES = {
  word: (text) => wordsOf(text).filter((word) => !NUMERAL.test(word)),
  ragged: (text) =>
    tablesOf(text).some((rows) => rows.some(({ length }) => length !== rows[0].length)) ? ['table'] : [],
  divider: (text) =>
    tablesOf(text).some((rows) => rows.some((row, index) => isDivider(row) !== (index === 1)) || rows.length < 2)
      ? ['table']
      : [],
  delimiter: (text) => {
    const shown = marked.parse(withoutCode(text)).replace(/<code[\s\S]*?<\/code>/g, '');
    return shown.replace(/<[^<>]*>/g, '').match(/[*`[\]]/g) ?? [];
  },
  tag: (text) => {
    const open = [];
    for (const [, closes, name] of marked
      .parse(withoutCode(text))
      .matchAll(/<(\/?)(b|i|a|em|strong|code|span|sup)\b[^<>]*>/g)) {
      if (!closes) open.push(name);
      else if (open.pop() !== name) return [name];
    }
    return open;
  },
  fence: (text) => (linesOf(text).filter((line) => /^ *```/.test(line)).length % 2 ? ['open'] : []),
  trailing: (text) => (linesOf(text).some((line) => /\S $/.test(line)) ? ['space'] : []),
  blank: (text) => (linesOf(text).some((line) => /^[ \t]+$/.test(line)) ? ['spaces'] : []),
  lineEnd: (text) => text.match(/\r\n?|\n/g) ?? [],
};

const indentOf = (line) => /^[ \t]*/.exec(line)[0];

/** A line's indent must be that of some line, in either version, with which it shares a word. */
function strayIndents(text, versions, isWrapped) {
  const own = versions.flatMap(linesOf);
  const whole = new Set(own);
  const known = new Set(own.flatMap((line) => ['', ...wordsOf(line)].map((word) => `${indentOf(line)}|${word}`)));
  const isKnown = (line) => {
    const words = wordsOf(line);
    return (words.length > 0 ? words : ['']).some((word) => known.has(`${indentOf(line)}|${word}`));
  };
  // In wrapped prose a line can start at any word, so there the line above vouches for a hanging indent.
  const hangs = (line, above = '') =>
    isWrapped && [indentOf(above), /^ *\S* */.exec(above)[0]].some(({ length }) => length === indentOf(line).length);
  const isStray = (line, above) =>
    indentOf(line) && line.trim() && !whole.has(line) && !isKnown(line) && !hangs(line, above);
  return linesOf(text).filter((line, index, all) => isStray(line, all[index - 1]));
}

/** Gives the faults of a mix of these versions, each as its rule's name and what breaks it. */
export function judge(versions, isWrapped = false) {
  const allowed = Object.entries(RULES).map(([name, rule]) => [name, rule, new Set(versions.flatMap(rule))]);
  return (text) => [
    ...allowed.flatMap(([name, rule, known]) =>
      rule(text).flatMap((found) => (known.has(found) ? [] : `${name}: ${found}`)),
    ),
    ...strayIndents(text, versions, isWrapped).map((line) => `indent: ${line}`),
  ];
}

/** For generated clauses: the labels that are out of sequence, and the references that name another clause. */
export function numberingFaults(text, comparison) {
  const [faults, names, path] = [[], new Map(), [0, 0, 0]];
  for (const [, label, key] of text.matchAll(/^(?:## )?(\S+) K(ey\w+)/gm)) {
    const depth = label.startsWith('(') ? 2 : Number(!label.endsWith('.'));
    path[depth]++;
    path.fill(0, depth + 1);
    const letter = `(${String.fromCharCode(96 + path[2])})`;
    // A clause that has lost every clause above it has no right number.
    if (path.slice(0, depth).includes(0)) return faults;
    if (label !== [`${path[0]}.`, `${path[0]}.${path[1]}`, letter][depth]) faults.push(`label: ${label} ${key}`);
    names.set(`k${key}`, [
      ...(names.get(`k${key}`) ?? []),
      `${path.slice(0, Math.min(2, depth + 1)).join('.')}${depth === 2 ? letter : ''}`,
    ]);
  }
  // To `compare`, a clause reworded past recognition is two, and two alike are one. What names them is then in doubt.
  const keyOf = (side, index) =>
    comparison[side].text.slice(comparison[side].blocks[index].bodyStart).toLowerCase().match(/\w+/)[0];
  for (const {
    old: [old],
    new: [now],
  } of comparison.matches.filter((match) => match.old.length > 0)) {
    if (now === undefined) names.delete(keyOf('old', old));
    else if (keyOf('old', old) !== keyOf('new', now)) return faults;
  }
  for (const [, name, key] of text.matchAll(/Clause (\S+) on (key\w+)/g)) {
    if (names.has(key) && !names.get(key).includes(name)) faults.push(`reference: ${name} ${key}`);
  }
  return faults;
}
