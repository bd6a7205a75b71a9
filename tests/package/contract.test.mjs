// Everything planted in the negotiated contract is found, and nothing else is.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare } from 'anchorline';
import { checkComparison, spanOf } from '../support/comparison.mjs';
import { contract, contractFile } from '../support/contract.mjs';

const truth = JSON.parse(contractFile('truth.json'));
const result = compare(contract('v1'), contract('v2'));

const FIGURES = ['amount', 'period', 'cell'];

const blocks = (match, side) => match[side].map((i) => result[side].blocks[i]);
const bodies = (match, side) => blocks(match, side).map((block) => [block.bodyStart, block.end]);
const ofKind = (kind) => result.matches.filter((match) => match.kind === kind);
const inside = ({ start, end }, [from, to]) => from <= start && end <= to;
const words = (edit, side) => result[side].text.slice(edit[`${side}Start`], edit[`${side}End`]);
const sameItems = (actual, expected) =>
  assert.deepEqual(...[actual, expected].map((list) => list.map((item) => JSON.stringify(item)).sort()));

/** The truth's spans leave out a block's label. */
function withoutLabel({ start, end }, side) {
  const block = result[side].blocks.find((candidate) => candidate.start <= start && start < candidate.end);
  return [Math.max(start, block.bodyStart), end];
}

test('nothing is hidden, and no edit covers a label', () => {
  checkComparison(result, 'the contract');
  assert.equal(result.approximate, false);
});

test('the three moves, with the edit inside one', () => {
  sameItems(
    result.moves.map((move) => [
      move.level,
      withoutLabel(move.old, 'old'),
      withoutLabel(move.new, 'new'),
      move.changes.map((edit) => [words(edit, 'old'), words(edit, 'new')]),
    ]),
    truth.moves.map((move) => [move.level, move.old, move.new, move.edit ? [move.edit] : []]),
  );
  sameItems(
    result.matches.filter((match) => match.moved).map((match) => [bodies(match, 'old'), bodies(match, 'new')]),
    truth.moves.filter((move) => move.level === 'block').map((move) => [[move.old], [move.new]]),
  );
});

test('the split, the join, and the inserted and deleted blocks', () => {
  const sides = (kind) => ofKind(kind).map((match) => [bodies(match, 'old'), bodies(match, 'new')]);
  sameItems(
    sides('split'),
    truth.splits.map((split) => [[split.old], split.new]),
  );
  sameItems(
    sides('joined'),
    truth.joins.map((join) => [join.old, [join.new]]),
  );
  sameItems(
    sides('inserted'),
    truth.inserted.map((span) => [[], [span]]),
  );
  sameItems(
    sides('deleted'),
    truth.deleted.map((span) => [[span], []]),
  );
});

test('the 73 renumberings, and no restyling', () => {
  const labelled = (match, side) => [...bodies(match, side), ...blocks(match, side).map((block) => block.label)];
  sameItems(
    result.matches.filter((match) => match.renumbered).map((match) => [labelled(match, 'old'), labelled(match, 'new')]),
    truth.renumbered.map((block) => [
      [block.old, block.from],
      [block.new, block.to],
    ]),
  );
  assert.equal(result.summary.renumbered, 73);
  assert.deepEqual(
    result.matches.filter((match) => match.restyled),
    [],
  );
});

test('the followed, stale and dangling references', () => {
  sameItems(
    result.references.map(({ start, end, status, shouldBe }) => [[start, end], status, shouldBe]),
    truth.references.map((reference) => [reference.new, reference.status, reference.shouldBe]),
  );
});

test("the five edits, the ten updated references, the moves' own, and no other", () => {
  const edits = new Set(result.matches.flatMap((match) => match.changes));
  const take = (what, fits) => {
    const found = [...edits].filter(fits);
    assert.equal(found.length, 1, `${what} should be one edit`);
    edits.delete(found[0]);
    return found[0];
  };

  for (const planted of truth.edits) {
    const edit = take(
      planted.deleted,
      ({ oldStart, oldEnd }) => oldStart === planted.old[0] && oldEnd === planted.old[1],
    );
    assert.equal(words(edit, 'new'), planted.inserted);
    // A removal may rest on either side of the space that is left.
    assert.ok(Math.abs(edit.newStart - planted.new[0]) <= (planted.inserted ? 0 : 1));
    assert.equal(edit.about, FIGURES.includes(planted.about) ? 'figure' : planted.about);
  }
  for (const reference of truth.references.filter(({ status }) => status === 'followed')) {
    assert.equal(take(reference.shouldBe, (edit) => inside(spanOf(edit, 'new'), reference.new)).about, 'reference');
  }
  for (const move of truth.moves) {
    if (move.edit) {
      const edit = take('the edit in a move', (candidate) => inside(spanOf(candidate, 'new'), move.new));
      assert.deepEqual([words(edit, 'old'), words(edit, 'new'), edit.about], [...move.edit, 'figure']);
    }
    if (move.level !== 'sentence') continue;
    for (const [side, other] of [
      ['old', 'new'],
      ['new', 'old'],
    ]) {
      const edit = take(
        'an end of the moved sentence',
        (candidate) => `${Object.values(spanOf(candidate, side))}` === `${move[side]}`,
      );
      assert.equal(words(edit, other), '');
    }
  }
  assert.deepEqual([...edits], []);
});
