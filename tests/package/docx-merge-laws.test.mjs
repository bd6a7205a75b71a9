// Seeded reviews of short, repetitive contracts. A merge may conflict or warn, but is never wrong in silence.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { mergeDocx, readDocx } from 'anchorline/docx';
import { randomFrom } from '../office/edits.mjs';
import { rejected } from '../support/negotiation.mjs';
import { ADDED, after, facts, fileOf, review, smallContract } from '../support/small-contracts.mjs';

/** Set OFFICE_SEEDS for a longer search. */
const SEEDS = 150 * Number(process.env.OFFICE_SEEDS ?? 4);
const ORDERS = ['012', '021', '102', '120', '201', '210'];

function merged(seed) {
  const random = randomFrom(seed);
  const contract = smallContract(random);
  const authors = [...'abc'].slice(0, 2 + random.below(2));
  const reviews = authors.map((author) => review(contract, author, random));
  const versions = authors.map((author, at) => ({ author, bytes: fileOf(after(contract, reviews[at])) }));
  const base = fileOf(contract);
  const result = mergeDocx(base, versions);
  return { seed, contract, reviews, versions, base, ...result, doc: readDocx(result.bytes) };
}

const all = Array.from({ length: SEEDS }, (_, seed) => merged(seed));
const unwarned = all.filter(({ warnings }) => warnings.length === 0);
const seedsThatBreak = (merges, law) => merges.filter((merge) => !law(merge)).map(({ seed }) => seed);

test('most are clean, and a warning comes only with a conflict', () => {
  assert.ok(all.filter(({ conflicts }) => conflicts.length === 0).length > 0.6 * SEEDS);
  assert.ok(unwarned.length > 0.9 * SEEDS);
  assert.deepEqual(
    seedsThatBreak(all, ({ warnings, conflicts }) => warnings.length === 0 || conflicts.length > 0),
    [],
  );
});

test('rejecting everything gives the base', () => {
  assert.deepEqual(
    seedsThatBreak(unwarned, ({ bytes, base }) => rejected(bytes).text === readDocx(base).text),
    [],
  );
});

test("a clean merge has the blocks and cells that the reviewers' edits give, one after another", () => {
  // Of two paragraphs that read alike, nobody can say which one was deleted.
  const isClear = ({ contract, conflicts }) =>
    conflicts.length === 0 && contract.blocks.filter(({ text }) => text?.length === 1).length < 2;
  const isRight = ({ contract, reviews, doc }) =>
    ORDERS.some((order) => {
      const edits = [...order].flatMap((at) => reviews[at] ?? []);
      return isDeepStrictEqual(facts(readDocx(fileOf(after(contract, edits)))), facts(doc));
    });
  assert.deepEqual(seedsThatBreak(all.filter(isClear), isRight), []);
});

test('each new word is tracked under its author, or at a conflict may be struck out by a rival', () => {
  const isCredited = ({ versions, conflicts, doc }) =>
    versions.every(({ author, bytes }) =>
      (readDocx(bytes).text.match(ADDED) ?? []).every((word) => {
        const holders = doc.trackedChanges.filter(({ text }) => text.includes(word));
        const isStruck = conflicts.length > 0 && holders.length > 0 && !doc.text.includes(word);
        return isStruck || holders.some((own) => own.author === author && /insertion|move-to/.test(own.kind));
      }),
    );
  assert.deepEqual(seedsThatBreak(unwarned, isCredited), []);
});
