// Word files read as they do on the page, and their redlines track just that.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, revisions } from 'anchorline';
import { readDocx, redlineDocx } from 'anchorline/docx';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { resolved } from '../office/resolve.mjs';
import { mainXml, run, wordFileOf } from '../support/word-file.mjs';

const INSURE = '1. The party shall insure the premises against fire and flood for the whole term of the lease.';
const REPAIR = '2. The party shall repair the roof and the outer walls at its own cost whenever needed.';
const restyled = (text) => `restyling: ${text} → ${text}`;

/** For each pair: its revisions, the marks that only one side has, and the kinds of change in its redline. */
const PAIRS = {
  exponent: [[restyled('106')], ['superscript'], 'rPrChange'],
  'symbol-font': [['edit: μg → mg'], [], 'del ins'],
  strike: [[restyled('not')], ['strike'], 'rPrChange'],
  'white-text': [[restyled('not')], ['invisible white'], 'rPrChange'],
  'checkbox-bullet': [['restyling: ☐ Agree → ☑ Agree'], [], 'pPrChange'],
  'clauses-change-column': [
    [restyled(INSURE), restyled(REPAIR)],
    ['aside column: Landlord duties', 'aside column: Tenant duties'],
    'del ins',
  ],
  'merged-cell': [[restyled('Ann'), 'edit: 100 → ', 'edit:  → 100'], [], 'del ins'],
  'ruby-reading': [[restyled('市場')], ['aside ruby: いちば', 'aside ruby: しじょう'], 'del ins'],
  'bound-control': [['edit: 100 → 900'], [], 'del ins'],
  'dormant-header': [[restyled('The body is the same.'), 'deletion: Confidential draft → '], [], 'sectPrChange'],
  'toc-page-numbers': [['edit: joint → separate'], [], 'del ins'],
  'renamed-bookmarks': [[], [], ''],
  'inherited-space': [['edit: 30 → 45'], [], 'del ins'],
};

function listed(before, after) {
  const [old, now] = [before, after].map((bytes) => readDocx(bytes));
  const words = (doc, { start, end }) => doc.text.slice(start, end);
  return revisions(compare(old, now)).map((each) => `${each.kind}: ${words(old, each.old)} → ${words(now, each.new)}`);
}

const named = ({ type, value }) => (value ? `${type} ${value}` : type);
const trackedKinds = (bytes) => [...new Set(mainXml(bytes).match(/(?<=<w:)(ins|del|\w+Change)(?= )/g))].join(' ');

/** The resolver leaves restored text under its deleted name. */
function rejected(redline) {
  const file = resolved(redline, 'reject');
  const parts = unzipSync(file.save());
  parts[file.main] = strToU8(strFromU8(parts[file.main]).replaceAll('w:delText', 'w:t'));
  return zipSync(parts);
}

for (const [name, [expected, marks, kinds]] of Object.entries(PAIRS)) {
  test(`${name}: the difference is listed and tracked`, () => {
    const files = ['old', 'new'].map((side) =>
      readFileSync(new URL(`../fixtures/word/${name}/${side}.docx`, import.meta.url)),
    );
    assert.deepEqual(listed(...files), expected);
    const [old, now] = files.map((file) =>
      readDocx(file)
        .marks.filter(({ type }) => type !== 'format')
        .map(named),
    );
    assert.deepEqual(
      [...new Set([...old, ...now])].filter((mark) => old.includes(mark) !== now.includes(mark)),
      marks,
    );

    const { bytes } = redlineDocx(...files);
    assert.equal(trackedKinds(bytes), kinds);
    assert.deepEqual(listed(bytes, files[1]), []);
    assert.equal(readDocx(rejected(bytes)).text, readDocx(files[0]).text);
  });
}

const paragraph = (runs, properties = '') => `<w:p><w:pPr>${properties}</w:pPr>${runs}</w:p>`;
const cell = (inner, properties = '') => `<w:tc><w:tcPr>${properties}</w:tcPr>${inner}</w:tc>`;
const WHITE = '<w:color w:val="FFFFFF"/>';

function marksOf(body) {
  const { text, marks } = readDocx(wordFileOf(body));
  return marks.map((mark) => [text.slice(mark.start, mark.end), named(mark)]);
}

test('formatting is named in plain words, and one mark covers all that shares it', () => {
  const font = '<w:rFonts w:ascii="Arial"/><w:sz w:val="21"/>';
  const first = paragraph(run('Pay ', font) + run('now', `${font}<w:color w:val="c00000"/><w:caps/>`));
  assert.deepEqual(marksOf(first + paragraph(run('Late', font), '<w:jc w:val="center"/><w:ind w:left="720"/>')), [
    ['Pay now\n\nLate', 'format size: 10.5 pt'],
    ['Pay now\n\nLate', 'format font: Arial'],
    ['now', 'format colour: #C00000'],
    ['now', 'format capitals: all'],
    ['Late', 'format alignment: centre'],
    ['Late', 'format indent: left 36 pt'],
  ]);
});

test('white text is invisible only where nothing is behind it', () => {
  assert.deepEqual(marksOf(paragraph(run('Fee', WHITE))), [['Fee', 'invisible white']]);
  const dark = cell(paragraph(run('Fee', WHITE)), '<w:shd w:val="clear" w:fill="000080"/>');
  assert.deepEqual(marksOf(`<w:tbl><w:tr>${dark}</w:tr></w:tbl>`), [
    ['Fee', 'format colour: #FFFFFF'],
    ['Fee', 'format cell shading: #000080'],
  ]);
});

test('hidden text goes on the nearest word', () => {
  const hidden = (text) => run(text, '<w:vanish/>');
  const body = [hidden('Draft'), run('Pay the ') + hidden('ne') + hidden('t ') + run('fee now'), hidden('or never')];
  assert.deepEqual(marksOf(body.map((runs) => paragraph(runs)).join('')), [
    ['Pay', 'aside hidden text: Draft'],
    ['the', 'aside hidden text: net'],
    ['now', 'aside hidden text: or never'],
  ]);
});

test('a skipped or merged column is an empty cell', () => {
  const cells = cell(paragraph(run('a')), '<w:gridSpan w:val="2"/>') + cell(paragraph(run('b')));
  const row = `<w:tr><w:trPr><w:gridBefore w:val="1"/></w:trPr>${cells}</w:tr>`;
  const { text, blocks } = readDocx(wordFileOf(`<w:tbl>${row}</w:tbl>`));
  assert.deepEqual(
    blocks[0].cells.map(({ start, end }) => text.slice(start, end)),
    ['', 'a', '', 'b'],
  );
});

test('what only saving changes is neither listed nor tracked, even beside an edit', () => {
  const spelledOut = '<w:b w:val="0"/><w:noProof/><w:color w:val="auto"/><w:lang w:val="en-GB"/>';
  const saved = paragraph(run('Pay th', spelledOut) + run('e fee.'), '<w:ind w:left="0"/><w:jc w:val="left"/>');
  const before = wordFileOf(paragraph(run('Pay the fee.')) + paragraph(run('It is due in 30 days.')));
  const after = wordFileOf(saved + paragraph(run('It is due in 45 days.')));
  assert.deepEqual(listed(before, after), ['edit: 30 → 45']);
  assert.equal(trackedKinds(redlineDocx(before, after).bytes), 'del ins');
});
