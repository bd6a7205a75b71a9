// Seeded negotiations over real Word files, each held to its laws as `readDocx` reads them. A law throws if it is broken.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { compare, merge, resolve, revisions } from 'anchorline';
import { editDocx, mergeDocx, readDocx, redlineDocx, reviewDocx } from 'anchorline/docx';
import { edited } from '../office/edits.mjs';
import { WordFile } from '../office/package.mjs';
import { brokenRules } from '../office/rules.mjs';
import { needsShared, shared } from './shared.mjs';

const within = (folder, pattern) =>
  (needsShared.skip ? [] : readdirSync(shared(folder), { recursive: true }))
    .filter((name) => pattern.test(name))
    .map((name) => shared(`${folder}/${name}`));

export const FILES = [
  ...['v1', 'v2-typed'].map((name) => fileURLToPath(new URL(`../fixtures/contract/${name}.docx`, import.meta.url))),
  ...within('documents/singles', /^(?!format-).*\.docx$/),
  ...within('documents/pairs', /old\.docx$/),
  ...within('documents/rounds', /(tracked|marked\/.*)\.docx$/),
];

export const rejected = (bytes) => readDocx(bytes, { tracked: 'reject' });

/** A file's tracked changes, each as its author, kind and words. */
export const listed = (bytes) =>
  readDocx(bytes).trackedChanges.map(({ author, kind, text }) => `${author} ${kind} ${text.trim()}`);

/** The file with the first of each key in its text replaced, tracked. */
export function rewrite(bytes, edits, options) {
  const text = Object.entries(edits).reduce((all, [was, now]) => all.replace(was, now), readDocx(bytes).text);
  return editDocx(bytes, text, options).bytes;
}

/** The words of the body and the notes. Labels are Word's to count, and headers are not tracked as text. */
function wording({ text, blocks }) {
  const bodies = blocks
    .filter(({ kind }) => kind !== 'running')
    .map(({ bodyStart, end }) => text.slice(bodyStart, end));
  return bodies
    .join(' ')
    .replace(/[\s\ufffc]+/g, ' ')
    .trim();
}

function assertSame(actual, expected, claim) {
  let at = 0;
  while (at < actual.length && actual[at] === expected[at]) at++;
  const near = (text) => JSON.stringify(text.slice(Math.max(0, at - 50), at + 60));
  assert.ok(actual === expected, `${claim}:\n  ${near(actual)}, not\n  ${near(expected)}`);
}

function assertSound(bytes, ...inputs) {
  const excused = inputs.flatMap((input) => brokenRules(new WordFile(input)));
  const faults = brokenRules(new WordFile(bytes)).filter((fault) => !excused.includes(fault));
  assert.deepEqual(faults, []);
}

const authorsOf = (doc) => new Set(doc.trackedChanges.map(({ author }) => author));
const settled = (bytes) => reviewDocx(bytes, { accept: 'all' }).bytes;

/** A few edits to a file's own text, of the kinds that a language model makes. */
function rewritten({ text, blocks }, random) {
  const own = blocks.filter(({ kind }) => kind !== 'running' && kind !== 'note');
  const edits = [];
  for (let count = 1 + random.below(4); count > 0 && own.length > 0; count--) {
    const [block] = own.splice(random.below(own.length), 1);
    const words = [...text.slice(block.bodyStart, block.end).matchAll(/(?<=^|\s)\p{L}{3,}(?=\s|$)/gu)];
    const word = random.pick(words);
    const [start, end] = word ? [block.bodyStart + word.index, block.bodyStart + word.index + word[0].length] : [];
    const kind = random.pick(['reword', 'reword', 'add', 'drop', 'insert', 'delete', 'split']);
    if (kind === 'insert' && block.kind === 'row') {
      edits.push([block.end, block.end, `\n${block.cells.map((_, at) => `New cell ${at}`).join('\t')}`]);
    } else if (kind === 'insert') {
      edits.push([block.end, block.end, `\n\nThe parties now also agree on point ${count}.`]);
    } else if (kind === 'delete' && own.length > 1) {
      edits.push([block.start, block.end + (block.kind === 'row' && text[block.end] === '\n'), '']);
    } else if (word && kind === 'split') {
      if (block.kind !== 'row' && start > block.bodyStart) edits.push([start - 1, start, '\n\n']);
    } else if (word) {
      edits.push([start, end, { add: `${word[0]} duly`, drop: 'it' }[kind] ?? 'amended <&> agreed']);
    }
  }
  edits.sort((a, b) => b[0] - a[0]);
  return edits.reduce((all, [start, end, words]) => all.slice(0, start) + words + all.slice(end), text);
}

