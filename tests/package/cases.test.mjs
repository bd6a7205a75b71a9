import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { anchor, applyPatch, createPatch, diff, diffParts, merge } from 'anchorline';
import { needsShared, shared } from '../support/shared.mjs';

const cases = (name) => JSON.parse(readFileSync(new URL(`../fixtures/cases/${name}.json`, import.meta.url), 'utf8'));

test('anchors follow the patience rule, from arrays and from strings', () => {
  for (const { old: before, new: after, anchors } of cases('anchors')) {
    const joined = (lines, end) => lines.map((line) => line + end).join('');
    assert.deepEqual(anchor(before, after), anchors);
    assert.deepEqual(anchor(joined(before, '\n'), joined(after, '\r\n')), anchors);
    assert.deepEqual(anchor(joined(before, '\r'), after), anchors);
  }
});

const runners = {
  diff({ old: before, new: after, options, expect }) {
    const tidy = (texts) => (expect.exact ? texts : texts.map((text) => text.trim()));
    const found = diff(before, after, options).changes.map((change) => [
      before.slice(change.oldStart, change.oldEnd),
      after.slice(change.newStart, change.newEnd),
    ]);
    assert.deepEqual(found.map(tidy), expect.changes.map(tidy));
  },
  merge({ base, ours, theirs, options, expect }) {
    const { text, conflicts } = merge({ base, ours, theirs }, options);
    assert.equal(conflicts.length > 0, expect.conflict === true);
    if (!expect.conflict) assert.equal(text, expect.text);
  },
  apply({ text, patch, expect }) {
    if (expect.error) assert.throws(() => applyPatch(text, patch), { code: /^(invalid-patch|patch-mismatch)$/ });
    else assert.equal(applyPatch(text, patch), expect.text);
  },
  roundtrip({ old: before, new: after }) {
    assert.equal(applyPatch(before, createPatch(before, after)), after);
  },
};

for (const reported of cases('reported')) {
  test(`${reported.id}: ${reported.why}`, () => runners[reported.op](reported));
}

test('parts put removed before added, and take kept text from the new side', () => {
  assert.deepEqual(diffParts('PAY thirty days', 'Pay sixty days', { ignoreCase: true }), [
    { value: 'Pay ', added: false, removed: false },
    { value: 'thirty', added: false, removed: true },
    { value: 'sixty', added: true, removed: false },
    { value: ' days', added: false, removed: false },
  ]);
  assert.deepEqual(diffParts('', ''), []);
});

test('labels come back as given, even beside lone surrogates', () => {
  const labels = { ours: 'é\u{df001}', theirs: '🍎' };
  const { text, conflicts } = merge({ base: 'a\n', ours: '\ud800\n', theirs: '\ud801\n' }, { labels });
  assert.equal(text, '<<<<<<< é\u{df001}\n\ud800\n=======\n\ud801\n>>>>>>> 🍎\n');
  assert.deepEqual(conflicts[0].merged, { start: 0, end: text.length });
});

test('real merges that git does cleanly give the same text by line', needsShared, () => {
  const { merges } = JSON.parse(readFileSync(shared('corpus/manifest.json'), 'utf8'));
  const clean = merges.filter(({ gitConflicts }) => gitConflicts === 0);
  assert.equal(clean.length, 40);
  for (const { slug, ext } of clean) {
    const read = (name) => readFileSync(shared(`corpus/merges/${slug}/${name}.${ext}`), 'utf8');
    const result = merge({ base: read('base'), ours: read('ours'), theirs: read('theirs') }, { unit: 'line' });
    assert.deepEqual(result.conflicts, [], slug);
    assert.ok(result.text === read('merged'), slug);
  }
});
