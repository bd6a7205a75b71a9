// A PDF's headers, footers and page numbers beside another version.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readPdf } from 'anchorline/pdf';
import { against, FEES, grid, LAW, spaced, TERM, word } from '../support/fitting.mjs';
import { lines, pdf, text, under } from '../support/pdf.mjs';

test('a header is compared on every page', async () => {
  const agreed = word([FEES, LAW, TERM], { header: 'Order 4471, draft 2' });
  const pages = (...headers) =>
    [FEES, LAW, TERM].map((words, at) => [headers[at] ? text(headers[at], 72, 40) : [], spaced(words)]);
  const [same, other] = ['Order 4471, draft 2', 'Order 4471, draft 3'];
  assert.deepEqual(await against(agreed, ...pages(same, same, same)), []);
  assert.deepEqual(await against(agreed, ...pages(other, other, other)), ['edit “2” → “3”']);
  assert.deepEqual(await against(agreed, ...pages(same, other, same)), [`insertion “” → “${other}”`]);
  assert.deepEqual(await against(agreed, ...pages()), [`deletion “${same}” → “”`]);
  const final = [text('Final', 72, 40), spaced(FEES)];
  assert.deepEqual(await against(word([FEES], { header: 'Draft' }), final), ['edit “Draft” → “Final”']);
});

test('a figure in a footer is wording unless it counts the pages', async () => {
  const pages = (...footers) => footers.map((own, at) => [spaced([FEES, LAW, TERM][at]), text(own, 72, 760)]);
  const other = async (...footers) => readPdf(pdf(pages(...footers)));
  assert.deepEqual(await against(await other('2024', '2024'), ...pages('2025', '2025')), ['edit “2024” → “2025”']);
  assert.deepEqual(await against(await other('Lot 41', 'Lot 42'), ...pages('Lot 71', 'Lot 72')), ['edit “41” → “71”']);
  const onePage = [spaced(FEES, LAW), text('Page 1 of 1', 72, 760)];
  assert.deepEqual(await against(await other('Page 1 of 2', 'Page 2 of 2'), onePage), []);
  assert.deepEqual(await against(await other('Page 7', 'Page 8'), ...pages('Page 1', 'Page 2')), []);
  assert.deepEqual(await against(await other('1', '1', '2'), ...pages('1', '2', '3')), []);
  for (const [before, after] of [
    ['Page 3', 'Page 4'],
    ['(i)', '(ii)'],
  ]) {
    assert.equal((await against(await other(before, before), ...pages(after, after))).length, 1, before);
  }
  assert.deepEqual(await against(await other('01/2024', '01/2024'), ...pages('01/2025', '01/2025')), [
    'edit “01/2024” → “01/2025”',
  ]);
  const versioned = (own) => [FEES, LAW].map((words) => [spaced(words), text('Version', 72, 760), text(own, 300, 760)]);
  assert.deepEqual(await against(await readPdf(pdf(versioned('1'))), ...versioned('2')), ['edit “1” → “2”']);
});

test('a footer is no finding between a print of two pages and a print of one', async () => {
  const footer = text('Version 7 of the lease', 72, 760);
  const longer = await readPdf(pdf([FEES, LAW].map((words) => [spaced(words), footer])));
  assert.deepEqual(await against(longer, [spaced(FEES, LAW), footer]), []);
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
  for (const [before, after] of [
    [
      [1, 2],
      [2, 1],
    ],
    [
      [2, 3],
      [0, 1],
    ],
  ]) {
    const found = await against(await readPdf(pdf([entries(before), ...parts])), entries(after), ...parts);
    assert.equal(found.length, 2, `${before} → ${after}`);
  }
  assert.deepEqual(await against(await readPdf(pdf([entries([50, 70]), ...parts])), entries([50, 90]), joined), [
    'edit “70” → “90”',
  ]);
});

test('quantities beside the names of later headings are no contents', async () => {
  const order = (servers, routers) => [
    grid([
      ['Item', 'Quantity'],
      ['Server', servers],
      ['Router', routers],
    ]),
    [text('Server', 72, 200, { font: 'Bold' }), text(FEES, 72, 220)],
    [text('Router', 72, 260, { font: 'Bold' }), text(LAW, 72, 280)],
  ];
  assert.deepEqual(await against(await readPdf(pdf([order('1', '1')])), order('1', '500')), ['edit “1” → “500”']);
  assert.equal((await against(await readPdf(pdf([order('1', '2')])), order('2', '1'))).length, 2);
});
