// However its conflicts are settled, a merge gives a sound document.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { merge } from 'anchorline';
import { bench } from '../support/bench.mjs';
import { needsShared } from '../support/shared.mjs';
import { RULES } from '../support/soundness.mjs';

const { pick } = await bench('random');
const { realMerges } = await bench('quality/corpus');
const { contractCases, corpusCases, GATE_SEED, streamFor } = await bench('quality/mix');
const prose = await bench('quality/merge/trials');
const structures = await bench('quality/structures/trials');

const OWN_WORD = 'Zyzzyva';
/** What each round draws its choices from. */
const ROUNDS = [
  ['ours', 'theirs'],
  ['ours', 'theirs'],
  ['ours', 'theirs', 'both'],
  ['ours', 'theirs', 'both', 'own'],
  ['both', 'own'],
];

const wordsOf = (text) => RULES.word(text).filter((word) => !/^[一二三四五六七八九十百零]$/.test(word));
const tabWidths = (text) => new Set(text.match(/.*\t.*/g)?.map((line) => line.split('\t').length));

/** A result may have only what one of the three texts has too. */
const FORMS = {
  marker: (text) => text.match(/^(?:<{7,}|={7,}|>{7,})(?= |\r?$)/gm) ?? [],
  word: (text) => wordsOf(text).filter((word) => word !== OWN_WORD),
  tabs: (text) => (text.split(/\n\s*\n/).some((table) => tabWidths(table).size > 1) ? ['ragged'] : []),
  ...Object.fromEntries(['ragged', 'divider', 'delimiter', 'tag', 'fence'].map((name) => [name, RULES[name]])),
};

/** How often each line stands, by its words without numbers. */
function lineCounts(text) {
  const counts = new Map();
  for (const line of text.split(/[\r\n]+/)) {
    const words = wordsOf(line).join(' ');
    counts.set(words, (counts.get(words) ?? 0) + 1);
  }
  return counts;
}

/** As a person would write them: a plain word for plain words, and otherwise a side's version with a word changed. */
function ownWords(settled, index) {
  const [ours, theirs] = settled.map(({ text, conflicts }) =>
    text.slice(conflicts[index].merged.start, conflicts[index].merged.end),
  );
  if (/^[\p{L}\p{N} ]*$/u.test(ours + theirs)) return OWN_WORD;
  return (ours || theirs).replace(/(?<=^|\s)\p{L}{3,}(?=\s|$)/u, OWN_WORD);
}

/** A line of `leastWords` is distinctive if no text has it twice. `labelsOf` gives the runs that count from 1. */
function faultsOf({ name, texts, leastWords = 5, labelsOf = () => [] }) {
  const { conflicts } = merge(texts);
  if (conflicts.length === 0) return [];
  const groups = [...new Set(conflicts.map(({ group }) => group))];
  assert.deepEqual(groups, [...groups.keys()], `${name}: groups count from 0`);
  const places = (all) => all.map(({ base, ours, theirs, group }) => ({ base, ours, theirs, group }));

  const versions = [texts.base, texts.ours, texts.theirs];
  const forms = Object.entries(FORMS).map(([form, rule]) => [form, rule, new Set(versions.flatMap(rule))]);
  const counts = versions.map(lineCounts);
  const distinctive = [...new Set([...counts[1].keys(), ...counts[2].keys()])].filter(
    (line) => line && line.split(' ').length >= leastWords && counts.every((count) => (count.get(line) ?? 0) <= 1),
  );
  const shared = distinctive.filter((line) => counts[1].has(line) && counts[2].has(line));
  const inSequence = (text) => labelsOf(text).every((run) => run.every((label, i) => Number(label) === i + 1));
  const wereInSequence = inSequence(texts.ours) && inSequence(texts.theirs);

  const eitherSide = ['ours', 'theirs'].map((onConflict) => merge(texts, { onConflict }));
  for (const [index, side] of ['ours', 'theirs'].entries()) {
    assert.equal(merge(texts, { choices: groups.map(() => side) }).text, eitherSide[index].text, `${name}: ${side}`);
  }
  const random = streamFor(name);
  const draws = new Set(ROUNDS.map((options) => groups.map(() => pick(random, options)).join()));
  return [...draws].flatMap((draw) => {
    const kinds = draw.split(',');
    const first = (group) => conflicts.findIndex((conflict) => conflict.group === group);
    const choices = kinds.map((kind, group) => (kind === 'own' ? { text: ownWords(eitherSide, first(group)) } : kind));
    const { text, conflicts: settled } = merge(texts, { choices });
    assert.deepEqual(places(settled), places(conflicts), `${name}: choices change no conflict`);

    const [lines, words] = [lineCounts(text), wordsOf(text).join(' ')];
    // Own words stand for all that is in their group.
    const replaced = conflicts
      .filter(({ group }) => kinds[group] === 'own')
      .flatMap((conflict) => ['ours', 'theirs'].map((side) => [texts[side], conflict[side]]))
      .map(([side, { start, end }]) => lineCounts(side.slice(side.lastIndexOf('\n', start) + 1, lineEnd(side, end))));
    const isLost = (line) => !lines.has(line) && !words.includes(line) && !replaced.some((part) => part.has(line));
    // A wrapped line can also stand inside other lines.
    const times = (all, line) => all.split(line).length;
    const isDoubled = (line) =>
      lines.get(line) > 1 &&
      [texts.ours, texts.theirs].every((side) => times(words, line) > times(wordsOf(side).join(' '), line));
    const ownCount = choices.filter((choice) => choice.text?.includes(OWN_WORD)).length;
    const takesSides = kinds.every((kind) => kind === 'ours' || kind === 'theirs');
    return [
      ...forms.flatMap(([form, rule, known]) => rule(text).flatMap((one) => (known.has(one) ? [] : `${form}: ${one}`))),
      ...(text.split(OWN_WORD).length - 1 === ownCount ? [] : ['own words are not there once each']),
      ...shared.filter(isLost).map((line) => `lost: ${line}`),
      ...distinctive.filter((line) => takesSides && isDoubled(line)).map((line) => `doubled: ${line}`),
      ...(wereInSequence && !inSequence(text) ? ['labels out of sequence'] : []),
    ]
      .slice(0, 1)
      .map((fault) => `${name} with ${JSON.stringify(choices).slice(0, 200)}: ${fault}`);
  });
}

