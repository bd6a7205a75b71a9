// A PDF beside a Word file or another PDF: layout is forgiven, and nothing else is.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, resolve, revisions } from 'anchorline';
import { editDocx, readDocx } from 'anchorline/docx';
import { readPdf } from 'anchorline/pdf';
import { checkComparison } from '../support/comparison.mjs';
import { box, findings, lines, pdf, rule, text, under } from '../support/pdf.mjs';
import { clause, contractOf, noteReference, paragraph, run, table } from '../support/word-file.mjs';

const FEES = 'The Buyer shall pay the fees each month.';
const LAW = 'This Agreement is governed by English law.';
const TERM = 'It lasts for three years from signature.';
const word = (blocks, parts) => readDocx(contractOf(blocks, parts));
const spaced = (...paragraphs) => paragraphs.map((words, at) => text(words, 72, 150 + 30 * at));

/** The findings, of which there must be as many the other way round. */
async function against(other, ...pages) {
  const doc = await readPdf(pdf(pages));
  const comparison = compare(other, doc);
  checkComparison(comparison, 'fitted');
  assert.equal(resolve(comparison, [...revisions(comparison).keys()]), comparison.old.text);
  assert.equal(findings(compare(doc, other)).length, findings(comparison).length);
  return findings(comparison);
}

test('the other version says where paragraphs end, and whether a hyphen belongs', async () => {
  const agreed = word(['The parties shall co-operate on the indemnity. Then', 'they shall resign.']);
  const drawn = (last) =>
    lines(['The parties shall co-', 'operate on the indem-', 'nity.', '', `Then they shall ${last}`], 72, 100);
  assert.deepEqual(await against(agreed, drawn('resign.')), []);
  assert.deepEqual(await against(agreed, drawn('re-sign.')), ['edit “resign” → “re-sign”']);
  assert.deepEqual(await against(agreed, drawn('re sign.')), ['edit “resign” → “re sign”']);
  assert.deepEqual(await against(word(['Pay a part now.']), spaced('Pay apart now.')), ['edit “a part” → “apart”']);
});

test('capitals are forgiven only where a style made them', async () => {
  const styled = (format) => word([paragraph(run('Payment terms', format)), FEES]);
  assert.deepEqual(await against(styled('<w:caps/>'), spaced('PAYMENT TERMS', FEES)), []);
  assert.deepEqual(await against(styled(''), spaced('Payment Terms', FEES)), ['edit “terms” → “Terms”']);
});

test('a number that wrapped to the start of a line is no label, and a label that changed is a finding', async () => {
  const agreed = word([clause(run('The fees are those in Schedule 2. They are fixed.')), clause(run(LAW))]);
  const drawn = (label) => [
    [text('1.', 72, 100), text('The fees are those in Schedule', 100, 100)],
    text('2. They are fixed.', 100, 130),
    [text(label, 72, 160), text(LAW, 100, 160)],
  ];
  assert.deepEqual(await against(agreed, drawn('2.')), []);
  assert.deepEqual(await against(agreed, drawn('3.')), ['renumbering “2.” → “3.”']);
});

test('paragraphs that changed places have moved, whatever the order of drawing', async () => {
  const [agreed, drawn] = [word([FEES, LAW, TERM]), spaced(LAW, FEES, TERM)];
  for (const order of [drawn, [drawn[1], drawn[0], drawn[2]]]) assert.notDeepEqual(await against(agreed, order), []);
});

const grid = (rows, top = 100) =>
  rows.flatMap((row, at) => row.flatMap((cell, column) => (cell ? text(cell, 72 + 150 * column, top + 14 * at) : [])));
const HEAD = ['Item', 'Buyer', 'Seller'];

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

test('a header is compared on every page', async () => {
  const agreed = word([FEES, LAW, TERM], { header: 'Order 4471, draft 2' });
  const pages = (...headers) =>
    [FEES, LAW, TERM].map((words, at) => [headers[at] ? text(headers[at], 72, 40) : [], spaced(words)]);
  const [same, other] = ['Order 4471, draft 2', 'Order 4471, draft 3'];
  assert.deepEqual(await against(agreed, ...pages(same, same, same)), []);
  assert.deepEqual(await against(agreed, ...pages(other, other, other)), ['edit “2” → “3”']);
  assert.deepEqual(await against(agreed, ...pages(same, other, same)), [`insertion “” → “${other}”`]);
  assert.deepEqual(await against(agreed, ...pages()), [`deletion “${same}” → “”`]);
  assert.deepEqual(
    await against(word([FEES], { header: 'Draft' }), [text('Final', 72, 40), spaced(FEES)]),
    findings(compare(word([FEES], { header: 'Draft' }), word([FEES], { header: 'Final' }))),
  );
});

