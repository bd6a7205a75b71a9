// readPdf on pages drawn for the purpose: layout, what it warns of, and what it refuses.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { AnchorlineError } from 'anchorline';
import { readPdf } from 'anchorline/pdf';
import { lines, outline, PICTURE, pdf, text } from '../support/pdf.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));
const contractPath = join(root, 'tests/fixtures/contract/v1.pdf');
const contract = readFileSync(contractPath);
const read = (...pages) => readPdf(pdf(pages));
const refusal = (code, message) => (error) =>
  error instanceof AnchorlineError && error.code === code && message.test(error.message);

const OPENING = ['The Supplier shall keep the records for as long', 'as the law requires and shall hand them over to'];
const CLOSING = ['the Customer on request.'];
const SENTENCE = [...OPENING, ...CLOSING].join(' ');

test('a paragraph runs over a page break, past the running lines', async () => {
  const running = (page) => [text('Draft of 3 May', 72, 40), text(`- ${page + 6} -`, 290, 760)];
  const doc = await read([running(1), lines(OPENING, 72, 700)], [lines(CLOSING, 72, 90), running(2)]);
  assert.deepEqual(outline(doc), [`paragraph ${SENTENCE}`, 'running Draft of 3 May', 'running - 7 -']);
  assert.deepEqual(doc.warnings, []);
});

test('body text that recurs at the top or the foot of pages stays', async () => {
  const page = (number, sum) => [
    text(`Schedule ${number}`, 72, 80, { size: 14 }),
    text(`Goods of kind ${'ABC'[number - 1]} are listed here.`, 72, 120),
    text(`Total: ${sum}`, 72, 715),
  ];
  const doc = await read(page(1, 500), page(2, 900), page(3, 120));
  assert.equal(doc.blocks.length, 9);
  assert.deepEqual(doc.warnings, []);

  const repeated = (word) => lines(['Intentionally omitted.', `See the ${word} annex.`], 72, 84);
  assert.equal((await read(repeated('first'), repeated('second'))).text.match(/omitted/g).length, 2);
  const forms = [...'ABCABCABC'].map((kind) => [text(`Form ${kind}`, 72, 70), text(`Goods of kind ${kind}.`, 72, 300)]);
  assert.equal((await read(...forms)).blocks.length, 18);
  const same = [text('Sign here.', 72, 60)];
  assert.equal((await read(same, same)).text.match(/Sign here/g).length, 2);
});

test('a hyphen at the end of a line goes only if it broke a word', async () => {
  const wrapped = [
    'A sub-contractor gives an indemnity for the indem-',
    'nity of any other and for the acts of his own sub-',
    'contractor, under a licence that is wholly a non-',
    'exclusive one, as to each of the parties and pre-',
    'and post-closing matters, and all of the miscella-',
    'neous costs in the years from January of the 2019-',
    '2021 period.',
  ];
  const doc = await read(lines(wrapped, 72, 100));
  assert.equal(
    doc.text,
    'A sub-contractor gives an indemnity for the indemnity of any other and for the acts of his own sub-contractor, ' +
      'under a licence that is wholly a non-exclusive one, as to each of the parties and pre- and post-closing ' +
      'matters, and all of the miscellaneous costs in the years from January of the 2019-2021 period.',
  );
  assert.match(doc.warnings.join(), /guessed for “non-exclusive”, “miscellaneous”/);
});

test('headings by size and weight, hanging labels, and a reference that wrapped', async () => {
  const doc = await read([
    text('Terms', 72, 100, { size: 16 }),
    [text('1', 72, 130, { font: 'Bold' }), text('Records', 108, 130, { font: 'Bold' })],
    [
      text('1.1', 72, 142),
      lines([...OPENING, 'the Customer, as it is required to do by Section', '4.2 Retention.'], 108, 142),
    ],
    [text('(a)', 108, 190), text('Copies are free.', 144, 190)],
  ]);
  assert.deepEqual(outline(doc), [
    'heading Terms',
    'heading 1 Records',
    `item 1.1 ${OPENING.join(' ')} the Customer, as it is required to do by Section 4.2 Retention.`,
    'item (a) Copies are free.',
  ]);
  assert.deepEqual(
    doc.blocks.slice(0, 2).map(({ level }) => level),
    [0, 1],
  );
});