function lineEnd(text, from) {
  const end = text.indexOf('\n', from);
  return end < 0 ? text.length : end;
}

function assertSound(merges) {
  assert.ok(merges.some(({ texts }) => merge(texts).conflicts.length > 0));
  const faults = merges.flatMap(faultsOf);

  assert.equal(faults.length, 0, [`${faults.length} unsound results`, ...faults.slice(0, 30)].join('\n'));
}

/** Whole revisions and double restructurings, as the single mutations seldom conflict. */
function proseMerges(cases) {
  const labelsOf = (text) => [text.match(/(?<=^(?:## )?)\d+(?=\. )/gm) ?? []];
  return prose
    .trials(cases)
    .filter(({ kind }) => !prose.SINGLE_KINDS.includes(kind))
    .map((trial) => {
      const { base, ours, theirs } = prose.inputsOf(trial);
      return { name: trial.name, texts: { base: base.text, ours: ours.text, theirs: theirs.text }, labelsOf };
    });
}

test('any choices settle a short, repetitive document soundly', () => {
  assertSound(
    structures
      .trials(GATE_SEED)
      .map(({ name, texts, read }) => ({ name, texts, leastWords: 1, labelsOf: (text) => read(text).labels })),
  );
});

test('any choices settle revisions of the contract soundly', () => assertSound(proseMerges(contractCases(GATE_SEED))));

test('any choices settle revisions of the corpus soundly', needsShared, () => {
  assertSound(proseMerges(corpusCases(GATE_SEED).filter((_, i) => i % 4 === 0)));
});

test('any choices settle the real merges soundly', needsShared, () => {
  assertSound(realMerges().map(({ slug, texts }) => ({ name: slug, texts })));
});

test('an empty choice leaves a cell empty, and the others in their columns', () => {
  const [base, ours, theirs] = [1, 2, 3].map((value) => `Item\tQty\tBin\nA\t${value}\t9\n`);
  assert.equal(merge({ base, ours, theirs }, { choices: [{ text: '' }] }).text, 'Item\tQty\tBin\nA\t\t9\n');
});

test('two like additions never conflict inside emphasis or a link', () => {
  for (const parts of [
    ['**due on Monday**', '**due on Friday**'],
    ['[set out here](a.md)', '[set out here](b.md)'],
  ]) {
    const [ours, theirs] = parts.map((part) => `# Fees\n\nThe fee is ${part} at the office of the seller.\n`);
    const [{ ours: span }] = merge({ base: '# Fees\n', ours, theirs }).conflicts;
    assert.ok(ours.slice(span.start, span.end).includes(parts[0]));
  }
});

test("both sides' paragraphs are parted by their own line ends", () => {
  assert.equal(merge({ base: '', ours: 'a\r\n', theirs: 'b\r\n' }, { onConflict: 'both' }).text, 'a\r\n\r\nb\r\n');
});

test('a list of references is counted afresh as a whole, though only one was known to be ours', () => {
  const clauses = (...all) => all.map((words, i) => `${i + 1}. ${words}.\n`).join('\n');
  const [pay, tidy, notice, insure] = [
    'Pay on time',
    'Keep the site tidy',
    'Give notice in writing',
    'Insure the goods',
  ];
  const breach = (cited) => `Breach of ${cited} ends the lease`;
  const texts = {
    base: clauses(pay, tidy, breach('Section 2')),
    ours: clauses(notice, pay, tidy, breach('Section 3')),
    theirs: clauses(pay, tidy, insure, breach('Sections 2 and 3')),
  };
  assert.equal(
    merge(texts, { choices: ['theirs'] }).text,
    clauses(notice, pay, tidy, insure, breach('Sections 3 and 4')),
  );
});

test('either choice gives a list of one style', () => {
  const texts = { base: '- a\n- b\n- c\n', ours: '1. a\n2. b\n3. c\n', theirs: '- a\n- fig\n- b\n- c\n' };
  for (const side of ['ours', 'theirs']) assert.equal(merge(texts, { choices: [side] }).text, texts[side]);
});

test('both versions of a fence open it once', () => {
  const [base, ours, theirs] = ['js', 'ts', 'mjs'].map((language) => `\`\`\`${language}\nrun();\n\`\`\`\n`);
  assert.equal(merge({ base, ours, theirs }, { choices: ['both'] }).text, ours);
});
