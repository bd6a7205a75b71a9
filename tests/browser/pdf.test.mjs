// PDFs that Chromium prints read as the text they were printed from, and readPdf runs in a page under a strict policy.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { parse } from 'anchorline';
import { readPdf } from 'anchorline/pdf';
import { build } from 'esbuild';
import { launch } from '../support/browser.mjs';
import { contractFile } from '../support/contract.mjs';
import { outline } from '../support/pdf.mjs';

const markdown = parse(contractFile('v2.md'));
const contract = markdown.blocks.filter(({ kind }) => kind !== 'markup');
const cellsOf = (doc, block) => block.cells.map(({ start, end }) => doc.text.slice(start, end));

function contractHtml(style = (text) => text) {
  const html = contract.map((block) => {
    if (block.cells) return `<table><tr><td>${cellsOf(markdown, block).join('<td>')}</table>`;
    const text = style(markdown.text.slice(block.start, block.end).replace(/^#+ /, ''));
    return block.kind === 'heading' ? `<h3>${text}</h3>` : `<p>${text}</p>`;
  });
  return html.join('').replaceAll('</table><table>', '');
}

let browser;
let page;
before(async () => {
  browser = await launch();
  page = await browser.newPage();
});
after(() => browser.close());

async function printed(css, html, options) {
  await page.setContent(
    `<!doctype html><style>body { font: 11pt serif } td { padding: 4pt 8pt } ${css}</style>${html}`,
  );
  const margin = { top: '1in', bottom: '1in', left: '1in', right: '1in' };
  return readPdf(await page.pdf({ margin, ...options }));
}

const RUNNING = {
  displayHeaderFooter: true,
  headerTemplate: '<p style="font-size:9pt;margin:0 1in">Draft of 3 May</p>',
  footerTemplate: '<p style="font-size:9pt;margin:0 auto"><span class="pageNumber"></span></p>',
};
const syllables = (text) => text.replace(/(?<=[a-z]{3})(?=(?:ment|tion|ing|er|able)s?\b)/g, '&shy;');

for (const [name, css, options, style] of [
  ['ragged, with running lines', '', RUNNING],
  ['tagged', '', { ...RUNNING, tagged: true }],
  ['justified and hyphenated', 'p { text-align: justify }', RUNNING, syllables],
  ['in two justified columns', 'body { columns: 2 } p { text-align: justify }', RUNNING, syllables],
  [
    'in two columns with hanging labels',
    'body { columns: 2; font-size: 9pt } p { padding-left: 3em; text-indent: -3em }',
    {},
  ],
  ['justified in a typewriter face', 'p { font-family: monospace; text-align: justify }', {}],
  ['in three ragged columns', 'body { columns: 3 }', { ...RUNNING, landscape: true }],
  ['as a book, with indents and no space', 'p { margin: 0; text-indent: 2em; text-align: justify }', {}],
  ['double-spaced', 'p { line-height: 2; margin: 0 }', RUNNING],
]) {
  test(`the contract ${name}`, async () => {
    const doc = await printed(css, contractHtml(style), options);
    const running = options.displayHeaderFooter ? ['running Draft of 3 May'] : [];
    assert.deepEqual(outline(doc), [...outline(markdown, contract), ...running]);
  });
}

for (const tagged of [false, true]) {
  test(`a table with wrapped cells runs over pages under a repeated head${tagged ? ', tagged' : ''}`, async () => {
    const rows = Array.from({ length: 36 }, (_, i) => [
      `Service ${i}${i % 4 ? '' : ' and all of the other work that goes with it'}`,
      `The Supplier reports on it ${'and on its effects '.repeat(i % 7)}in week ${i * 3}.`,
      `$${i * 125}`,
    ]);
    const body = rows.map((row) => `<tr><td>${row.join('<td>')}`).join('');
    const html = `<p>The rates:</p><table><thead><tr><th>Item<th>Duty<th>Fee</thead>${body}</table><p>They are fixed.</p>`;
    const doc = await printed('tr { break-inside: avoid } td:first-child { width: 9em }', html, { tagged });
    assert.deepEqual(outline(doc), [
      'paragraph The rates:',
      ...[['Item', 'Duty', 'Fee'], ...rows].map((row) => `row ${row.join(' | ')}`),
      'paragraph They are fixed.',
    ]);
    assert.match(doc.warnings.join(), /Item Duty Fee/);
  });
}

test('columns between a title and a closing line, with lists, ligatures and emphasis', async () => {
  const long = (word, times) =>
    `The ${word} office files ${'its official findings with the other party and '.repeat(times)}stops.`;
  const html = `<h1>Notice</h1><div style="columns:2"><p>${long('first', 14)}<p>${long('second', 5)}</div><p>In short:
    <ol><li>It is <b>not</b> final<li>It is <i>brief</i></ol><ul><li>One thing<li>Another</ul>`;
  const doc = await printed('ul { list-style: "•  " }', html);
  assert.deepEqual(outline(doc), [
    'heading Notice',
    `paragraph ${long('first', 14)}`,
    `paragraph ${long('second', 5)}`,
    'paragraph In short:',
    'item 1. It is not final',
    'item 2. It is brief',
    'item One thing',
    'item Another',
  ]);
  assert.deepEqual(
    doc.marks.map(({ type, start, end }) => `${type} ${doc.text.slice(start, end)}`),
    ['bold Notice', 'bold not', 'italic brief'],
  );
});

const CHINESE = [
  `${'乙方应当按照本合同的约定提供服务，并且保证服务质量符合国家标准，'.repeat(4)}不得转包。`,
  `${'甲方应当在收到发票之后的三十日内支付全部费用，'.repeat(5)}逾期支付利息。`,
];
for (const [name, css, paragraphs] of [
  ['Chinese', '', CHINESE],
  [
    'Hebrew',
    'body { direction: rtl }',
    [`${'הספק ישלם 250 שקלים (לפי ההסכם) עבור Acme Cloud בכל חודש, '.repeat(5)}ללא איחור.`, 'הלקוח רשאי לבטל.'],
  ],
  [
    'Arabic',
    'body { direction: rtl }',
    [`${'يدفع العميل مبلغ 250 درهم في كل شهر حسب شروط العقد '.repeat(5)}دون تأخير.`, 'ينتهي العقد بعد سنة.'],
  ],
]) {
  test(name, async () => {
    const doc = await printed(css, paragraphs.map((text) => `<p>${text}</p>`).join(''));
    assert.deepEqual(
      outline(doc),
      paragraphs.map((text) => `paragraph ${text}`),
    );
  });
}

// The oldest release that is supported, and the newest.
for (const library of ['pdfjs-dist', 'pdfjs-newest']) {
  test(`in a page, ${library} needs no worker, evaluates nothing, fetches nothing and prints nothing`, async () => {
    const { outputFiles } = await build({
      stdin: { contents: "export * from 'anchorline/pdf'", resolveDir: fileURLToPath(new URL('.', import.meta.url)) },
      bundle: true,
      alias: { 'pdfjs-dist': library },
      globalName: 'anchorline',
      write: false,
      logLevel: 'error',
    });
    const tab = await browser.newPage();
    const noise = [];
    tab.on('console', (message) => noise.push(message.text()));
    tab.on('request', (request) => noise.push(request.url()));
    const policy = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'";
    await tab.setContent(`<meta http-equiv="Content-Security-Policy" content="${policy}">`);
    await tab.addScriptTag({ content: outputFiles[0].text });
    const bytes = contractFile('v2.pdf');
    const doc = await tab.evaluate((list) => anchorline.readPdf(new Uint8Array(list)), [...bytes]);
    assert.deepEqual(doc, await readPdf(bytes));
    assert.deepEqual(noise, []);
  });
}