test('a footnote follows the body, and does not interrupt it', async () => {
  const note = [text('1', 72, 707, { size: 5 }), text('Six years at present.', 78, 710, { size: 8 })];
  const doc = await read([lines(OPENING, 72, 670), text('1', 354, 666, { size: 6 }), note], lines(CLOSING, 72, 90));
  assert.deepEqual(outline(doc), [
    `paragraph ${SENTENCE.replace('long', 'long\ufffc')}`,
    'note 1 Six years at present.',
  ]);
  assert.deepEqual(doc.marks, [{ start: 47, end: 48, type: 'object', value: 'footnote' }]);
});

test('the order of drawing does not matter', async () => {
  assert.equal((await read(lines([...OPENING, ...CLOSING], 72, 100).reverse())).text, SENTENCE);
  const late = [
    text('The fee is', 72, 100),
    text('a month.', 168, 100),
    text('It is fixed.', 72, 130),
    text('$875', 138, 100),
  ];
  assert.equal((await read(late)).text, 'The fee is $875 a month.\n\nIt is fixed.');

  const left = ['The Supplier shall keep all', 'of the records for as long', 'as the law requires and it'];
  const right = ['shall hand each of them to', 'the Customer whenever it is', 'asked to do so in writing.'];
  const across = left.map((words, i) => [text(words, 72, 100 + 12 * i), text(right[i], 320, 100 + 12 * i)]);
  assert.equal((await read(across)).text, [...left, ...right].join(' '));
});

test('turned pages, a watermark and overprinted text', async () => {
  const turned = [...OPENING, ...CLOSING].map((words, i) => text(words, 100 + 12 * i, 700, { angle: 90 }));
  assert.equal((await read({ draw: turned, keys: '/Rotate 90' })).text, SENTENCE);

  const mark = text('DRAFT', 200, 500, { size: 60, angle: 45 });
  const doc = await read([mark, lines(OPENING, 72, 700)], [mark, lines(CLOSING, 72, 90), lines(CLOSING, 72.3, 90)]);
  assert.equal(doc.text, SENTENCE);
  assert.match(doc.warnings.join(), /“DRAFT”/);
});

test('a font that names a standard character map', async () => {
  const units = Buffer.from('合同', 'utf16le').swap16().toString('latin1');
  assert.equal((await read([text(units, 72, 100, { font: 'Han' })])).text, '合同');
});

test('what is not compared is named', async () => {
  const annotation = (keys) => ({
    draw: [text(`See ${keys.length}.`, 72, 300)],
    keys: `/Annots [<< /Rect [9 9 99 99] ${keys} >>]`,
  });
  const { warnings } = await read(
    annotation('/Subtype /Text /Contents (No.)'),
    [PICTURE],
    annotation('/Subtype /Widget /FT /Tx /T (fee) /V (875)'),
    [text('Half of it', 72, 300), '/Missing Do'],
    [PICTURE, text('A plan of the site.', 72, 700)],
  );
  assert.deepEqual(warnings, [
    'There is no text on page 2 of the PDF. What is scanned or drawn there is not compared.',
    'The PDF is damaged on page 4, so text may be missing there.',
    'Pictures on page 5, and any text in them, are not compared.',
    'Comments and other annotations on page 1 are not compared.',
    'Form fields on page 3, and what was entered in them, are not compared.',
  ]);
});

