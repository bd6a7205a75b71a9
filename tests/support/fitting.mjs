// Small agreements, and their comparison with pages that a test draws.
import assert from 'node:assert/strict';
import { compare, resolve, revisions } from 'anchorline';
import { readDocx } from 'anchorline/docx';
import { readPdf } from 'anchorline/pdf';
import { checkComparison } from './comparison.mjs';
import { findings, pdf, text } from './pdf.mjs';
import { contractOf } from './word-file.mjs';

export const FEES = 'The Buyer shall pay the fees each month.';
export const LAW = 'This Agreement is governed by English law.';
export const TERM = 'It lasts for three years from signature.';
export const word = (blocks, parts) => readDocx(contractOf(blocks, parts));
export const spaced = (...paragraphs) => paragraphs.map((words, at) => text(words, 72, 150 + 30 * at));

/** The findings, of which there must be as many the other way round. */
export async function against(other, ...pages) {
  const doc = await readPdf(pdf(pages));
  const comparison = compare(other, doc);
  checkComparison(comparison, 'fitted');
  assert.equal(resolve(comparison, [...revisions(comparison).keys()]), comparison.old.text);
  assert.equal(findings(compare(doc, other)).length, findings(comparison).length);
  return findings(comparison);
}

export const grid = (rows, top = 100) =>
  rows.flatMap((row, at) => row.flatMap((cell, column) => (cell ? text(cell, 72 + 150 * column, top + 14 * at) : [])));
