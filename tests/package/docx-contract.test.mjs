// The contract gives the same findings as Word files as it does as Markdown, which contract.test.mjs holds to the truth.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare } from 'anchorline';
import { readDocx } from 'anchorline/docx';
import { checkComparison } from '../support/comparison.mjs';
import { contractFile } from '../support/contract.mjs';

const words = (text) => text.replace(/[*|]/g, ' ').match(/[\p{L}\p{N}]+|\S/gu) ?? [];

/** What a comparison found, in words and labels, which do not depend on the format. */
function findings(result) {
  const slice = (side, start, end) => words(result[side].text.slice(start, end)).join(' ');
  const edit = ({ oldStart, oldEnd, newStart, newEnd, about }) => [
    slice('old', oldStart, oldEnd),
    slice('new', newStart, newEnd),
    about,
  ];
  const blocks = (match, side) =>
    match[side].map((index) => {
      const { kind, label, bodyStart, end } = result[side].blocks[index];
      return [kind, label, slice(side, bodyStart, end)];
    });
  const isChange = (match) => match.kind !== 'unchanged' || match.moved || match.renumbered || match.restyled;
  return {
    summary: result.summary,
    matches: result.matches.filter(isChange).map((match) => ({
      ...match,
      old: blocks(match, 'old'),
      new: blocks(match, 'new'),
      changes: match.changes.map(edit),
    })),
    moves: result.moves.map((move) => [move.level, slice('new', move.new.start, move.new.end), move.changes.map(edit)]),
    references: result.references.map(({ start, end, status, shouldBe }) => [
      slice('new', start, end),
      status,
      shouldBe,
    ]),
  };
}

const expected = findings(compare(contractFile('v1.md').toString(), contractFile('v2.md').toString()));

for (const [numbers, suffix] of [
  ['automatic', ''],
  ['typed', '-typed'],
]) {
  test(`the contract with ${numbers} numbers gives the findings of its Markdown`, () => {
    const docs = ['v1', 'v2'].map((version) => readDocx(contractFile(`${version}${suffix}.docx`)));
    const result = compare(...docs);
    checkComparison(result, 'the contract');
    assert.deepEqual(findings(result), expected);
    assert.deepEqual([...docs[0].warnings, ...docs[1].warnings], []);
  });
}

test('typed and automatic numbers give the same outline', () => {
  const outline = (name) => readDocx(contractFile(name)).blocks.map(({ kind, label, level }) => [kind, label, level]);
  assert.deepEqual(outline('v2.docx'), outline('v2-typed.docx'));
});