test('each refusal says why, and the next call works', async () => {
  const key = `<${'ab'.repeat(32)}>`;
  const trailer = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >> /ID [<00> <00>]`;
  for (const [bytes, code, message] of [
    [pdf([[PICTURE], [PICTURE]]), 'unsupported-format', /no text.*scan/],
    [pdf([lines(CLOSING, 72, 90)], { trailer }), 'unsupported-format', /password/],
    [Buffer.from('Dear Sir'), 'unsupported-format', /not a PDF/],
    [new Uint8Array(), 'unsupported-format', /empty/],
    [contract.subarray(0, contract.length - 200), 'corrupt-document', /cut off/],
    [Buffer.from('%PDF-1.4\n%%EOF'), 'corrupt-document', /damaged/],
    [new Uint8Array(210_000_000), 'too-large', /limit/],
    ['v1.pdf', 'invalid-argument', /Uint8Array/],
  ]) {
    await assert.rejects(readPdf(bytes), refusal(code, message), `${code} ${message}`);
  }
  assert.equal((await read(lines(CLOSING, 72, 90))).text, CLOSING[0]);
});

test('flipped bytes give a document or a coded error', async () => {
  const whole = pdf([lines(OPENING, 72, 700), lines(CLOSING, 72, 90)]);
  for (let seed = 1; seed <= 40; seed++) {
    const bytes = whole.slice();
    for (let i = 1; i <= 4; i++) bytes[(seed * 7919 + i * 104729) % bytes.length] ^= seed * i;
    const result = await readPdf(bytes).catch((error) => error);
    assert.ok(result.format === 'pdf' || result instanceof AnchorlineError, `seed ${seed}: ${result.stack}`);
  }
});

test('the caller’s bytes are neither taken nor needed once the call returns', async () => {
  const bytes = pdf([lines(CLOSING, 72, 90)]);
  const { length } = bytes;
  const reading = readPdf(bytes);
  bytes.fill(0);
  assert.equal((await reading).text, CLOSING[0]);
  assert.equal(bytes.length, length);
});

function run(cwd) {
  const script = `require('anchorline/pdf').readPdf(require('fs').readFileSync(process.argv[1]))
    .then((doc) => console.log(doc.format, globalThis.pdfjsWorker), (error) => console.log(error.code, error.message))`;
  const { stdout, stderr, error } = spawnSync(process.execPath, ['-e', script, contractPath], {
    cwd,
    encoding: 'utf8',
    timeout: 60_000,
  });
  assert.ifError(error);
  return stdout + stderr;
}

test('by require it works alone, prints nothing and lets the process end', () => {
  assert.equal(run(root), 'pdf undefined\n');
});

/** A folder with the package and nothing else. */
function installed(t) {
  const folder = mkdtempSync(join(tmpdir(), 'anchorline-'));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const name of ['dist', 'package.json']) cpSync(join(root, name), join(folder, name), { recursive: true });
  return folder;
}

test('without pdfjs-dist, the error says what to install', (t) => {
  assert.match(run(installed(t)), /^unsupported-format .*npm install pdfjs-dist/);
});

test('the newest pdfjs-dist works or, on a Node too old for it, is named as the cause, and the process ends', (t) => {
  const folder = installed(t);
  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(join(root, 'node_modules/pdfjs-newest'), join(folder, 'node_modules/pdfjs-dist'), 'junction');
  const isOld = Number.parseInt(process.versions.node, 10) < 22;
  assert.match(run(folder), isOld ? /^unsupported-format .*too new.*Node 22/ : /^pdf undefined\n$/);
});

test('it reads where a stream cannot be iterated, as in Safari', async (t) => {
  const iterator = Object.getOwnPropertyDescriptor(ReadableStream.prototype, Symbol.asyncIterator);
  t.after(() => Object.defineProperty(ReadableStream.prototype, Symbol.asyncIterator, iterator));
  delete ReadableStream.prototype[Symbol.asyncIterator];
  const doc = await read([PICTURE, lines(CLOSING, 72, 700)]);
  assert.deepEqual([doc.text, doc.warnings.length], [CLOSING[0], 1]);
});

test('progress is told page by page, and `map` may call it', async () => {
  const [bytes, told] = [pdf([lines(OPENING, 72, 700), lines(CLOSING, 72, 90)]), []];
  await readPdf(bytes, { onProgress: (...counts) => told.push(counts.join('/')) });
  assert.deepEqual(told, ['1/2', '2/2']);
  assert.equal((await Promise.all([bytes].map(readPdf)))[0].text, SENTENCE);
  await assert.rejects(readPdf(bytes, { onProgress: 1 }), refusal('invalid-argument', /onProgress/));
});