export const LAWS = {
  review(file, random) {
    const bytes = readDocx(file).trackedChanges.length > 0 ? file : redlineDocx(file, edited(file, random).bytes).bytes;
    const ids = [...new Set(readDocx(bytes).trackedChanges.map(({ id }) => id))].filter(() => random.below(2));
    const [accepted, undone] = [{ accept: ids }, { reject: ids }].map((some) => reviewDocx(bytes, some).bytes);
    assertSame(wording(readDocx(accepted)), wording(readDocx(bytes)), 'accepting some first');
    assertSame(wording(rejected(undone)), wording(rejected(bytes)), 'rejecting some first');
    const count = (own) => new Set(readDocx(own).trackedChanges.map(({ id }) => id)).size;
    assert.ok(count(accepted) <= count(bytes) - ids.length, 'what was accepted is gone');
    for (const each of [accepted, undone]) assertSound(each, bytes);
  },

  keep(file, random) {
    const slipped = edited(file, random, 3).bytes;
    const theirs = redlineDocx(slipped, edited(slipped, random, 4).bytes, { author: 'Them' }).bytes;
    const { bytes } = redlineDocx(file, theirs, { author: 'Us', existing: 'keep' });
    assertSame(readDocx(bytes).text, readDocx(theirs).text, 'accepted');
    assertSame(wording(rejected(bytes)), wording(rejected(file)), 'rejected');
    const inserted = ({ trackedChanges }) =>
      trackedChanges.filter(({ author, kind }) => author === 'Them' && kind === 'insertion').map(({ text }) => text);
    const letters = (doc) => inserted(doc).join('').replace(/\P{L}/gu, '');
    assert.ok(letters(readDocx(bytes)).length >= 0.8 * letters(readDocx(theirs)).length, 'their insertions are theirs');
    assertSound(bytes, file, theirs);
  },

  decisions(original, random) {
    const [file, existing] = [settled(original), random.pick(['accept', 'keep'])];
    const changed = edited(file, random).bytes;
    const theirs = existing === 'keep' ? redlineDocx(file, changed, { author: 'Them' }).bytes : changed;
    const comparison = compare(readDocx(file), readDocx(theirs));
    // In Word a note cannot come or go without its reference, as it can in a text.
    const [had, has] = [comparison.old, comparison.new].map(
      ({ blocks }) => blocks.filter(({ kind }) => kind === 'note').length,
    );
    const all = revisions(comparison).map((_, index) => ({ index, verdict: had === has ? random.below(3) : 0 }));
    const given = (...verdicts) => all.filter(({ verdict }) => verdicts.includes(verdict)).map(({ index }) => index);
    const { bytes } = redlineDocx(file, theirs, { existing, decisions: { accepted: given(0), rejected: given(1) } });
    assertSameWords(readDocx(bytes), resolve(comparison, given(1)), comparison, 'accepted');
    assertSameWords(rejected(bytes), resolve(comparison, given(1, 2)), comparison, 'rejected');
    assertSound(bytes, file, theirs);
  },

  edit(file, random) {
    const doc = readDocx(file);
    assertSame(JSON.stringify(readDocx(editDocx(file, doc.text).bytes)), JSON.stringify(doc), 'its own text');
    const text = rewritten(doc, random);
    const { bytes } = editDocx(file, text, { author: 'Model' });
    assertSameWords(readDocx(bytes), text, { old: doc, new: doc }, 'accepted');
    assertSame(rejected(bytes).text, rejected(file).text, 'rejected');
    const after = authorsOf(readDocx(bytes));
    assert.deepEqual(
      [...authorsOf(doc)].filter((author) => !after.has(author)),
      [],
    );
    assertSound(bytes, file);
  },

  merge(file, random) {
    const versions = Array.from({ length: 1 + random.below(3) }, (_, index) => {
      const [author, { bytes }] = [`Reviewer ${index}`, edited(file, random, 3)];
      return { author, bytes: random.below(2) ? bytes : redlineDocx(file, bytes, { author }).bytes };
    });
    const { bytes, conflicts } = mergeDocx(file, versions);
    assertSame(wording(rejected(bytes)), wording(rejected(file)), 'rejected');
    const [base, docs] = [readDocx(file), versions.map((version) => readDocx(version.bytes))];
    if (conflicts.length === 0) {
      const text = docs.reduce((ours, { text }) => merge({ base: base.text, ours, theirs: text }).text, base.text);
      assertSameWords(readDocx(bytes), text, { old: base, new: docs[0], others: docs }, 'accepted');
    }
    assert.equal(readDocx(bytes).comments.length, base.comments.length + conflicts.length);
    assertSound(bytes, file, ...versions.map((version) => version.bytes));
  },
};

/** Plain text does not say which words are labels or headers, so words that are one in any version are left out. */
function assertSameWords(doc, expected, { old, new: now, others = [] }, claim) {
  const frames = [doc, old, now, ...others].flatMap(({ text, blocks }) =>
    blocks.map(({ kind, start, bodyStart, end }) => text.slice(start, kind === 'running' ? end : bodyStart)),
  );
  const words = (text) => text.match(/\p{L}{3,}/gu) ?? [];
  const ignored = new Set(words(frames.join(' ')));
  const kept = (text) =>
    words(text)
      .filter((word) => !ignored.has(word))
      .join(' ');
  assertSame(kept(doc.text), kept(expected), claim);
}
