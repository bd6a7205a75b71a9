// What is on the page, and not only in its text: rules, covers, colours, accents, margins and watermarks.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare } from 'anchorline';
import { readDocx } from 'anchorline/docx';
import { readPdf } from 'anchorline/pdf';
import { box, findings, lines, outline, PICTURE, pdf, rule, text, under } from '../support/pdf.mjs';

const read = (...pages) => readPdf(pdf(pages));
const marked = (doc) =>
  doc.marks.map(({ type, value, start, end }) => [value ?? type, doc.text.slice(start, end)].join(' '));

async function pair(name) {
  const folder = new URL(`../fixtures/pdf/${name}/`, import.meta.url);
  const files = readdirSync(folder).sort().reverse();
  const docs = files.map((file) => (file.endsWith('.pdf') ? readPdf : readDocx)(readFileSync(new URL(file, folder))));
  return Promise.all(docs);
}

for (const [name, expected, warning] of [
  ['cjk-radicals', []],
  ['double-struck-bold', []],
  ['own-header', []],
  ['tex-accents', []],
  ['tiled-watermark', [], /watermark on page 1 .*“Review copy /],
  ['header-figure', [/^edit “500,000” → “50,000”$/]],
  ['line-numbers', [/^edit “” → “, together with its barn/]],
  ['struck-out', [/^restyling “for interest on those damages”/]],
  ['whited-out', [/^edit “for a term of seven years” → “”$/], /page 1 is covered.*“for a term of seven years”/],
  ['value-changes-column', [/^edit “2,400” → “”$/, /^edit “” → “2,400”$/]],
]) {
  test(name, async () => {
    const [old, now] = await pair(name);
    const comparison = compare(old, now);
    const found = findings(comparison);
    assert.equal(found.length, expected.length, found.join('\n'));
    for (const [at, pattern] of expected.entries()) assert.match(found[at], pattern);
    assert.equal(findings(compare(now, old)).length, expected.length);
    if (warning) assert.match(comparison.new.warnings.join(), warning);
    if (old.format === 'pdf' && expected.length === 0) assert.equal(old.text, now.text);
  });
}

test('a scan is a scan though it is stamped, and a scanned page among others is named', async () => {
  await assert.rejects(pair('stamped-scan'), { code: 'unsupported-format', message: /scan/ });
  const whole = under('612 0 0 792 0 0 cm', '/Picture Do');
  const doc = await read([text('The fee is fixed.', 72, 300)], [whole, text('Received 3 May', 72, 30)]);
  assert.match(doc.warnings.join(), /scan on page 2/);
  const recognised = await read([whole, under('3 Tr', text('The fee is fixed.', 72, 300))]);
  assert.deepEqual(marked(recognised), []);
  assert.match(recognised.warnings.join(), /page 1 was recognised in a picture/);
});

// "not" stands from 150 to 168.
const SENTENCE = text('The Buyer is not liable.', 72, 100);

test('a line through a word strikes it, and one under it does not', async () => {
  assert.deepEqual(marked(await read([SENTENCE, rule(150, 168, 97)])), ['strike not']);
  assert.deepEqual(marked(await read([box(150, 96.5, 18, 0.6), SENTENCE])), ['strike not']);
  assert.deepEqual(marked(await read([SENTENCE, rule(150, 168, 101.5), rule(60, 400, 90)])), []);
});

test('only what is opaque, and painted later, covers a word', async () => {
  const cover = box(149, 90, 20, 13, 1);
  assert.equal((await read([SENTENCE, cover])).text, 'The Buyer is liable.');
  assert.equal((await read([SENTENCE, cover, text('now', 150, 100)])).text, 'The Buyer is now liable.');
  assert.equal((await read([under('0 0 149 792 re W n', SENTENCE)])).text, 'The Buyer is');
  for (const drawing of [
    [cover, SENTENCE],
    [SENTENCE, under('/Clear gs', cover)],
    [SENTENCE, under('/Marker gs', box(149, 90, 20, 13, 0.8))],
    [SENTENCE, under('0 0 100 792 re W n', cover)],
  ]) {
    const doc = await read(drawing);
    assert.deepEqual([doc.text, doc.warnings, doc.marks], ['The Buyer is not liable.', [], []]);
  }
  const pictured = await read([text('The fee is fixed.', 150, 300), PICTURE]);
  assert.match(pictured.warnings.join(), /picture lies over text on page 1/);
});

test('text is invisible if it has the colour of what is behind it, or none', async () => {
  const words = (settings, ...behind) => read([behind, text('It is', 72, 100), under(settings, text('not', 108, 100))]);
  assert.deepEqual(marked(await words('1 g')), ['white not']);
  assert.deepEqual(marked(await words('3 Tr')), ['unpainted not']);
  assert.deepEqual(marked(await words('1 g', box(106, 90, 22, 13))), []);
  assert.deepEqual(marked(await words('0 g', box(106, 90, 22, 13))), ['white not']);
});

test('spaced letters are words, and words of one letter stay apart', async () => {
  assert.equal((await read([under('4 Tc', text('TERMS OF SALE', 72, 100))])).text, 'TERMS OF SALE');
  const undrawnSpaces = ['It', 'is', 'a', 'fee'].map((word, at) => text(word, [72, 88, 104, 114][at], 100));
  assert.equal((await read(undrawnSpaces)).text, 'It is a fee');
});

test('a list or a column of numbers is not taken for the numbers of lines', async () => {
  const numbered = (words) =>
    words.map((own, at) => [text(`${at + 1}`, 40, 100 + 12 * at), text(own, 72, 100 + 12 * at)]);
  const list = await read(numbered(['Desks are included.', 'Chairs are extra.', 'Lamps are free.']));
  assert.deepEqual(outline(list), ['item 1 Desks are included.', 'item 2 Chairs are extra.', 'item 3 Lamps are free.']);
  const prose = ['The Supplier shall keep the records for as', 'long as the law requires and shall hand them', 'over.'];
  assert.equal((await read(numbered(prose))).text, prose.join(' '));
});

test('a table has a cell for each column, and a row may have only one', async () => {
  const rows = [
    ['Item', 'Ours', 'Theirs'],
    ['Roof', '', '2,400'],
    ['', '15', ''],
    ['Water', '60', ''],
  ];
  const drawn = rows.flatMap((row, at) =>
    row.flatMap((cell, column) => (cell ? text(cell, 72 + 120 * column, 100 + 14 * at) : [])),
  );
  assert.deepEqual(
    outline(await read(drawn)),
    rows.map((row) => `row ${row.join(' | ')}`),
  );
});

test('a note goes on below the next page’s rule, though its sentence had ended', async () => {
  const small = (words, y) => text(words, 72, y, { size: 8 });
  const first = [text('The fee is fixed', 72, 300), text('1', 168, 296, { size: 6 }), text('.', 172, 300)];
  const doc = await read(
    [
      lines(['It is due in advance each and every month.'], 72, 280),
      first,
      rule(72, 200, 690),
      small('1 For a year.', 705),
    ],
    [
      text('Nothing else is due from either party at all.', 72, 100),
      rule(72, 200, 690),
      small('Then it is reviewed.', 705),
    ],
  );
  assert.equal(outline(doc).at(-1), 'note 1 For a year. Then it is reviewed.');
});