test('a note is a note though it is set like the body, but not once it is in the body', async () => {
  const agreed = word([paragraph(run(FEES), noteReference(1)), LAW], { notes: ['Before any tax that is due.'] });
  const call = text('1', 312, 146, { size: 6 });
  assert.deepEqual(
    await against(agreed, [spaced(FEES, LAW), call, text('1 Before any tax that is due.', 72, 700)]),
    [],
  );
  assert.notDeepEqual(await against(agreed, [spaced(FEES, '1 Before any tax that is due.', LAW), call]), []);
});

test('words that are struck, white, covered or raised on one side only are findings', async () => {
  const agreed = (format) => word([paragraph(run('It is '), run('not', format), run(' due.'))]);
  const drawn = text('It is not due.', 72, 100);
  const white = [text('It is ', 72, 100), under('1 g', text('not', 108, 100)), text(' due.', 126, 100)];
  assert.deepEqual(await against(agreed(''), [drawn, rule(108, 126, 97)]), ['restyling “not” → “not”']);
  assert.deepEqual(await against(agreed('<w:strike/>'), [drawn]), ['restyling “not” → “not”']);
  assert.deepEqual(await against(agreed('<w:strike/><w:b/>'), [drawn, rule(108, 126, 97)]), []);
  assert.deepEqual(await against(agreed(''), white), ['restyling “not” → “not”']);
  assert.deepEqual(await against(agreed('<w:color w:val="FFFFFF"/>'), white), []);
  assert.deepEqual(await against(agreed(''), [drawn, box(107, 90, 20, 13, 1)]), ['edit “not” → “”']);

  const power = word([paragraph(run('It holds 10'), run('6', '<w:vertAlign w:val="superscript"/>'))]);
  assert.deepEqual(await against(power, [text('It holds 10', 72, 100), text('6', 138, 96, { size: 6 })]), []);
  assert.deepEqual(await against(power, [text('It holds 106', 72, 100)]), ['restyling “106” → “106”']);
});

test('a leader is a tab, and the figure after it is compared', async () => {
  const agreed = word([paragraph(run('Desks'), '<w:r><w:tab/></w:r>', run('50'))]);
  assert.deepEqual(await against(agreed, spaced('Desks..............50')), []);
  assert.deepEqual(await against(agreed, spaced('Desks______________60')), ['edit “50” → “60”']);
  const other = await readPdf(pdf([spaced('Desks.......50')]));
  assert.deepEqual(await against(other, spaced('Desks..............60')), ['edit “50” → “60”']);
});

test('a glyph that is misnamed for a ligature is warned of, and another letter is an edit', async () => {
  const agreed = word(['The office is fit for use.']);
  const { new: fitted, summary } = compare(agreed, await readPdf(pdf([spaced('The o?ce is fit for use.')])));
  assert.equal(summary.edited, 0);
  assert.match(fitted.warnings.join(), /page 1 .*wrong characters in “o\?ce”/);
  assert.deepEqual(await against(agreed, spaced('The office is at for use.')), ['edit “fit” → “at”']);
});

test('a Doc that is given is left as it is, and one that was stored or compared before serves again', async () => {
  const agreed = word([`${FEES} ${LAW}`]);
  const doc = await readPdf(pdf([spaced(FEES, LAW)]));
  const stored = JSON.stringify(doc);
  const first = compare(agreed, doc);
  assert.equal(JSON.stringify(doc), stored);
  for (const again of [JSON.parse(stored), first.new]) assert.deepEqual(findings(compare(agreed, again)), []);
  assert.deepEqual(findings(compare(word([FEES, LAW]), first.new)), []);
  // What was drawn no longer belongs to a text that was altered.
  const altered = { ...doc, text: doc.text.replace('English', 'Spanish') };
  assert.match(findings(compare(agreed, altered)).join(), /“English” → “Spanish”/);
});

test('a PDF as the revision of a Word file tracks its edits, and none of its layout', async () => {
  const file = contractOf([`${FEES} ${LAW}`], { header: 'Draft 2 of the order' });
  const doc = await readPdf(
    pdf([[text('Draft 3 of the order', 72, 40), spaced(FEES, LAW.replace('English', 'Irish'))]]),
  );
  const { trackedChanges } = readDocx(editDocx(file, doc).bytes);
  assert.deepEqual(trackedChanges.map(({ text }) => text).sort(), ['2', '3', 'English', 'Irish']);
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
});

