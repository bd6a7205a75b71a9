import assert from 'node:assert/strict';
import { test } from 'node:test';
import { anchor, applyPatch, createPatch, diff, diffParts, merge } from 'anchorline';
import fc from 'fast-check';
import { tsImport } from 'tsx/esm/api';
import { check, snippet, versions } from './texts.mjs';

function assertRebuilds(before, after, { changes }) {
  let rebuilt = '';
  let position = 0;
  for (const [index, { oldStart, oldEnd, newStart, newEnd }] of changes.entries()) {
    assert.ok(index === 0 || oldStart > position, 'changes touch');
    assert.ok(oldStart <= oldEnd && newStart <= newEnd && oldEnd <= before.length && newEnd <= after.length);
    assert.notEqual(before.slice(oldStart, oldEnd), after.slice(newStart, newEnd));
    rebuilt += before.slice(position, oldStart);
    assert.equal(rebuilt.length, newStart);
    rebuilt += after.slice(newStart, newEnd);
    position = oldEnd;
  }
  assert.equal(rebuilt + before.slice(position), after);
}

// The package always trims, so the way round it comes from the source.
const { diffInCore } = await tsImport('./untrimmed.mjs', import.meta.url);

// Well past the length at which trimming starts, and repetitive, so that changes can slide towards the cuts.
const longText = fc
  .array(fc.tuple(snippet, fc.integer({ min: 1, max: 40 })), { minLength: 1, maxLength: 8 })
  .map((runs) => runs.map(([text, times]) => text.repeat(times)).join(''))
  .map((text) => `${text}\n`.repeat(Math.ceil(6000 / (text.length + 1))));

for (const unit of ['line', 'sentence', 'word', 'char']) {
  for (const algorithm of ['patience', 'minimal']) {
    const options = { unit, algorithm };

    test(`a ${algorithm} diff by ${unit} rebuilds the new text`, () => {
      check([versions(1)], ([before, after]) => assertRebuilds(before, after, diff(before, after, options)));
    });

    test(`trimming does not alter a ${algorithm} diff by ${unit}`, () => {
      const same = ([before, after]) => {
        const result = diff(before, after, options);
        assertRebuilds(before, after, result);
        assert.deepEqual(result, diffInCore(before, after, options, 0));
      };
      check([versions(1, longText)], same, 150);
    });
  }
}

test('parts hold both texts, and none is empty', () => {
  check([versions(1)], ([before, after]) => {
    const parts = diffParts(before, after);
    const without = (side) => parts.reduce((text, part) => (part[side] ? text : text + part.value), '');
    assert.deepEqual([without('added'), without('removed')], [before, after]);
    assert.ok(parts.every(({ value }) => value !== ''));
  });
});

test('anchors depend only on which items are equal', () => {
  const picks = fc.array(fc.nat(11), { maxLength: 12 });
  check([fc.uniqueArray(snippet, { minLength: 12, maxLength: 12 }), picks, picks], (items, before, after) => {
    const item = (index) => items[index];
    assert.deepEqual(anchor(before.map(item), after.map(item)), anchor(before.map(String), after.map(String)));
  });
  assert.deepEqual(anchor(['\ud83c', '\udf4e'], ['🍎', '\udf4e']), [[1, 1]]);
});

for (const unit of ['line', 'sentence', 'word']) {
  test(`a merge by ${unit} with one set of edits gives the edited text`, () => {
    check([versions(1)], ([base, side]) => {
      for (const sides of [{ ours: side }, { theirs: side }, { ours: side, theirs: side }]) {
        const { text, conflicts } = merge({ base, ours: base, theirs: base, ...sides }, { unit });
        assert.deepEqual({ text, conflicts }, { text: side, conflicts: [] });
      }
    });
  });

  test(`swapping the sides changes no clean merge by ${unit}`, () => {
    check([versions(2)], ([base, ours, theirs]) => {
      const result = merge({ base, ours, theirs }, { unit });
      const swapped = merge({ base, ours: theirs, theirs: ours }, { unit });
      assert.equal(swapped.conflicts.length > 0, result.conflicts.length > 0);
      if (result.conflicts.length === 0) assert.equal(swapped.text, result.text);
    });
  });

  test(`the spans of a merge by ${unit} lie in their texts`, () => {
    check([versions(2), fc.constantFrom('mark', 'ours', 'theirs', 'both')], ([base, ours, theirs], onConflict) => {
      const { text, conflicts, review, relabelled } = merge({ base, ours, theirs }, { unit, onConflict });
      const texts = { base, ours, theirs, merged: text };
      const spans = [
        ...conflicts.flatMap(({ group, ...places }) => Object.entries(places)),
        ...[...review, ...relabelled].map((span) => ['merged', span]),
      ];
      for (const [name, { start, end }] of spans) assert.ok(start <= end && end <= texts[name].length);
    });
  });
}

test('patches round-trip with any context', () => {
  const roundTrips = ([before, after], context) =>
    assert.equal(applyPatch(before, createPatch(before, after, { context })), after);
  check([versions(1), fc.constantFrom(0, 1, 3, Infinity)], roundTrips, 2000);
});

test('texts that outgrow the input buffer as they are encoded arrive whole', () => {
  for (const [index, piece] of ['🍎', 'a北', 'é', '\ud800🍎', 'a🍎', '\u{df000}\udc00'].entries()) {
    const text = `\ufeff${piece.repeat(50_000 * 2 ** index)}`;
    assert.ok(applyPatch(text, '') === text, piece);
  }
});
