// Turns cases and checks into tests.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { needsShared } from '../support/shared.mjs';
import { faultsIn } from './checks.mjs';
import { isMisread } from './misread.mjs';
import { needsToolFor } from './needs.mjs';

/** Set OFFICE_SEEDS for a longer search, in which the programs too read every case. */
export const SEEDS = process.env.OFFICE_SEEDS && Number(process.env.OFFICE_SEEDS);
export const PROGRAMS = ['libreoffice', 'libreoffice-new', 'validator', 'pandoc'];

const CLAIMS = {
  libreoffice: 'LibreOffice reads it rightly, accepted and rejected',
  'libreoffice-new': 'so does LibreOffice 24.8.2 or later',
  validator: 'the Open XML validator finds no error that the inputs lack',
  pandoc: 'pandoc reads it rightly, accepted and rejected',
  xml: 'accepted and rejected in the XML, it has the right white space, pictures and formatting too',
  rules: 'it keeps the rules that the validator does not check',
  parts: 'untouched parts are the same byte for byte',
  zip: 'stored entries have their sizes and CRC in the local header',
  authors: 'tracked changes keep their authors and dates',
  comments: 'each comment is there once, in its place',
};

/** Makes the cases when a test first asks for them. */
export function lazy(make) {
  let cases;
  return () => {
    cases ??= make();
    return cases;
  };
}

/** `known` are faults that are excused one by one. Seeded cases are excused by the kinds in misread.mjs. */
export function judge(title, cases, checks, known = []) {
  for (const check of checks) {
    test(`${title}: ${CLAIMS[check]}`, { ...needsToolFor(check), ...needsShared }, async () => {
      const judged = cases().filter((each) => each.error || !(each.isSeeded && isMisread(each, check)));
      assert.notEqual(judged.length, 0);
      const faults = (await faultsIn(judged, check)).filter((fault) => !known.some((each) => each.test(fault)));
      assert.equal(faults.length, 0, faults.join('\n'));
    });
  }
}
