// A damaged Word file gives a result or an error that says what is wrong. DAMAGE_ROUNDS=100 makes a longer run.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { editDocx, mergeDocx, readDocx, redlineDocx, reviewDocx } from 'anchorline/docx';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { contractFile } from '../support/contract.mjs';
import { damages, seeded } from '../support/damage.mjs';
import { needsShared, shared } from '../support/shared.mjs';
import { wordFile, wordFileOf } from '../support/word-file.mjs';

const ROUNDS = Number(process.env.DAMAGE_ROUNDS ?? 1);
const REFUSALS = ['corrupt-document', 'too-large', 'unsupported-format'];
const sound = wordFile('Pay in 30 days.');

/** Every other call that writes a file, from one that may be damaged and one that is sound. */
const WRITERS = [
  (file) => reviewDocx(file, { reject: 'all' }),
  (file, other) => editDocx(file, readDocx(other).text),
  (file, other) => redlineDocx(other, file, { existing: 'keep' }),
  (file, other) => mergeDocx(file, [{ bytes: other, author: 'Ann' }]),
  (file, other) =>
    mergeDocx(
      other,
      ['Ann', 'Bo'].map((author) => ({ bytes: file, author })),
    ),
];

function unlessRefused(run, context) {
  try {
    return run();
  } catch (error) {
    assert.ok(REFUSALS.includes(error.code), `${context}: ${error.code} ${error.message}`);
  }
}

/** Damages the first file of each pair, in `share` of the ways at each round, and redlines it with the second. */
function survive(pairs, share) {
  const kinds = Object.entries(damages);
  const counts = { read: 0, refused: 0 };
  let seed = 0;
  for (const [name, bytes, other] of pairs) {
    for (let turn = 0; turn < Math.ceil(ROUNDS * share * kinds.length); turn++) {
      const [kind, damage] = kinds[++seed % kinds.length];
      const below = seeded(seed);
      const [damaged, context] = [damage(bytes, below), `${name}, ${kind}, seed ${seed}`];
      counts[unlessRefused(() => readDocx(damaged), context) ? 'read' : 'refused']++;
      const redline = unlessRefused(
        () => (below(2) ? redlineDocx(damaged, other) : redlineDocx(other, damaged)),
        context,
      );
      const written = [redline, unlessRefused(() => WRITERS[below(WRITERS.length)](damaged, other), context)];
      // Tracking adds a level or two to what may already be at the limit.
      for (const { bytes } of kind === 'deep nesting' ? [] : written.filter(Boolean))
        assert.doesNotThrow(() => readDocx(bytes), context);
    }
  }
  assert.ok(counts.read > 0 && counts.refused > 0, JSON.stringify(counts));
}

test('the contract survives damage', () => {
  survive([['v1', contractFile('v1.docx'), contractFile('v2.docx')]], 2);
});

test('real files survive damage', needsShared, () => {
  const read = (path) => readFileSync(shared(`documents/${path}`));
  const pairs = readdirSync(shared('documents/pairs')).map((name) => [
    name,
    read(`pairs/${name}/old.docx`),
    read(`pairs/${name}/new.docx`),
  ]);
  const singles = readdirSync(shared('documents/singles'))
    .filter((name) => name.endsWith('.docx') && !name.startsWith('format-'))
    .map((name) => [name, read(`singles/${name}`), read(`singles/${name}`)]);
  survive([...pairs, ...singles], 0.25);
});

function ole(stream) {
  const bytes = Buffer.alloc(1024);
  bytes.write('d0cf11e0a1b11ae1', 'hex');
  bytes.write(stream, 640, 'utf16le');
  return bytes;
}

/** The sound file with a field changed in the zip directory's last record, which is that of the main part. */
function withDirectoryField(offset, value) {
  const bytes = Buffer.from(zipSync(unzipSync(sound)));
  bytes.writeUInt32LE(value, bytes.lastIndexOf('PK\x01\x02') + offset);
  return bytes;
}

function without(name) {
  const parts = unzipSync(sound);
  delete parts[name];
  return zipSync(parts);
}

test('each refusal says which it is', () => {
  const zipOf = (name) => zipSync({ [name]: strToU8('<a/>') });
  const withMain = (xml) => wordFileOf('', { 'word/document.xml': strToU8(xml) });
  const [FLAGS, CHECKSUM, SIZE] = [8, 16, 24];
  const cases = [
    [ole('WordDocument'), 'unsupported-format', /old Word document \(\.doc\)/],
    [ole('EncryptedPackage'), 'unsupported-format', /password/],
    [ole('Workbook'), 'unsupported-format', /Excel/],
    [withDirectoryField(FLAGS, 1), 'unsupported-format', /password/],
    [zipOf('xl/workbook.xml'), 'unsupported-format', /Excel/],
    [zipOf('ppt/presentation.xml'), 'unsupported-format', /PowerPoint/],
    [zipOf('content.xml'), 'unsupported-format', /OpenDocument/],
    [zipOf('notes.txt'), 'unsupported-format', /no document in it/],
    [strToU8('Pay in 30 days.'), 'unsupported-format', /not a zip/],
    [sound.subarray(0, -30), 'corrupt-document', /cut off/],
    [withDirectoryField(CHECKSUM, 1), 'corrupt-document', /word\/document.xml fails its checksum/],
    [withDirectoryField(SIZE, 10), 'corrupt-document', /can't be inflated/],
    [without('word/document.xml'), 'corrupt-document', /word\/document.xml is missing/],
    [wordFileOf('', { 'WORD/document.xml': strToU8('<a/>') }), 'corrupt-document', /two parts/],
    [withMain('<!DOCTYPE a><a/>'), 'corrupt-document', /DTD/],
    [withDirectoryField(SIZE, 257 * 2 ** 20), 'too-large', /256 MB/],
    [withMain('<a>'.repeat(100_000)), 'too-large', /256 levels/],
  ];
  for (const [bytes, code, message] of cases) {
    assert.throws(() => readDocx(bytes), { code, message });
    assert.throws(() => redlineDocx(sound, bytes), { code, message });
    for (const write of WRITERS) assert.throws(() => write(bytes, sound), { code, message });
  }
});

test('templates and files with macros are read', () => {
  for (const type of ['ms-word.document.macroEnabled', 'openxmlformats-officedocument.wordprocessingml.template']) {
    const parts = unzipSync(sound);
    const types = Buffer.from(parts['[Content_Types].xml'])
      .toString()
      .replace(/vnd\.[^"]*\.main/, `vnd.${type}.main`);
    assert.equal(readDocx(zipSync({ ...parts, '[Content_Types].xml': strToU8(types) })).text, readDocx(sound).text);
  }
});
