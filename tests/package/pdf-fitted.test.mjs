// A PDF beside a Word file or another PDF: layout is forgiven, and nothing else is.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare } from 'anchorline';
import { editDocx, readDocx } from 'anchorline/docx';
import { readPdf } from 'anchorline/pdf';
import { against, FEES, LAW, spaced, TERM, word } from '../support/fitting.mjs';
import { box, findings, lines, pdf, rule, text, under } from '../support/pdf.mjs';
import { clause, contractOf, noteReference, paragraph, run } from '../support/word-file.mjs';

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

test('a sign before a paragraph is a bullet like any other, unless it says something', async () => {
  const signed = (sign, words) => word([`${sign} ${words}`]);
  assert.deepEqual(await against(signed('▪', FEES), spaced(`\x95 ${FEES}`)), []);
  assert.deepEqual(await against(signed('-', FEES), spaced(`\x95 ${FEES}`)), []);
  assert.equal((await against(signed('+', '500 EUR'), spaced('- 500 EUR'))).length, 1);
  assert.equal((await against(signed('-', '500 EUR'), spaced('500 EUR'))).length, 1);
  assert.equal((await against(word(['500 EUR']), spaced('- 500 EUR'))).length, 1);
  assert.equal((await against(signed('☒', 'I waive my rights'), spaced('\x95 I waive my rights'))).length, 1);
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

test('a sign that belongs to a figure is not taken for a bullet that is missing', async () => {
  for (const [drawn, finding] of [
    ['$500', 'edit “” → “$”'],
    ['$ 500', 'edit “” → “$”'],
    ['(500', 'edit “” → “(”'],
    ['~500', 'edit “500” → “~500”'],
  ]) {
    assert.deepEqual(await against(word(['• 500 a day']), spaced(`${drawn} a day`)), [finding]);
  }
});

test('a figure in an equation keeps the order of its digits', async () => {
  const equation = `<m:oMath xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"><m:r><m:t>a/12</m:t></m:r></m:oMath>`;
  const agreed = word([paragraph(run('The fee is '), equation, run(' each month.'))]);
  const drawn = (below) => [
    text('The fee is', 72, 100),
    text('a', 130, 96),
    text(below, 128, 106),
    text('each month.', 146, 100),
  ];
  assert.deepEqual(await against(agreed, drawn('12')), []);
  assert.notDeepEqual(await against(agreed, drawn('21')), []);
});
