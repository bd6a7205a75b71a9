import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, resolve, revisions } from 'anchorline';
import fc from 'fast-check';
import { bench } from '../support/bench.mjs';
import { contract } from '../support/contract.mjs';
import { needsShared } from '../support/shared.mjs';
import { check, versions as editedTexts } from './texts.mjs';

const { realPairs } = await bench('quality/corpus');
const { versions } = await bench('quality/generator/case');
const { contractCases, corpusCases } = await bench('quality/mix');
const { seeded } = await bench('random');

function assertBothEnds(old, now, options, name) {
  const comparison = compare(old, now, options);
  assert.equal(resolve(comparison, []), now, name);
  assert.equal(resolve(comparison, [...revisions(comparison).keys()]), old, name);
}

/** The result of rejecting the revisions that pass a test. */
function rejecting(old, now, isRejected, options) {
  const comparison = compare(old, now, options);
  return resolve(
    comparison,
    revisions(comparison).flatMap((revision, index) => (isRejected(revision, index) ? index : [])),
  );
}
const ofKind =
  (wanted) =>
  ({ kind }) =>
    kind === wanted;

test('rejecting nothing gives the new text and everything the old, for any texts', () => {
  check([editedTexts(2), fc.boolean()], ([old, now], ignoring) => {
    assertBothEnds(old, now, { ignoreCase: ignoring, ignoreTypography: ignoring });
  });
  for (const generated of contractCases(3)) {
    const texts = versions(generated);
    assertBothEnds(texts.old.text, texts.new.text, {}, generated.name);
  }
});

test('and for every real pair, both ways round', needsShared, () => {
  for (const { old, new: now, slug } of realPairs()) {
    assertBothEnds(old, now, {}, slug);
    assertBothEnds(now, old, { ignoreCase: true, ignoreTypography: true }, slug);
  }
});

test('the contract has one revision for each thing that happened', () => {
  const counts = {};
  for (const { kind } of revisions(compare(contract('v1'), contract('v2')))) counts[kind] = (counts[kind] ?? 0) + 1;
  assert.deepEqual(counts, { edit: 16, insertion: 3, renumbering: 75, move: 3, split: 1, deletion: 1, join: 1 });
});

test('a word takes its space and its emphasis with it', () => {
  const [old, now] = ['We shall not pay **late** fees in May.', 'We shall pay fees in June.'];
  assert.deepEqual(
    [0, 1, 2].map((only) => rejecting(old, now, (_, index) => index === only)),
    ['We shall not pay fees in June.', 'We shall pay **late** fees in June.', 'We shall pay fees in May.'],
  );
});

test('a label, a style and spacing are each rejected alone', () => {
  const [old, now] = ['## 1. Fees\n\nThe fee  is due.\n', '### 2. Fees\n\nThe **fee** is due.'];
  assert.equal(rejecting(old, now, ofKind('renumbering')), '### 1. Fees\n\nThe **fee** is due.');
  assert.equal(rejecting(old, now, ofKind('restyling')).replace('  ', ' '), '## 2. Fees\n\nThe fee is due.');
  assert.equal(rejecting('A  b\r\n\r\nc d.\n', 'A b\n\nc e.', ofKind('spacing')), 'A  b\r\n\r\nc e.\n');
});

test('a move is one decision, apart from the edits inside it', () => {
  const text = rejecting(contract('v1'), contract('v2'), ofKind('move'));
  assert.match(text, /system of the Customer\.\n\n21\.3 Neither party shall try to recruit/);
  assert.match(text, /on request\.\n\n9\.2 Timesheets[^\n]+for 7 years/);
  assert.match(text, /business day\. All operating procedures[^\n]+unaided\. Calls/);
  assert.match(text, /this Agreement\. The plan must list/);
});

test('an index that names no revision is refused', () => {
  for (const rejected of [[1], [-1], [0.5], ['0'], 0]) {
    assert.throws(() => resolve(compare('a b c', 'a x c'), rejected), { code: 'invalid-argument' });
  }
});

/** The lines left by rejecting the revisions of a random subset of mutations, and those that the rest should give. */
function afterRejectingSome(generated, random) {
  const texts = versions(generated);
  const kept = generated.mutations.filter(() => random() < 0.5);
  const owner = new Map(generated.mutations.flatMap((mutation) => mutation.blocks.map(({ id }) => [id, mutation])));
  const blockOf = new Map([...texts.new.words, ...texts.old.words].map(({ id, block }) => [id, block]));
  const ownersOf = (revision) =>
    ['old', 'new'].flatMap((side) => {
      const { start, end } = revision[side];
      const reach = revision.kind === 'edit' ? 1 : 0;
      const words = texts[side].words.filter((word) => word.start < end + reach && word.end > start - reach);
      return words.flatMap(({ id }) => owner.get(blockOf.get(id)) ?? []);
    });
  const isRejected = (revision) =>
    !['spacing', 'renumbering', 'restyling'].includes(revision.kind) &&
    ownersOf(revision).some((mutation) => !kept.includes(mutation));
  const lines = (text) => text.split('\n').flatMap((line) => line.replace(/\s+/g, ' ').trim() || []);
  return [rejecting(texts.old.text, texts.new.text, isRejected), versions(generated, kept).new.text].map(lines);
}

// The texts cannot say which goes first where a block came back and another arrived between the same two, nor which of
// two identical blocks is the one that moved.
const MOST_IN_ANOTHER_ORDER = 0.01;

function assertSubsets(cases) {
  const random = seeded(1);
  const layout = { form: 'markdown', width: null, hanging: false, numbering: 'none' };
  const inAnotherOrder = cases.filter((generated) => {
    const [got, wanted] = afterRejectingSome({ ...generated, layouts: { old: layout, new: layout } }, random);
    assert.deepEqual(new Set(got), new Set(wanted), generated.name);
    return got.join() !== wanted.join();
  });
  assert.ok(
    inAnotherOrder.length <= MOST_IN_ANOTHER_ORDER * cases.length,
    inAnotherOrder.map(({ name }) => name).join(),
  );
}

test('rejecting some mutations of the contract leaves just the others', () => assertSubsets(contractCases(3)));

test('and of the real documents', needsShared, () => assertSubsets(corpusCases(3)));
