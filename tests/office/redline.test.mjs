// Redlines of real files, judged by programs and code that the writer shares nothing with.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { redlineDocx } from 'anchorline/docx';
import { unzipSync } from 'fflate';
import { needsShared } from '../support/shared.mjs';
import { columns, contracts, crossed, mutated, pairs } from './cases.mjs';
import { judge, lazy, PROGRAMS, SEEDS } from './judge.mjs';
import { WordFile } from './package.mjs';
import { countMoves } from './rules.mjs';

/** Where LibreOffice misreads a redline whose XML is right. The `xml` check still holds these to account. */
const MISREAD = [
  // It tracks nothing in a shape that is part of a group.
  /^text-box-in-cell(\.reversed)? \[libreoffice(-new)?] reject: line \d+ is\s+"Textbox3/,
  // It loses a paragraph that holds only a tracked equation, and the mark before it.
  /^math\.reversed \[libreoffice] reject: line \d+ is\s+"Test is nice Provides/,
  // An empty last paragraph takes the number of the items that were taken out before it.
  /^list-other-definitions(\.reversed)? \[libreoffice(-new)?] reject: line \d+ is\s+"4\./,
];

const redlined = (cases) => cases.map((each) => ({ ...each, redline: redlineDocx(each.before, each.after).bytes }));
const OWN = ['xml', 'rules', 'parts', 'zip'];

describe('a redline', { concurrency: true }, () => {
  const real = lazy(() => redlined([...contracts(), ...pairs()]));
  const oneWay = () => real().filter(({ name }) => SEEDS || !/^large-|\.reversed$/.test(name));
  judge(
    'of each pair and the contract, both ways round',
    real,
    [...OWN, 'libreoffice', 'validator', 'pandoc'],
    MISREAD,
  );
  judge('of each pair and the contract', oneWay, ['libreoffice-new'], MISREAD);
  judge(
    'of a column',
    lazy(() => redlined(columns())),
    [...OWN, 'validator'],
  );
  // Forty are enough to meet each kind of edit several times in a few seconds.
  judge(
    'of unrelated files',
    lazy(() => redlined(crossed(SEEDS || 40))),
    OWN,
  );
  judge(
    'of seeded edits',
    lazy(() => redlined(mutated(SEEDS || 40))),
    [...OWN, ...(SEEDS ? PROGRAMS : [])],
  );

  test('with a picture has a stored entry for `zip` to check', needsShared, () => {
    const stored = [];
    const filter = ({ name, compression }) => void (compression === 0 && stored.push(name));
    for (const { redline } of oneWay()) unzipSync(redline, { filter });
    assert.ok(stored.some((name) => name.includes('media/')));
  });

  test("of the contract has its three moves as Word's own", needsShared, () => {
    for (const { name, redline } of redlined(contracts())) assert.equal(countMoves(new WordFile(redline)), 3, name);
  });
});
