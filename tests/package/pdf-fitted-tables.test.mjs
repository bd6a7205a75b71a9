// A PDF's tables beside another version: each value must stay in its row and its column.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare } from 'anchorline';
import { readPdf } from 'anchorline/pdf';
import { against, FEES, grid, LAW, spaced, TERM, word } from '../support/fitting.mjs';
import { box, findings, lines, pdf, rule, text, under } from '../support/pdf.mjs';
import { clause, run, table } from '../support/word-file.mjs';

const HEAD = ['Item', 'Buyer', 'Seller'];
/** Around a `grid` of two rows and three columns. */
const RULES = [...[66, 216, 366, 516].map((x) => box(x, 90, 0.5, 28)), ...[90, 104, 118].map((y) => rule(66, 516, y))];

test('a figure in another column or row is a finding', async () => {
  const rows = [HEAD, ['Roof', '900', ''], ['Water', '', '60'], ['Gas', '15', '20']];
  const agreed = word([table(rows)]);
  assert.deepEqual(await against(agreed, grid(rows)), []);
  for (const [at, ...changed] of [
    [1, ['Roof', '', '900']],
    [2, ['Water', '60', '']],
    [3, ['Gas', '20', '15']],
    [1, ['Roof', '900', '60'], ['Water', '', '']],
    [1, ['Roof', '15', ''], rows[2], ['Gas', '900', '20']],
  ]) {
    const other = rows.toSpliced(at, changed.length, ...changed);
    assert.deepEqual(await against(agreed, grid(other)), findings(compare(agreed, word([table(other)]))));
  }
});

test('a row that breaks over a page is one row, under a repeated head', async () => {
  const rows = table([HEAD, ['Roof', 'Pays half. Then more.', 'Pays none. Then all.']]);
  const agreed = word([rows.replace('<w:tr>', '<w:tr><w:trPr><w:tblHeader/></w:trPr>')]);
  const pages = (last) => [
    grid([HEAD, ['Roof', 'Pays half.', 'Pays none.']], 700),
    grid([HEAD, ['', 'Then more.', last]]),
  ];
  assert.deepEqual(await against(agreed, ...pages('Then all.')), []);
  assert.deepEqual(await against(agreed, ...pages('Then half.')), ['edit “all” → “half”']);
  // Word would not have repeated this one.
  assert.match((await against(word([rows]), ...pages('Then all.'))).join(), /Item Buyer Seller/);
});

test('a clause that goes over to the other party’s column is a finding, though the words keep their order', async () => {
  const [ours, theirs] = [
    ['Deliver.', 'Install.', 'Train.', 'Repair.', 'Insure.'],
    ['Pay.', 'Give access.', 'Test.', 'Report.'],
  ];
  const cell = (clauses) => `<w:tc>${clauses.map((own) => clause(run(own))).join('')}</w:tc>`;
  const agreed = word([`<w:tbl><w:tr>${cell(ours)}${cell(theirs)}</w:tr></w:tbl>`]);
  const drawn = (left) =>
    [...ours, ...theirs].map((own, at) =>
      text(`${at + 1}. ${own}`, at < left ? 72 : 320, 100 + 20 * (at < left ? at : at - left)),
    );
  assert.deepEqual(await against(agreed, drawn(5)), []);
  assert.deepEqual(await against(agreed, drawn(4)), ['restyling “Insure.” → “Insure.”']);
  const moved = (...clauses) => clauses.map((own) => `restyling “${own}” → “${own}”`);
  assert.deepEqual(await against(agreed, drawn(3)), moved('Repair.', 'Insure.'));
  assert.deepEqual(await against(agreed, drawn(7)), moved('Pay.', 'Give access.'));
});

test('figures that changed columns are findings on any page, however many they are', async () => {
  const rows = [HEAD, ['Roof', '900', ''], ['Water', '60', ''], ['Gas', '15', '']];
  const moved = rows.map(([item, ours, theirs], at) => (at > 0 ? [item, theirs, ours] : HEAD));
  assert.equal((await against(word([table(rows)]), grid(moved))).length, 6);
  assert.equal((await against(word([table(rows)]), grid(rows.slice(0, 3), 680), grid(moved.slice(3)))).length, 2);
});

