// What `parse` and `compare` take and give. How well they read and match is tested elsewhere.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, parse } from 'anchorline';
import { contract } from '../support/contract.mjs';

const [v1, v2] = ['v1', 'v2'].map(contract);
const slice = (text, { start, end }) => text.slice(start, end);
const edits = ({ old, new: revised, matches }) =>
  matches
    .flatMap(({ changes }) => changes)
    .map((edit) => [old.text.slice(edit.oldStart, edit.oldEnd), revised.text.slice(edit.newStart, edit.newEnd)]);

function frozen(value) {
  for (const member of Object.values(value)) if (typeof member === 'object' && member) frozen(member);
  return Object.freeze(value);
}

test('a Doc has UTF-16 offsets, and only the members that apply', () => {
  for (const odd of ['🍎', '\ud800', '\u{df000}\udc00']) {
    const text = `# 第三条 ${odd}\n\n**é${odd}** [a](${odd}) [b](c)\n\n| ${odd} | z |\n| - | - |\n`;
    const { blocks, marks, structure, ...rest } = parse(text);
    assert.deepEqual(rest, { format: 'markdown', text, warnings: [] });
    assert.deepEqual(blocks[0], {
      start: 0,
      end: 6 + odd.length,
      kind: 'heading',
      label: '第三条',
      bodyStart: 6,
      level: 0,
    });
    assert.deepEqual(
      blocks.map((block) => [block.kind, 'cells' in block, 'table' in block]),
      [
        ['heading', false, false],
        ['paragraph', false, false],
        ['row', true, true],
        ['markup', false, false],
      ],
    );
    assert.deepEqual(
      blocks[2].cells.map((cell) => slice(text, cell)),
      [odd, 'z'],
    );
    assert.deepEqual(
      marks.map(({ start, end, ...others }) => [text.slice(start, end), others]),
      [
        [`é${odd}`, { type: 'bold' }],
        ['a', { type: 'link', value: odd }],
        ['b', { type: 'link', value: 'c' }],
      ],
    );
  }
});

test('bytes are decoded, with a warning for a guess', () => {
  const text = 'Café rent is due.';
  const inLargerBuffer = new TextEncoder().encode(`xx${text}xx`).subarray(2, -2);
  for (const bytes of [Buffer.from(text), inLargerBuffer, Buffer.from(`\ufeff${text}`, 'utf16le')]) {
    assert.deepEqual(parse(bytes), parse(text));
  }
  const guessed = compare(Buffer.from(text, 'latin1'), text);
  assert.equal(guessed.old.text, text);
  assert.match(guessed.old.warnings.join(), /Windows-1252/);
  assert.deepEqual(guessed.new.warnings, []);
});

test('strings, bytes and Docs compare alike in any mix', () => {
  const [before, after] = [v1, v2].map((text) => `${text}\n🍎 [é](ü) *a* \`b\`\n\n\`\`\`\nc\n\`\`\`\n\n- d\n`);
  const forms = (text) => [text, Buffer.from(text), frozen(parse(text))];
  const expected = compare(before, after);
  assert.deepEqual(JSON.parse(JSON.stringify(expected)), expected);
  for (const a of forms(before)) for (const b of forms(after)) assert.deepEqual(compare(a, b), expected);
});

test('a text with no Markdown of its own is read like the version beside it', () => {
  const [plain, bold] = ['Pay the rent on time.', 'Pay the **rent** on time.'];
  for (const other of [bold, parse(bold)]) {
    const [{ kind, restyled }] = compare(plain, other).matches;
    assert.deepEqual([kind, restyled], ['unchanged', true]);
  }
});

test('lone surrogates differ from each other', () => {
  const [before, after] = ['\ud800', '\ud801'].map((unit) => `🍎 The sign is ${unit} from now on.`);
  assert.deepEqual(edits(compare(before, after)), [['\ud800', '\ud801']]);
  assert.deepEqual(edits(compare(parse(before), after)), [['\ud800', '\ud801']]);
});

test('warnings about the comparison go on a copy of the new Doc', () => {
  const revised = frozen(parse('Pay the rent.', { format: 'text' }));
  const result = compare(parse('Pay the **rent**.'), revised);
  assert.equal(result.new.warnings.length, 1);
  assert.deepEqual({ ...result.new, warnings: [] }, revised);
  assert.deepEqual(compare(result.old, result.new), result);
});

test('options reach the core', () => {
  assert.equal(parse('# Title', { format: 'text' }).format, 'text');
  assert.equal(compare('# Title', '# Title', { format: 'text' }).new.format, 'text');
  assert.deepEqual(compare(v1, v2, { detectMoves: false }).moves, []);
  const pair = ['The Tenant pays 10.00 a day.', 'The tenant pays 10.01 a day.'];
  assert.equal(edits(compare(...pair)).length, 2);
  assert.deepEqual(edits(compare(...pair, { ignoreCase: true, numericTolerance: 0.01 })), []);
});

test('bad arguments are refused by name, and the next call works', () => {
  const doc = parse('🍎 one\n\ntwo');
  const withBlock = (change) => ({ ...doc, blocks: [{ ...doc.blocks[0], ...change }, doc.blocks[1]] });
  const refusals = {
    'invalid-argument': [
      [() => parse(doc), /^input must be a string or a Uint8Array/],
      [() => parse(new Uint16Array(1)), /^input must be/],
      [() => parse('', { format: 'docx' }), /^options\.format/],
      [() => compare('', undefined), /^newDoc must be a string, a Uint8Array or a Doc/],
      [() => compare('', '', { unit: 'word' }), /^options\.unit is unknown/],
      [() => compare('', '', { detectMoves: 1 }), /^options\.detectMoves/],
      [() => compare({}, ''), /^oldDoc\.text/],
      [() => compare({ ...doc, marks: undefined }, ''), /^oldDoc\.marks must be an array/],
      [() => compare({ ...doc, marks: [{ start: 0, end: 99, type: 'bold' }] }, ''), /^oldDoc\.marks\[0\]\.end/],
      [() => compare({ ...doc, blocks: doc.blocks.toReversed() }, ''), /^oldDoc\.blocks\[1\]\.start/],
      [() => compare('', withBlock({ end: 2 ** 32 + 6 })), /^newDoc\.blocks\[0\]\.end/],
      [() => compare('', withBlock({ start: '0' })), /^newDoc\.blocks\[0\]\.start/],
      [() => compare('', withBlock({ kind: 'clause' })), /^newDoc\.blocks\[0\]\.kind/],
      [() => compare('', withBlock({ cells: [{ start: 3, end: 9 }] })), /^newDoc\.blocks\[0\]\.cells\[0\]\.end/],
      [() => compare('', withBlock({ bodyStart: 1 })), /^newDoc\.blocks\[0\]\.bodyStart .* within a surrogate pair/],
    ],
    'too-large': [
      [() => parse('a'.repeat(32_000_001)), /32,000,000/],
      [() => compare('', new Uint8Array(100_000_000)), /^newDoc has 100,000,000 bytes; the limit/],
    ],
    'unsupported-format': [
      [() => parse(Buffer.from('%PDF-1.7\n')), /PDF/],
      [() => compare(Buffer.from('%PDF-1.7\n'), ''), /^oldDoc: .*PDF/],
    ],
  };
  for (const [code, cases] of Object.entries(refusals)) {
    for (const [attempt, message] of cases) {
      assert.throws(attempt, { name: 'AnchorlineError', code, message });
      assert.equal(compare(doc, doc).matches.length, 2);
    }
  }
});
