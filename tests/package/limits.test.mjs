import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as lib from 'anchorline';

const tooLarge = (message) => ({ code: 'too-large', message });

test('a text past the limit is refused in every place, before it is copied', (t) => {
  const long = 'a'.repeat(32_000_001);
  const doc = { ...lib.parse('a'), text: long };
  const copies = t.mock.method(TextEncoder.prototype, 'encodeInto');
  const calls = [
    () => lib.parse(long),
    () => lib.parse(new Uint8Array(96_000_004)),
    () => lib.compare(doc, 'a'),
    () => lib.applyPatch('a', `--- ${long.repeat(7)}`.slice(0, 200_000_001)),
    () => lib.anchor([long], []),
    () => lib.autoMerge('a', 'b', long),
    ...['base', 'ours', 'theirs'].map((key) => () => lib.merge({ base: 'a', ours: 'b', theirs: 'c', [key]: long })),
    ...['correction', 'shipped', 'working'].map(
      (key) => () => lib.checkBase({ correction: 'a', shipped: 'b', working: 'c', [key]: long }),
    ),
    ...[lib.diff, lib.diffParts, lib.compare, lib.createPatch, lib.applyPatch, lib.similarity].flatMap((call) => [
      () => call(long, 'a'),
      () => call('a', long),
    ]),
  ];
  for (const call of calls) assert.throws(call, tooLarge(/the limit is/), String(call));
  assert.equal(copies.mock.callCount(), 0);
});

test('a patch may be longer than a text', () => {
  const [before, after] = ['a', 'b'].map((letter) => `${letter.repeat(17_000_000)}\n`);
  assert.ok(lib.applyPatch(before, lib.createPatch(before, after)) === after);
});

test('compare refuses more blocks than memory would hold', () => {
  assert.throws(() => lib.compare('a\n\n'.repeat(3_000_001), 'a'), tooLarge(/3,000,000 blocks/));
});

test('a long run of combining marks goes to the host in short pieces', (t) => {
  const normalize = t.mock.method(String.prototype, 'normalize');
  const marks = '\u0301\u0323'.repeat(5000);
  const { changes } = lib.diff(`x${marks} cafe\u0301`, `x${marks} caf\u00e9`, { ignoreTypography: true });
  assert.deepEqual(changes, []);
  assert.ok(normalize.mock.callCount() > 0 && normalize.mock.calls.every((call) => call.this.length < 1000));
});

// Painting each picture's whole text would take minutes.
test('pictures nested to any depth are drawn', () => {
  const nested = `# Title\n\n${'!['.repeat(150_000)}word${'](u)'.repeat(150_000)}`;
  assert.match(lib.toHtml(lib.compare(nested, nested)), /word/);
});
