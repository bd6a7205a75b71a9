// Seeded pairs of short Markdown documents with the structures that a mix of two versions can break.
// The words are few, so that they repeat and the diff pairs the wrong ones.

import { bench } from './bench.mjs';

const { between, pick, seeded } = await bench('random');

const WORDS = 'pay fee due the of may shall not rent term late notice party goods 100 250 900'.split(' ');
const STYLES = [
  (text) => `**${text}**`,
  (text) => `*${text}*`,
  (text) => `\`${text}\``,
  (text) => `[${text}](https://example.com/terms)`,
  (text) => `<b>${text}</b>`,
];

function tools(seed) {
  const random = seeded(seed);
  let keys = 0;
  const chance = (share) => random() < share;
  const number = (low, high) => between(random, low, high);
  const several = (low, high, make) => Array.from({ length: number(low, high) }, (_, index) => make(index));
  const word = () => pick(random, WORDS);
  const words = (low, high) => several(low, high, word);
  /** A word that stands nowhere else. */
  const key = () =>
    `key${(keys++).toString(26).replace(/./g, (digit) => String.fromCharCode(97 + parseInt(digit, 26)))}x`;
  /** A copy with some items dropped, added, changed and moved. */
  const mutated = (items, make, change = (item) => item, rate = 0.15) => {
    const result = items.flatMap((item) => [
      ...(chance(rate) ? [make()] : []),
      ...(chance(rate) ? [] : [chance(0.5) ? change(item) : item]),
    ]);
    if (chance(rate) || result.length === 0) result.push(make());
    if (chance(2 * rate))
      result.splice(number(0, result.length - 1), 0, ...result.splice(number(0, result.length - 1), 1));
    return result;
  };
  const reworded = (list) => mutated(list, word, undefined, 0.12);
  return { chance, number, several, word, words, key, mutated, reworded, choose: (items) => pick(random, items) };
}

function table({ chance, number, several, words, key, mutated, choose }) {
  let width = number(1, 4);
  const cell = () => (chance(0.25) ? '' : words(1, 2).join(' '));
  const row = () => [
    chance(0.7) ? `${key()} ${words(0, 3).join(' ')}`.trim() : cell(),
    ...several(width - 1, width - 1, cell),
  ];
  const head = () => several(width, width, key);
  const old = [head(), ...several(1, 4, row)];
  const edited = (cells) => cells.map((text) => (chance(0.3) ? cell() : text));
  let now = [chance(0.15) ? head() : old[0], ...mutated(old.slice(1), row, edited)];
  for (let count = choose([0, 0, 1, 1, 2]); count > 0; count--) {
    const isAdded = width === 1 || chance(0.6);
    const at = number(0, isAdded ? width : width - 1);
    now = now.map((cells, index) =>
      isAdded ? cells.toSpliced(at, 0, index ? cell() : key()) : cells.toSpliced(at, 1),
    );
    width += isAdded ? 1 : -1;
  }
  const written = ([first, ...rest]) =>
    [first, first.map(() => '---'), ...rest].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
  return [written(old), written(now)];
}

function prose({ chance, number, several, words, key, mutated, reworded, choose }) {
  const styled = (list) => {
    const [start, style] = [number(0, list.length - 1), choose(STYLES)];
    const end = number(start + 1, Math.min(list.length, start + 4));
    return list.toSpliced(start, end - start, style(list.slice(start, end).join(' ')));
  };
  const sentence = () => ({ words: [key(), ...words(3, 12), key()] });
  const written = (sentences) =>
    sentences.map((own) => `The ${(chance(0.6) ? styled(own.words) : own.words).join(' ')}.`).join(' ');
  const old = several(1, 4, sentence);
  return [written(old), written(mutated(old, sentence, (own) => ({ words: reworded(own.words) })))];
}

function list({ chance, number, several, words, key, mutated, reworded, choose }) {
  const item = () => ({ depth: number(0, 1), words: [key(), ...words(1, 9)] });
  const [marker, quote] = [choose(['-', '*']), chance(0.2) ? '> ' : ''];
  const written = (items) =>
    items.map((own, index) => `${quote}${'  '.repeat(index && own.depth)}${marker} ${own.words.join(' ')}`).join('\n');
  const old = several(1, 5, item);
  const edited = (own) => ({ depth: chance(0.2) ? 1 - own.depth : own.depth, words: reworded(own.words) });
  return [written(old), written(mutated(old, item, edited))];
}

