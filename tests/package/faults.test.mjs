// Merges, base checks and patches that are easy to get wrong. The answers are model-labelled.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { applyPatch, checkBase, merge } from 'anchorline';

const cases = (name) => JSON.parse(readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url)));
const unpadded = (text) => text.replace(/^\|.*/gm, (row) => row.replace(/ *\| */g, '|').replace(/-{2,}/g, '-'));

function assertRight({ right, part }, text) {
  const judged = part === 'table' ? `${text.match(/^\|.*/gm)?.join('\n')}\n` : text;
  assert.ok(right.map(unpadded).includes(unpadded(judged)), text);
}

function assertMerges(texts, { once, conflict, distinct, flagged, ...answer }) {
  const { text, conflicts, review } = merge(texts);
  if (once) {
    assert.ok(conflicts.length > 0, text);
    for (const onConflict of ['ours', 'theirs']) {
      const settled = merge(texts, { onConflict }).text;
      for (const phrase of once) assert.equal(settled.split(phrase).length, 2, settled);
    }
  } else if (conflicts.length > 0) {
    assert.notEqual(conflict, 'needless', text);
    assert.match(text, /^<{7}/m);
  } else if (distinct) {
    const keys = (version) => version.match(new RegExp(distinct, 'gm'));
    const expected = keys(texts.ours).length + keys(texts.theirs).length - keys(texts.base).length;
    assert.deepEqual([keys(text).length, new Set(keys(text)).size], [expected, expected], text);
  } else if (!flagged || review.length === 0) {
    assertRight(answer, text);
  }
}

for (const { id, base, ours, theirs, ...answer } of cases('merge')) {
  test(`merges ${id}, both ways round`, () => {
    assertMerges({ base, ours, theirs }, answer);
    assertMerges({ base, ours: theirs, theirs: ours }, answer);
  });
}

for (const { id, base, ours, theirs, choice, ...answer } of cases('settle')) {
  test(`settles ${id}`, () => {
    const texts = { base, ours, theirs };
    const groups = new Set(merge(texts).conflicts.map(({ group }) => group));
    assertRight(answer, merge(texts, { choices: Array.from(groups, () => choice) }).text);
  });
}

for (const { id, verdict, ...texts } of cases('check-base')) {
  test(`checks the base of ${id}`, () => assert.equal(checkBase(texts).verdict, verdict));
}

for (const { id, text, patch, right } of cases('apply')) {
  test(`applies or refuses ${id}`, () => {
    if (right.length > 0) assertRight({ right }, applyPatch(text, patch));
    else assert.throws(() => applyPatch(text, patch), { code: 'patch-mismatch' });
  });
}
