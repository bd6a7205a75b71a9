import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { autoMerge, merge } from 'anchorline';
import { byPolicy } from '../support/auto-policy.mjs';
import { fixes } from '../support/edits.mjs';
import { check, versions } from './texts.mjs';

const cases = JSON.parse(readFileSync(new URL('../fixtures/cases/auto-merge.json', import.meta.url), 'utf8'));

for (const { why, source, target, base, merged } of cases) {
  test(why, () => assert.equal(autoMerge(source, target, base), merged));
}

test('undefined gives null, and any other wrong argument is named', () => {
  assert.equal(autoMerge('a', undefined, 'b'), null);
  assert.equal(autoMerge(), null);
  assert.throws(() => autoMerge('a', 5, 'b'), { code: 'invalid-argument', message: /target/ });
});

test('white space and marks come out right, whichever side is the source', () => {
  const rows = [
    ['Pay one two three.', 'Pay one three.', 'Pay one two.', 'Pay one.'],
    ['Pay one two\nNext', 'Pay two\nNext', 'Pay one\nNext', 'Pay\nNext'],
    ['one two three', 'two three', 'one three', 'three'],
    ['Pay (one two) now', 'Pay (two) now', 'Pay (one ten) now', 'Pay (ten) now'],
    ['Hello.', 'Hello world.', 'Hello!', 'Hello world!'],
    ['a red boat', 'a big red boat', 'a boat', 'a big boat'],
    ['a red boat', 'a big red boat', 'a big blue boat', 'a big blue boat'],
    ['a small\nred boat', 'a huge\nred boat', 'a small\nblue boat', 'a huge\nblue boat'],
    ['Pay one, two now', 'Pay one two now', 'Pay one, ten now', 'Pay one ten now'],
    ['Pay one, two now', 'Pay one two now', 'Pay six, two now', 'Pay six two now'],
    ['Pay one, now', 'Pay one now', 'Pay one, and now', 'Pay one and now'],
    ['Take 10-20 days', 'Take 35-21 days', 'Take 11-4567 days', 'Take 11-4567 days'],
    ['我爱北京', '我恨北京', '我爱南京', '我恨南京'],
  ];
  for (const [base, source, target, merged] of rows) {
    assert.equal(autoMerge(source, target, base), merged);
    assert.equal(autoMerge(target, source, base), merged);
  }
});

test("onConflict 'auto' lists the place where neighbouring edits made a new phrase", () => {
  const texts = { base: 'Wait thirty days.', ours: 'Wait sixty days.', theirs: 'Wait thirty weeks.' };
  const { text, conflicts } = merge(texts, { onConflict: 'auto' });
  assert.deepEqual(
    conflicts.map(({ merged }) => text.slice(merged.start, merged.end)),
    ['sixty weeks'],
  );
});

test('generated fixes are settled as the policy says, spaces included', () => {
  check([fixes], (texts) => assert.equal(autoMerge(texts.source, texts.target, texts.base), byPolicy(texts)), 3000);
});

test('awkward texts get no marker and no blended word', () => {
  // Accents that the versions store in different ways may come out composed.
  const words = (text) => text.normalize('NFD').match(/[a-z\d]+/gi) ?? [];
  const isWhole = ([base, source, target]) => {
    const merged = autoMerge(source, target, base);
    const written = new Set([base, source, target].flatMap(words));
    assert.deepEqual(
      words(merged).filter((word) => !written.has(word)),
      [],
    );
    assert.doesNotMatch(merged, /[<>]/);
    assert.equal(merged, merge({ base, ours: source, theirs: target }, { onConflict: 'auto' }).text);
  };
  check([versions(2)], isWhole, 3000);
});

test('two words stay apart when a conflict takes away the mark between them', () => {
  assert.equal(autoMerge('Ship 7 crates', 'Ship 7北x crates', 'Ship 7北 crates'), 'Ship 7 x crates');
});

test('a byte order mark in one version leaves the accents as they were stored', () => {
  const base = '\ufeffOne cafe\u0301 here.';
  const [source, target] = ['One cafe\u0301 there.', '\ufeffTwo cafe\u0301 here.'];
  assert.equal(autoMerge(source, target, base), 'Two cafe\u0301 there.');
});

test('an accent that only one version has stays as it was stored', () => {
  assert.equal(autoMerge('the\u0301👍🏿the the\n, ', ' ', '\n, '), 'the\u0301👍🏿the the ');
});

test('two huge rewrites of one word are settled', () => {
  const [base, source, target] = ['a'.repeat(500_000), 'b'.repeat(500_000), 'c'.repeat(600_000)];
  assert.ok(autoMerge(source, target, base) === target);
});