function lines({ number, several, words, key, mutated, reworded }, fence, closing, unit, line) {
  const make = () => ({ depth: number(0, 2), key: key(), words: words(1, 3) });
  const written = (all) => [
    fence,
    ...all.map((own, index) => unit.repeat(index && own.depth) + line(own, index)),
    closing,
  ];
  const old = several(2, 6, make);
  return [old, mutated(old, make, (own) => ({ ...own, words: reworded(own.words) }))].map((all) =>
    written(all).join('\n'),
  );
}

const code = (kit) => lines(kit, '```js', '```', '    ', ({ key, words }) => `${key}(${words.join(', ')});`);
const frontMatter = (kit) =>
  lines(
    kit,
    '---',
    '---',
    '  ',
    ({ depth, key, words }, index) => `${depth && index ? `- ${key}` : `${key}:`} ${words.join(' ')}`,
  );

/** Clauses on three levels, each known by its first word. "Clause 2.1 on keyax" must name the one that starts so. */
function clauses({ chance, several, words, key, mutated, reworded, choose }) {
  const clause = (depth) => ({
    key: key(),
    words: [...words(5, 8), key(), key(), ...words(2, 4), key()],
    parts: depth < 2 && chance(0.6) ? several(1, 3, () => clause(depth + 1)) : [],
  });
  const edited = (depth) => (own) => ({
    ...own,
    words: chance(0.4) ? reworded(own.words) : own.words,
    parts: own.parts.length > 0 ? mutated(own.parts, () => clause(depth + 1), edited(depth + 1)) : [],
  });
  const old = several(2, 5, () => clause(0));
  const versions = [old, mutated(old, () => clause(0), edited(0))];
  const flat = (all, outer = []) =>
    all.flatMap((own, index) => [{ ...own, path: [...outer, index + 1] }, ...flat(own.parts, [...outer, index + 1])]);
  const letter = (value) => `(${String.fromCharCode(96 + value)})`;
  const all = versions.map((version) => flat(version));
  const shared = all[0].filter((own) => all[1].some((other) => other.key === own.key));
  const cited = new Map(
    all.flat().map((own) => [own.key, shared.length > 0 && chance(0.4) ? choose(shared).key : null]),
  );
  const isHeaded = chance(0.5);
  return all.map((version) => {
    const name = (target) =>
      version
        .find((own) => own.key === target)
        .path.map((value, depth) => (depth === 2 ? letter(value) : `${depth ? '.' : ''}${value}`))
        .join('');
    const written = ({ key, words, path }) => {
      const label =
        path.length === 3
          ? letter(path[2])
          : path.length === 2
            ? path.join('.')
            : `${isHeaded ? '## ' : ''}${path[0]}.`;
      const reference = cited.get(key) ? `, under Clause ${name(cited.get(key))} on ${cited.get(key)}` : '';
      return `${label} K${key.slice(1)} ${words.join(' ')}${reference}.`;
    };
    return version.map(written).join('\n\n');
  });
}

export const KINDS = { table, prose, list, code, frontMatter, clauses };

/** Two versions that hold one structure of that kind or, for 'mixed', several. */
export function structuredPair(kind, seed) {
  const kit = tools(seed);
  const { chance, several, choose, words, key } = kit;
  const title = () => Array(2).fill(`# ${key()}`);
  const paragraph = () => Array(2).fill(`The ${key()} ${words(2, 6).join(' ')}.`);
  const oneSided = (pair) => (chance(0.25) ? pair.with(Number(chance(0.5)), '') : pair);
  const some = () =>
    several(2, 4, () => [oneSided(choose([table, prose, list, code])(kit)), oneSided(paragraph())]).flat();
  const parts = {
    mixed: () => [...(chance(0.3) ? [oneSided(frontMatter(kit))] : []), title(), ...some()],
    frontMatter: () => [frontMatter(kit), paragraph()],
    clauses: () => [title(), clauses(kit)],
  }[kind]?.() ?? [title(), KINDS[kind](kit), oneSided(paragraph())];
  const lineEnd = chance(0.15) ? '\r\n' : '\n';
  return [0, 1].map((side) =>
    `${parts
      .map((pair) => pair[side])
      .filter(Boolean)
      .join('\n\n')}\n`.replaceAll('\n', lineEnd),
  );
}
