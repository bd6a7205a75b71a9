// Real Word files read as LibreOffice reads them, word for word and label for label, apart from its known gaps.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, diff } from 'anchorline';
import { readDocx } from 'anchorline/docx';
import { checkComparison } from '../support/comparison.mjs';
import { needsShared, shared } from '../support/shared.mjs';

const NOTHING = /^$/;
const leftOut = (count) => [new RegExp(`^\\S+( \\S+){${count - 1}}$`), NOTHING];
const NOTE_NUMBER = [/^[1i]\p{L}+$/u, /^\p{L}+$/u];
/** We leave out the page numbers of a table of contents. */
const pageNumbers = (count) => Array(count).fill([/^\d$/, NOTHING]);
/** Each place where the two differ, in order, as patterns for LibreOffice's words and for ours. */
const GAPS = {
  // Besides the listed gaps, its text export has no equations and no floating text boxes.
  complicated: [
    NOTE_NUMBER,
    [/^\S+( \S+){11}\.$/, /^\w+\.$/],
    leftOut(3),
    NOTE_NUMBER,
    [/, 2026$/, /, 2015$/],
    [NOTHING, /\^n=∑/],
    ...pageNumbers(4),
    [NOTHING, /text box/],
  ],
  'contract-excerpt':
    '1.1.1 1.1.2 1.1.3 2.1.1 2.1.2 2.1.3 2.1.4 2.1.5 2.3.1 2.3.2 2.4.1 2.4.2 2.7.1 2.7.2 2.7.3 2.7.4 2.7.5'
      .split(' ')
      .map((label) => [NOTHING, new RegExp(`^${label}$`)]),
  'hidden-run': [leftOut(19)],
  'list-legal-headings': [[/^I\.01$/, /^1\.01$/]],
  'saved-by-libreoffice': pageNumbers(11),
  'services-agreement': pageNumbers(11),
  'table-of-contents': pageNumbers(3),
  'special-characters': [[/\/26$/, /\/2016$/]],
  'tracked-field': [leftOut(1)],
  'tracked-footnote': [leftOut(2)],
  'tracked-move': [leftOut(5)],
  'tracked-paragraph-mark': [[/^\w+\. \w+$/, /^\w+\.\w+$/]],
  'tracked-row': [leftOut(1)],
};

/** Past these numbers LibreOffice's formats are not Word's. */
const TRUSTED = { 'format-cardinal-text': 1000, 'format-ordinal-text': 1000, 'format-enclosed-circle': 20 };

/** A word to a line, and each stretch where the lines differ. */
function differences(theirs, ours) {
  const [a, b] = [theirs, ours].map((text) => `${text.match(/\S+/g)?.join('\n') ?? ''}\n`);
  const words = (text, start, end) => text.slice(start, end).trim().replaceAll('\n', ' ');
  return diff(a, b, { unit: 'line' }).changes.map((change) => [
    words(a, change.oldStart, change.oldEnd),
    words(b, change.newStart, change.newEnd),
  ]);
}

test('every single file agrees with the text beside it', needsShared, async (t) => {
  const files = readdirSync(shared('documents/singles')).filter((name) => name.endsWith('.docx'));
  assert.ok(files.length > Object.keys(GAPS).length);
  for (const name of files.map((file) => file.replace('.docx', ''))) {
    await t.test(name, () => {
      const doc = readDocx(readFileSync(shared(`documents/singles/${name}.docx`)));
      checkComparison(compare(doc, doc), name);
      const body = doc.blocks.filter(({ kind }) => kind !== 'note' && kind !== 'running');
      const trusted = (text) => text.split('|').slice(0, TRUSTED[name]).join('|');
      const found = differences(
        trusted(readFileSync(shared(`documents/singles/${name}.txt`), 'utf8')),
        trusted(doc.text.slice(0, body.at(-1)?.end).replaceAll('\ufffc', '')),
      );
      const gaps = GAPS[name] ?? [];
      const isGap = (sides, index) => gaps[index]?.every((pattern, side) => pattern.test(sides[side]));
      assert.ok(found.length === gaps.length && found.every(isGap), JSON.stringify(found.slice(0, 20)));
    });
  }
});