test('the rules of a table say which cell a figure is in, though nothing else does', async () => {
  const rows = [
    ['Deposit', '5,000', ''],
    ['', '', 'Paid'],
  ];
  const other = await readPdf(pdf([[RULES, grid(rows)]]));
  for (const agreed of [word([table(rows)]), other]) {
    assert.deepEqual(await against(agreed, [RULES, grid(rows)]), []);
    assert.notDeepEqual(await against(agreed, [RULES, grid([['Deposit', '', '5,000'], rows[1]])]), []);
    assert.notDeepEqual(
      await against(agreed, [
        RULES,
        grid([
          ['Deposit', '', ''],
          ['', '5,000', 'Paid'],
        ]),
      ]),
      [],
    );
  }
});

test('a new row at the top of a page is no repeated head, and new numbers count no lines', async () => {
  const rows = [HEAD, ['Roof', '900', '5'], ['Gas', '15', '20']];
  const found = await against(word([table(rows)]), grid(rows.slice(0, 2), 700), grid(rows.slice(1)));
  assert.deepEqual(found, ['insertion “” → “Roof 900 5”']);
  const prose = ['The Supplier shall keep the records for as', 'long as the law requires and shall hand them', 'over.'];
  const numbered = prose.map((own, at) => [text(`${at + 1}`, 40, 100 + 12 * at), text(own, 72, 100 + 12 * at)]);
  assert.notDeepEqual(await against(word([prose.join(' ')]), numbered), []);
});

test('a new row of a shaded table is no chart’s label, and a word that was broken is named', async () => {
  const rows = [HEAD, ['Roof', '900', '5']];
  const picture = '<w:p><w:r><w:drawing/></w:r></w:p>';
  const shading = [66, 216, 366].map((x) => box(x, 90, 150, 14, 0.8));
  assert.deepEqual(await against(word([picture, table(rows)]), [shading, grid([...rows, ['Exit', '25', '1']])]), [
    'insertion “” → “Exit 25 1”',
  ]);
  const { new: fitted } = compare(
    word(['They shall resign.']),
    await readPdf(pdf([lines(['They shall re-', 'sign.'], 72, 100)])),
  );
  assert.match(fitted.warnings.join(), /hyphen .* page 1 .*“re- sign\.”/);
});

test('where no Word file says which rows repeat, a warning quotes those that were read once', async () => {
  const [roof, gas, water] = [
    ['Roof', '900', '5'],
    ['Gas', '15', '20'],
    ['Water', '60', '7'],
  ];
  const print = (...rows) => readPdf(pdf([grid([HEAD, roof, gas], 700), grid([HEAD, ...rows])]));
  const { warnings } = compare(await print(water), await print(roof, water)).new;
  assert.match(warnings.join(), /head is repeated on page 2, and was read once: “Item Buyer Seller Roof 900 5”/);
});

test('pages that hold only the rest of an indented table have no wider margin', async () => {
  const rows = [...'abcdefghijklmnop'].map((letter, at) => [`Item${letter}`, `${100 + at}`, `${500 + at}`]);
  const part = (from, y) => grid(rows.slice(from, from + 4), y).map((own) => under('1 0 0 1 128 0 cm', own));
  const agreed = word([FEES, table(rows.slice(0, 8)), LAW, table(rows.slice(8)), TERM]);
  const pages = [[spaced(FEES), part(0, 700)], part(4, 100), [spaced(LAW), part(8, 700)], part(12, 100), spaced(TERM)];
  assert.deepEqual(await against(agreed, ...pages), []);
});

test('a table whose columns run from right to left is printed so', async () => {
  const rows = [HEAD, ['Roof', '900', '5']];
  const reversed = table(rows).replace('<w:tbl>', '<w:tbl><w:tblPr><w:bidiVisual/></w:tblPr>');
  const drawn = rows.map((row, at) => row.map((own, cell) => text(own, 372 - 150 * cell, 100 + 14 * at)));
  assert.deepEqual(await against(word([reversed]), [RULES, drawn]), []);
  assert.deepEqual(await against(word([reversed]), drawn), []);
  assert.notDeepEqual(await against(word([reversed]), [RULES, grid(rows)]), []);
  assert.notDeepEqual(await against(word([table(rows)]), [RULES, drawn]), []);
});

test('a line to sign on does not end its row', async () => {
  const rules = [...[66, 216, 366].map((x) => box(x, 90, 0.5, 60)), ...[90, 150].map((y) => rule(66, 366, y))];
  const signed = [text('Signed by', 72, 102), rule(69, 213, 120), text('the Buyer', 72, 134), text('Date', 222, 102)];
  assert.deepEqual(await against(word([table([['Signed by the Buyer', 'Date']])]), [rules, signed]), []);
});
