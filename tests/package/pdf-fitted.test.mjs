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
