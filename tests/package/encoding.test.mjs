// Bytes to text: what is detected, and the `encoding` option.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { compare, parse } from 'anchorline';
import { createEngine } from 'anchorline/worker';

const read = (bytes, encoding) => {
  const { text, warnings } = parse(Uint8Array.from(bytes), { encoding });
  return [text, ...warnings];
};
const [TOKYO, KYOTO] = [Uint8Array.of(0x93, 0x8c, 0x8b, 0x9e), Uint8Array.of(0x8b, 0x9e, 0x93, 0x73)];

test('Windows-1252 has its own characters from 0x80 to 0x9F, guessed or named', () => {
  const bytes = Array.from({ length: 32 }, (_, index) => 0x80 + index);
  const text = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
  assert.deepEqual(read(bytes), [text, 'The input is not valid UTF-8, and was read as Windows-1252.']);
  for (const label of ['windows-1252', 'latin1', ' CP1252 ']) assert.deepEqual(read(bytes, label), [text]);
});

test('one byte order mark is dropped, and damage is told from a real U+FFFD', () => {
  const text = '\ufeff\ufeffa \ufffd 😀';
  const little = Buffer.from(text, 'utf16le');
  const files = { 'utf-8': Buffer.from(text), 'utf-16le': little, 'utf-16be': Buffer.from(little).swap16() };
  for (const [label, bytes] of Object.entries(files)) {
    assert.deepEqual(read(bytes), [text.slice(1)]);
    assert.equal(read(bytes, label)[0], text.slice(1));
    const [damaged, warning] = read([...bytes, 0xd8]);
    assert.equal(damaged, `${text.slice(1)}\ufffd`);
    assert.match(warning, /^Bytes that are not valid UTF-(8|16) were read as U\+FFFD/);
  }
});

test('a lone surrogate and an odd last byte are a U+FFFD each', () => {
  assert.equal(read([0xff, 0xfe, 0x00, 0xd8, 0x41])[0], '\ufffd\ufffd');
});

test('only the encoding option needs a TextDecoder', () => {
  const script = `
    const { log } = console;
    delete globalThis.TextDecoder;
    delete process.getBuiltinModule;
    const { parse } = require('anchorline');
    const files = [[0x63, 0x61, 0x66, 0xe9], [0xff, 0xfe, 0xe9, 0], [0xef, 0xbb, 0xbf, 0x61, 0xe9]];
    log(files.map((bytes) => parse(Uint8Array.from(bytes)).text).join());
    try { parse(Uint8Array.of(0xe9), { encoding: 'utf-8' }); } catch (error) { log(error.code); }`;
  const options = { cwd: new URL('.', import.meta.url), encoding: 'utf8' };
  const { stdout, stderr } = spawnSync(process.execPath, ['-e', script], options);
  assert.equal(stdout, 'café,é,a\ufffd\ninvalid-argument\n', stderr);
});

test('with an encoding nothing is guessed, in parse, compare and the worker', async (t) => {
  assert.deepEqual(read(TOKYO, 'shift_jis'), ['東京']);
  assert.deepEqual(read(Buffer.from('é'), 'latin1'), ['Ã©']);
  assert.deepEqual(read(Buffer.from('a b', 'utf16le'), 'utf-16'), ['a b']);
  assert.deepEqual(read([0x61, 0xe9], 'utf8'), ['a\ufffd', 'The text has U+FFFD, so it may not be valid utf-8.']);
  assert.equal(parse('é', { encoding: 'shift_jis' }).text, 'é');
  const comparison = compare(TOKYO, KYOTO, { encoding: 'sjis' });
  assert.deepEqual([comparison.old.text, comparison.new.text], ['東京', '京都']);
  const engine = createEngine();
  t.after(() => engine.close());
  assert.deepEqual(await engine.compare(TOKYO, KYOTO, { encoding: 'sjis' }), comparison);
});

test('an encoding does not make text of another kind of file', () => {
  assert.throws(() => read(Buffer.from('%PDF-1.7'), 'latin1'), { code: 'unsupported-format', message: /a PDF/ });
  assert.throws(() => read([97, 0, 98], 'utf-8'), { code: 'unsupported-format', message: /binary/ });
});

test('an unknown label is refused by name', () => {
  for (const encoding of ['klingon', '', 'replacement', 8, null]) {
    const refusal = { code: 'invalid-argument', message: /^options\.encoding must be a label that TextDecoder knows/ };
    assert.throws(() => parse(TOKYO, { encoding }), refusal);
    assert.throws(() => compare('a', 'b', { encoding }), refusal);
  }
});