test('a sign before a paragraph is a bullet like any other, unless it says something', async () => {
  const signed = (sign, words) => word([`${sign} ${words}`]);
  assert.deepEqual(await against(signed('▪', FEES), spaced(`\x95 ${FEES}`)), []);
  assert.deepEqual(await against(signed('-', FEES), spaced(`\x95 ${FEES}`)), []);
  assert.equal((await against(signed('+', '500 EUR'), spaced('- 500 EUR'))).length, 1);
  assert.equal((await against(signed('-', '500 EUR'), spaced('500 EUR'))).length, 1);
  assert.equal((await against(word(['500 EUR']), spaced('- 500 EUR'))).length, 1);
  assert.equal((await against(signed('☒', 'I waive my rights'), spaced('\x95 I waive my rights'))).length, 1);
});

test('figures that changed columns are findings on any page, however many they are', async () => {
  const rows = [HEAD, ['Roof', '900', ''], ['Water', '60', ''], ['Gas', '15', '']];
  const moved = rows.map(([item, ours, theirs], at) => (at > 0 ? [item, theirs, ours] : HEAD));
  assert.equal((await against(word([table(rows)]), grid(moved))).length, 6);
  assert.equal((await against(word([table(rows)]), grid(rows.slice(0, 3), 680), grid(moved.slice(3)))).length, 2);
});

test('the rules of a table say which cell a figure is in, though nothing else does', async () => {
  const rules = [
    ...[66, 216, 366, 516].map((x) => box(x, 90, 0.5, 28)),
    ...[90, 104, 118].map((y) => rule(66, 516, y)),
  ];
  const rows = [
    ['Deposit', '5,000', ''],
    ['', '', 'Paid'],
  ];
  const other = await readPdf(pdf([[rules, grid(rows)]]));
  for (const agreed of [word([table(rows)]), other]) {
    assert.deepEqual(await against(agreed, [rules, grid(rows)]), []);
    assert.notDeepEqual(await against(agreed, [rules, grid([['Deposit', '', '5,000'], rows[1]])]), []);
    assert.notDeepEqual(
      await against(agreed, [
        rules,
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

test('a figure in a footer is wording unless it counts the pages', async () => {
  const pages = (...footers) => footers.map((own, at) => [spaced([FEES, LAW, TERM][at]), text(own, 72, 760)]);
  const other = async (...footers) => readPdf(pdf(pages(...footers)));
  assert.deepEqual(await against(await other('2024', '2024'), ...pages('2025', '2025')), ['edit “2024” → “2025”']);
  assert.deepEqual(await against(await other('Lot 41', 'Lot 42'), ...pages('Lot 71', 'Lot 72')), ['edit “41” → “71”']);
  const onePage = [spaced(FEES, LAW), text('Page 1 of 1', 72, 760)];
  assert.deepEqual(await against(await other('Page 1 of 2', 'Page 2 of 2'), onePage), []);
});

test('between two PDFs the page numbers of the contents are layout, and the prices of a list are not', async () => {
  const entries = (numbers) =>
    lines(
      numbers.map((own, at) => `${['Fees', 'Term'][at]}..........${own}`),
      72,
      100,
    ).map((own, at) => (at ? under('1 0 0 1 0 -20 cm', own) : own));
  const parts = [
    ['Fees', FEES],
    ['Term', TERM],
  ].map((own) => spaced(...own));
  const joined = [...parts[0], text('Term', 72, 300), text(TERM, 72, 330)];
  assert.deepEqual(await against(await readPdf(pdf([entries([2, 3]), ...parts])), entries([2, 2]), joined), []);
  assert.deepEqual(await against(await readPdf(pdf([entries([50, 70]), ...parts])), entries([50, 90]), joined), [
    'edit “70” → “90”',
  ]);
});

test('a date that is a field may change, with a warning, but takes no other words with it', async () => {
  const agreed = word([
    paragraph(run('Dated ('), `<w:fldSimple w:instr="DATE">${run('3 May 2020')}</w:fldSimple>`, run(').')),
  ]);
  const { new: fitted, summary } = compare(agreed, await readPdf(pdf([spaced('Dated (14 June 2026).')])));
  assert.equal(summary.edited, 0);
  assert.match(fitted.warnings.join(), /date .* page 1 .*14 June 2026/);
  assert.match((await against(agreed, spaced('Dated (3 May 2020 or never).'))).join(), /or never/);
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
