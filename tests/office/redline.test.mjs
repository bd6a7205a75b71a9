// Redlines of real files, judged by programs and code that the writer shares nothing with.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { redlineDocx } from 'anchorline/docx';
import { needsShared } from '../support/shared.mjs';
import { contracts, crossed, mutated, pairs } from './cases.mjs';
import { faultsIn } from './checks.mjs';
import { needsToolFor } from './needs.mjs';
import { WordFile } from './package.mjs';
import { countMoves } from './rules.mjs';

/** Enough to meet each kind of edit several times in a few seconds. Set OFFICE_SEEDS for a longer search. */
const SEEDS = Number(process.env.OFFICE_SEEDS ?? 40);

const CLAIMS = {
  libreoffice: 'LibreOffice reads it accepted as the new file and rejected as the old',
  validator: 'the Open XML validator finds no error that the inputs lack',
  pandoc: 'pandoc reads it accepted as the new file and rejected as the old',
  xml: 'accepted and rejected in the XML, it has their white space, pictures and formatting too',
  rules: 'it keeps the rules that the validator does not check',
  parts: 'untouched parts are the same byte for byte',
};

/** Where LibreOffice 7.4 misreads a redline whose XML is right. The `xml` check still holds these to account. */
const MISREAD = [
  // It tracks nothing in a shape that is part of a group.
  /^text-box-in-cell(\.reversed)? \[libreoffice] reject: line \d+ is\s+"Textbox3/,
  // It loses a paragraph that holds only a tracked equation, and the mark before it.
  /^math\.reversed \[libreoffice] reject: line \d+ is\s+"Test is nice Provides/,
  // An empty last paragraph takes the number of the items that were taken out before it.
  /^list-other-definitions(\.reversed)? \[libreoffice] reject: line \d+ is\s+"4\./,
];

const redlined = (cases) =>
  cases.map(({ before, after, name }) => {
    const { bytes, warnings } = redlineDocx(before, after);
    return { name, before, after, redline: bytes, warnings };
  });

function judge(title, makeCases, checks) {
  let cases;
  for (const check of checks) {
    test(`${title}: ${CLAIMS[check]}`, { ...needsToolFor(check), ...needsShared }, async () => {
      cases ??= redlined(makeCases());
      assert.notEqual(cases.length, 0);
      const faults = (await faultsIn(cases, check)).filter((fault) => !MISREAD.some((known) => known.test(fault)));
      assert.equal(faults.length, 0, faults.join('\n'));
    });
  }
}

describe('a redline', { concurrency: true }, () => {
  judge('of each pair and the contract, both ways round', () => [...contracts(), ...pairs()], Object.keys(CLAIMS));
  judge('of unrelated files', () => crossed(SEEDS), ['xml', 'rules', 'parts']);
  judge('of seeded edits', () => mutated(SEEDS), ['xml', 'rules', 'parts']);

  test("of the contract has its three moves as Word's own", needsShared, () => {
    for (const { name, redline } of redlined(contracts())) assert.equal(countMoves(new WordFile(redline)), 3, name);
  });
});
