// `anchorline/docx`: what crosses between JavaScript and the two wasm modules. tests/office judges the files themselves.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { AnchorlineError, compare, parse } from 'anchorline';
import { readDocx, redlineDocx } from 'anchorline/docx';
import { contractFile } from '../support/contract.mjs';
import { mainXml, tracked, wordFile, wordFileOf } from '../support/word-file.mjs';

const [before, after] = [wordFile('Pay in 30 days.'), wordFile('Pay in 45 days.')];
const changes = ({ bytes }) => [tracked(bytes, 'del'), tracked(bytes, 'ins')];

function assertFailsAndRecovers(run, code, message) {
  assert.throws(run, (error) => {
    assert.ok(error instanceof AnchorlineError, error);
    assert.equal(error.code, code, error.message);
    assert.match(error.message, message);
    return true;
  });
  assert.deepEqual(changes(redlineDocx(before, after)), [['30'], ['45']]);
}

test("the contract's redline has its three moves, and reads as the new version", () => {
  const [v1, v2] = [contractFile('v1.docx'), contractFile('v2.docx')];
  const { bytes } = redlineDocx(v1, v2);
  assert.equal(mainXml(bytes).match(/<w:moveToRangeStart /g).length, 3);
  const accepted = readDocx(bytes);
  assert.equal(accepted.text, readDocx(v2).text);
  assert.match(accepted.warnings.join(), /tracked/i);
  assert.doesNotMatch(mainXml(redlineDocx(v1, v2, { detectMoves: false }).bytes), /<w:move/);
});

test('offsets are UTF-16 units on the way out, and find their words on the way back', () => {
  const stays = ['🍎北 Prices are fixed for the whole term.', 'Notices must be given in writing, é.'];
  const [moved, kept] = [
    'The supplier keeps 🍐 all records for seven years after delivery.',
    'Invoices go out monthly.',
  ];
  const old = wordFile(`${stays[0]} ${moved}`, kept, stays[1]);
  const { format, text, blocks } = readDocx(old);
  assert.equal(format, 'docx');
  assert.equal(text.slice(blocks[2].start, blocks[2].end), stays[1]);
  const { bytes } = redlineDocx(old, wordFile(stays[0], kept, `${stays[1]} ${moved}`));
  for (const kind of ['moveFrom', 'moveTo']) assert.equal(tracked(bytes, kind).join('').trim(), moved);
});

test('each option that ignores a difference reaches the writer', () => {
  const cases = [
    [{ ignoreCase: true }, 'the Buyer', 'the buyer'],
    [{ ignoreWhitespace: true }, 'the  buyer', 'the buyer'],
    [{ ignoreTypography: true }, 'the “cafe\u0301”', 'the "caf\u00e9"'],
    [{ numericTolerance: 0.1 }, 'item 1.25', 'item 1.26'],
  ];
  for (const [options, ...phrases] of cases) {
    const files = phrases.map((phrase) => wordFile(`Send it to ${phrase} within 30 days.`));
    assert.notDeepEqual(changes(redlineDocx(...files)), [[], []], phrases[0]);
    assert.deepEqual(changes(redlineDocx(...files, options)), [[], []], phrases[0]);
  }
});

test('changes carry the author and the date, which settle the bytes', () => {
  const options = { author: 'Legal & <Co> 北', date: new Date('2026-01-31T09:30:00.250Z') };
  const { bytes, warnings } = redlineDocx(before, after, options);
  assert.match(mainXml(bytes), /w:author="Legal &amp; &lt;Co(>|&gt;) 北"/);
  assert.match(mainXml(bytes), /w:date="2026-01-31T09:30:00Z"/);
  assert.deepEqual(warnings, []);
  assert.deepEqual(redlineDocx(before, after, options).bytes, bytes);

  const earliest = Date.now() - 1000;
  const byDefault = mainXml(redlineDocx(before, after).bytes);
  assert.match(byDefault, /w:author="Anchorline"/);
  assert.ok(Date.parse(byDefault.match(/w:date="(.*?)"/)[1]) >= earliest);
});

test('a view into a larger buffer is read, and left as it was', () => {
  const padded = Buffer.concat([Buffer.alloc(3), before, Buffer.alloc(5)]);
  const view = padded.subarray(3, -5);
  assert.deepEqual(changes(redlineDocx(view, after)), [['30'], ['45']]);
  assert.ok(view.equals(before));
});

