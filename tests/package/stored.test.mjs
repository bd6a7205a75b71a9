// A comparison can be decided wherever it is taken: with or without its change set, and with or without an engine.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, resolve, revisions } from 'anchorline';
import { bench } from '../support/bench.mjs';
import { contract } from '../support/contract.mjs';
import { needsShared } from '../support/shared.mjs';
import { KINDS, structuredPair } from '../support/structured.mjs';

const { realPairs } = await bench('quality/corpus');

/** What 0.1.0 saved, listed and resolved. */
const stored = JSON.parse(readFileSync(new URL('../fixtures/stored/review-0.1.0.json', import.meta.url)));
const bare = ({ changeSet, ...comparison }) => comparison;

function review({ resolve, revisions }, comparison, each) {
  const all = revisions(comparison);
  const indexes = [...all.keys()];
  const renumbered = () => {
    try {
      return resolve(
        comparison,
        indexes.filter((index) => index % 2),
        { renumber: true },
      );
    } catch (error) {
      if (error.code !== 'wasm-unavailable') throw error;
      return error.code;
    }
  };
  return {
    revisions: all,
    ends: [[], indexes].map((rejected) => resolve(comparison, rejected)),
    half: renumbered(),
    each: each ? indexes.map((index) => resolve(comparison, [index])) : [],
  };
}

/** The slim entry before `init`, in a process of its own. */
function withoutEngine(comparisons, each = false) {
  const script = `import * as api from 'anchorline/slim';
    import assert from 'node:assert';
    import { json } from 'node:stream/consumers';
    assert.throws(() => api.parse('a'), { code: 'wasm-unavailable' });
    console.log(JSON.stringify((await json(process.stdin)).map((one) => (${review})(api, one, ${each}))));`;
  const options = { input: JSON.stringify(comparisons), maxBuffer: 1e9, cwd: new URL('../..', import.meta.url) };
  return JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', script], options));
}
const withEngine = (comparison, each = false) => review({ resolve, revisions }, comparison, each);

test('a comparison stored by 0.1.0 has the revisions that it had, and each does what it did', () => {
  for (const found of [withEngine(stored.comparison, true), ...withoutEngine([stored.comparison], true)]) {
    assert.deepEqual(found.revisions, stored.revisions);
    assert.deepEqual(found.each, stored.rejectingEach);
  }
});

test('with an engine it is renumbered too', () => {
  const { old, new: now } = stored.comparison;
  assert.equal(withEngine(stored.comparison).half, withEngine(compare(old.text, now.text)).half);
});

test('a comparison carries all that it takes to renumber with no engine, in whatever order its members are stored', () => {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const comparison = compare(contract('v1'), contract('v2'));
  const copies = [comparison, JSON.parse(JSON.stringify(comparison), reversed)];
  assert.deepEqual(withoutEngine(copies), [withEngine(comparison), withEngine(comparison)]);
  assert.equal(withoutEngine([bare(comparison)])[0].half, 'wasm-unavailable');
});

function assertSameDecisions(pairs) {
  const comparisons = pairs.map((pair) => compare(...pair));
  const decisions = (found) => found.revisions.map(({ kind }) => kind).filter((kind) => kind !== 'spacing');
  for (const [index, found] of withoutEngine(comparisons.map(bare)).entries()) {
    const own = withEngine(comparisons[index]);
    assert.deepEqual(withEngine(bare(comparisons[index])), own, `rebuilt ${index}`);
    assert.deepEqual(decisions(found), decisions(own), `listed ${index}`);
    assert.deepEqual(found.ends, own.ends, `resolved ${index}`);
  }
}

test('without its change set, an index means the same revision with an engine as with none', () => {
  const kinds = [...Object.keys(KINDS), 'mixed'];
  assertSameDecisions(kinds.flatMap((kind) => Array.from({ length: 60 }, (_, seed) => structuredPair(kind, seed))));
});

test('and in the real pairs', needsShared, () => assertSameDecisions(realPairs().map((pair) => [pair.old, pair.new])));

test('a comparison that was altered is decided as it now stands', () => {
  const [old, now] = ['Pay in 30 days by cheque.', 'Pay in 45 days by transfer.'];
  const fewer = compare(old, now);
  fewer.matches[0].changes.shift();
  assert.deepEqual(revisions(fewer), revisions(bare(fewer)));
  assert.equal(resolve(fewer, [0]), 'Pay in 45 days by cheque.');

  const reworded = compare(old, now);
  reworded.new.text = now.replace('days', 'DAYS');
  assert.equal(resolve(reworded, [...revisions(reworded).keys()]), old);

  for (const changeSet of [null, 7, {}, compare('a', 'b').changeSet, { ...fewer.changeSet, passages: [null] }]) {
    assert.equal(resolve({ ...compare(old, now), changeSet }, [0]), 'Pay in 30 days by transfer.');
  }
});

test('an alteration that keeps every length is noticed too', () => {
  const replace = (doc, from, to) => Object.assign(doc, { text: doc.text.replace(from, to) });
  const alterations = [
    (made) => replace(made.new, 'Section 3', 'Section 1'),
    (made) => replace(made.new, '3.', '7.'),
    (made) => replace(made.old, '\n\n', '\r\r'),
    (made) => replace(made.new, 'not ', 'NEVR'),
    (made) => Object.assign(made.new.marks[0], { start: made.new.marks[0].start + 1 }),
  ];
  for (const alter of alterations) {
    const made = compare(
      '1. Pay the **whole** rent.\n\n2. Do sublet. See Section 2.',
      '1. Insure the flat.\n\n2. Pay the **whole** rent.\n\n3. Do not sublet. See Section 3.',
    );
    alter(made);
    assert.deepEqual(revisions(made), revisions(bare(made)), `${alter}`);
    assert.equal(resolve(made, [], { renumber: true }), made.new.text, `${alter}`);
    assert.equal(resolve(made, [...revisions(made).keys()], { renumber: true }), made.old.text, `${alter}`);
  }
});

test('the list of revisions is the caller’s to change', () => {
  const comparison = compare('Pay in 30 days.', 'Pay in 45 days.');
  revisions(comparison)[0].old.start = 0;
  assert.equal(revisions(comparison)[0].old.start, 7);
});
