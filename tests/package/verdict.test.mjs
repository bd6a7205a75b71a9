// What the command and toHtml say of a pair with a PDF.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, parse, toHtml } from 'anchorline';
import { readPdf } from 'anchorline/pdf';
import { folder } from '../support/command.mjs';
import { lines, PICTURE, pdf, text } from '../support/pdf.mjs';

const WORDING = 'The buyer shall not pay before the goods arrive.';
const WRAPPED = lines(['The buyer shall not pay', 'before the goods arrive.'], 72, 300);
const FILES = {
  'agreed.txt': `${WORDING.replace(' pay', '  pay')}\n`,
  'other.txt': WORDING.replace('buyer', 'seller'),
  'signed.pdf': pdf([WRAPPED]),
  'pictured.pdf': pdf([WRAPPED, [PICTURE]]),
};
const SCOPE = 'This leaves out formatting, link targets and layout.';
const header = (comparison) => /<header.*<\/header>/s.exec(toHtml(comparison))[0];

test('the command says that the wording is the same, with no warning and nothing of layout', (t) => {
  const { status, out, err } = folder(t, FILES).run('compare agreed.txt signed.pdf');
  assert.deepEqual([status, out, err], [0, 'The wording is the same\n', `${SCOPE}\n`]);
});

test('the command lists what was not compared after the verdict, whatever it writes', (t) => {
  const { run } = folder(t, FILES);
  const same = run('compare agreed.txt pictured.pdf');
  assert.deepEqual([same.status, same.out], [0, 'The wording is the same in what was compared\n']);
  assert.match(same.err, /^This leaves out .*\nNot compared:\n {2}Revised: .* page 2 .*\n$/);

  const changed = run('compare other.txt pictured.pdf --format json');
  assert.deepEqual([changed.status, changed.err], [1, `1 edited\n${same.err}`]);
  const comparison = JSON.parse(changed.out);
  assert.deepEqual(['print' in comparison.new, comparison.new.format], [false, 'pdf']);
  assert.match(toHtml(comparison), /<ins[^>]*>buyer/);
});

test('toHtml gives the same verdict, and keeps omissions apart from how a file was read', async () => {
  const same = header(compare(FILES['agreed.txt'], await readPdf(FILES['signed.pdf'])));
  assert.ok(same.includes(`>The wording is the same</strong> <span>${SCOPE}<`), same);
  assert.doesNotMatch(same, /remarks|<details|layout differs/);

  const guessed = Buffer.from(`${WORDING} Caf\xe9`, 'latin1');
  const said = header(compare(guessed, await readPdf(FILES['pictured.pdf'])));
  assert.match(said, /1 edited.*Not compared \(1\).*Revised: .*page 2.*Notes \(1\).*Original: .*1252/s);

  const marked = { ...(await readPdf(FILES['signed.pdf'])), warnings: ['Text was left out: “<b> read as”.'] };
  assert.match(header(compare(WORDING, marked)), /in what was compared.*Not compared.*&lt;b&gt; read as/s);
});

test('no text is never the same wording', () => {
  assert.match(header(compare('', { ...parse(''), format: 'pdf' })), />No text to compare</);
});

test('across formats, a restyling names only what a PDF can show', async () => {
  const struck = pdf([[text(WORDING, 72, 300), '168 495 m 186 495 l S']]);
  const html = toHtml(compare(parse(WORDING.replace('not', '**not**'), { format: 'markdown' }), await readPdf(struck)));
  assert.deepEqual(html.match(/(?<=class="note restyled[^>]*>)[^<]*/g), ['“not” struck through']);
});