test('wrong arguments are named', () => {
  const cases = [
    [() => readDocx('text'), /^bytes must be a Uint8Array/],
    [() => readDocx(before.buffer), /^bytes .*ArrayBuffer/],
    [() => redlineDocx(before), /^newBytes/],
    [() => redlineDocx(null, after), /^oldBytes/],
    [() => redlineDocx(before, after, { writer: 'x' }), /^options\.writer is unknown/],
    [() => redlineDocx(before, after, { author: '\ud800' }), /^options\.author/],
    [() => redlineDocx(before, after, { numericTolerance: -1 }), /^options\.numericTolerance/],
    ...['2026-01-31', new Date(Number.NaN), new Date(8e15)].map((date) => [
      () => redlineDocx(before, after, { date }),
      /^options\.date/,
    ]),
  ];
  for (const [run, message] of cases) assertFailsAndRecovers(run, 'invalid-argument', message);
});

test('a file that cannot be read says which it is and why, and is not kept', () => {
  const oldWord = Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(600)]);
  const locked = Buffer.concat([oldWord, Buffer.from('EncryptedPackage', 'utf16le')]);
  const cases = [
    [oldWord, 'unsupported-format', /\.doc\b/],
    [locked, 'unsupported-format', /password/],
    [Buffer.from('Plain words.'), 'unsupported-format', /./],
    [before.subarray(0, -40), 'corrupt-document', /cut/],
    [wordFileOf(`${'<w:sdt>'.repeat(300)}${'</w:sdt>'.repeat(300)}`), 'too-large', /256/],
    [new Uint8Array(200_000_001), 'too-large', /200,000,000/],
  ];
  const other = wordFile('Quite another document.');
  for (const [bytes, code, message] of cases) {
    assertFailsAndRecovers(() => readDocx(bytes), code, message);
    assertFailsAndRecovers(() => redlineDocx(bytes, other), code, /^oldBytes/);
    assertFailsAndRecovers(() => redlineDocx(other, bytes), code, /^newBytes/);
  }
});

test('the deepest nesting that is allowed fits the stack', () => {
  const nested = (text) => {
    const [open, close] = ['<w:tbl><w:tr><w:tc>', '<w:p/></w:tc></w:tr></w:tbl>'].map((tags) => tags.repeat(83));
    return wordFileOf(`${open}<w:p><w:r><w:t>Pay in ${text} days.</w:t></w:r></w:p>${close}<w:p/>`);
  };
  assert.deepEqual(changes(redlineDocx(nested('30'), nested('45'))), [['30'], ['45']]);
});

test('parse and compare send Word and PDF files to their readers', () => {
  assertFailsAndRecovers(() => parse(before), 'unsupported-format', /readDocx/);
  assertFailsAndRecovers(() => compare('', Buffer.from('%PDF-1.7\n')), 'unsupported-format', /^newDoc: .*readPdf/);
});

test('a failure at any step of a redline leaves both modules working', (t) => {
  const files = [wordFile('At the cafe\u0301 by 10.'), wordFile('At the caf\u00e9 by 11.')];
  const run = () => redlineDocx(...files, { ignoreTypography: true });
  const normalize = t.mock.method(String.prototype, 'normalize');
  run();
  const steps = normalize.mock.callCount();
  assert.ok(steps > 1);
  for (let step = 0; step < steps; step++) {
    normalize.mock.mockImplementationOnce(() => {
      throw new RangeError('no room');
    }, normalize.mock.callCount() + step);
    assertFailsAndRecovers(run, 'internal', /no room/);
  }
  assert.deepEqual(changes(run()), [['10'], ['11']]);
});

test('the memory of a very large file is given up, and that of a small one is kept', (t) => {
  const instances = t.mock.method(WebAssembly, 'Instance');
  redlineDocx(before, after);
  assert.equal(instances.mock.callCount(), 0);
  assert.throws(() => readDocx(new Uint8Array(140_000_000)), { code: 'unsupported-format' });
  assert.equal(instances.mock.callCount(), 1);
  assert.equal(readDocx(before).text.trim(), 'Pay in 30 days.');
});
