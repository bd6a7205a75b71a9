// The contract as PDF, and comparisons across formats.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, parse, resolve, revisions, toHtml } from 'anchorline';
import { readDocx } from 'anchorline/docx';
import { readPdf } from 'anchorline/pdf';
import { checkComparison } from '../support/comparison.mjs';
import { contractFile } from '../support/contract.mjs';
import { pdf, text } from '../support/pdf.mjs';

const versions = async (name) => ({
  md: parse(contractFile(`${name}.md`)),
  pdf: await readPdf(contractFile(`${name}.pdf`)),
  docx: readDocx(contractFile(`${name}.docx`)),
});
const [v1, v2] = [await versions('v1'), await versions('v2')];
const PAIRS = Object.keys(v1).flatMap((old) => Object.keys(v2).map((now) => [old, now]));

function findings({ old, new: now, matches, moves, references, summary }) {
  const slice = ({ text }, start, end) => text.slice(start, end);
  return {
    summary,
    moves: moves.map((move) => [move.level, slice(now, move.new.start, move.new.end)]),
    edits: matches
      .flatMap(({ changes }) => changes)
      .map((edit) => [slice(old, edit.oldStart, edit.oldEnd), slice(now, edit.newStart, edit.newEnd), edit.about]),
    references: references.map(({ start, end, status }) => [slice(now, start, end), status]),
  };
}

function checkLaws(comparison) {
  assert.equal(resolve(comparison, []), comparison.new.text);
  assert.equal(resolve(comparison, [...revisions(comparison).keys()]), comparison.old.text);
}

const expected = findings(compare(v1.md, v2.md));
for (const [old, now] of PAIRS.filter((pair) => pair.includes('pdf') || pair[0] !== pair[1])) {
  test(`v1.${old} against v2.${now} gives the findings of the Markdown`, () => {
    const comparison = compare(v1[old], v2[now]);
    assert.deepEqual(findings(comparison), expected);
    assert.equal(comparison.moves.length, 3);
    checkComparison(comparison, `${old} and ${now}`);
    checkLaws(comparison);
  });
}

for (const [old, now] of PAIRS.filter(([a, b]) => a !== b)) {
  test(`v2.${old} against v2.${now} has no change`, () => {
    const comparison = compare(v2[old], v2[now]);
    assert.deepEqual(Object.values(comparison.summary).filter(Boolean), []);
    assert.deepEqual(
      revisions(comparison).filter(({ kind }) => kind !== 'spacing'),
      [],
    );
    assert.equal(/headers and footers were not compared/.test(comparison.new.warnings), [old, now].includes('md'));
    checkComparison(comparison, `${old} and ${now}`);
    checkLaws(comparison);
  });
}

test('pictures, note markers, bullets and table layout are no change, but a word beside them is', async () => {
  const markdown = (fee) =>
    `![Our logo](logo.png)\n\n* Fees[^1] are ${fee}.\n\n| The first party signs here | The second party signs there |\n|--|--|\n\n[^1]: Before tax.\n`;
  const paragraphs = [
    '\x95 Fees are fixed.',
    'The first party signs here',
    'The second party signs there',
    'Before tax.',
  ];
  const pages = await readPdf(pdf([paragraphs.map((words, i) => text(words, 72, 100 + 40 * i))]));

  const same = compare(markdown('fixed'), pages);
  assert.deepEqual(findings(same).edits, []);
  assert.deepEqual(
    same.matches.map((match) => `${match.kind} ${match.old.length}:${match.new.length}`),
    ['unchanged 1:0', 'unchanged 1:1', 'unchanged 1:1', 'unchanged 1:0', 'unchanged 1:1'],
  );
  assert.match(same.new.warnings.join(), /Pictures, objects and the places of note markers/);
  checkLaws(same);

  const changed = compare(pages, markdown('variable'));
  assert.deepEqual(findings(changed).edits, [['fixed', 'variable', 'wording']]);
  checkLaws(changed);
});

test('a warning about the pair is not laid at one version, and a version’s own is, whatever its words', () => {
  const comparison = compare(v1.docx, { ...parse('![Logo](logo.png)\n\n# Terms'), warnings: ['Odd formats.'] });
  assert.equal(comparison.new.warnings.length, 4);
  assert.deepEqual(toHtml(comparison).match(/Revised: [^<]*/g), ['Revised: Odd formats.']);
});
