import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { similarity } from 'anchorline';
import fc from 'fast-check';
import { contract } from '../support/contract.mjs';
import { snippet, versions } from './texts.mjs';

const DIFFLIB = `
import difflib, json, sys
print(json.dumps([difflib.SequenceMatcher(None, a, b).ratio() for a, b in json.load(sys.stdin.buffer)]))`;

const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 1, numRuns });
const joined = (part, minLength, maxLength) =>
  fc.array(part, { minLength, maxLength, size: 'max' }).map((parts) => parts.join(''));
const han = (kinds) => fc.nat(kinds - 1).map((index) => String.fromCodePoint(0x4e00 + index));

function pairs() {
  const [first, second] = [contract('v1'), contract('v2')];
  const excerpts = sample(fc.tuple(fc.nat(first.length), fc.nat(600), fc.nat(200)), 300).map(([at, length, shift]) => [
    first.slice(at, at + length),
    second.slice(at + shift, at + shift + length),
  ]);
  const atThreshold = [199, 200, 201, 299, 300].flatMap((length) =>
    sample(fc.tuple(joined(han(70), 150, 300), joined(fc.oneof(han(70), fc.constant('🍎')), length, length)), 20),
  );
  return [
    ['', ''],
    ['', 'a'],
    ['\u{df000}a\ud800', '\u{df001}a\udb3c'],
    [first, second],
    ...excerpts,
    ...atThreshold,
    ...sample(versions(1), 250),
    ...sample(versions(1, joined(snippet, 8, 20)), 150),
    // Few kinds of character make many ties, and about a hundred put each near the line of popularity.
    ...[2, 5, 100].flatMap((kinds) => sample(fc.tuple(joined(han(kinds), 0, 260), joined(han(kinds), 0, 260)), 50)),
    ...sample(versions(1, joined(han(100), 200, 900)), 100),
  ];
}

test("it is difflib's ratio to the last bit", () => {
  const all = pairs();
  const long = all.filter(([, b]) => [...b].length >= 200).length;
  assert.ok(all.length >= 1000 && long >= 300 && all.length - long >= 300, `${long} of ${all.length} are long`);
  const expected = JSON.parse(execFileSync('python3', ['-c', DIFFLIB], { input: JSON.stringify(all) }));
  for (const [index, pair] of all.entries()) assert.equal(similarity(...pair), expected[index], JSON.stringify(pair));
});

test('the limit is 200,000 code points, and prose of that length is within the budget', () => {
  const [old, revised] = ['v1', 'v2'].map((name) => [...contract(name).repeat(40)].slice(0, 200_000).join(''));
  assert.equal([...old].length, 200_000);
  assert.ok(similarity(old, revised) > 0);
  assert.equal(similarity('🍎'.repeat(200_000), '🍎'.repeat(200_000)), 1);
  assert.throws(() => similarity(`${old}.`, ''), { code: 'too-large', message: /200,000/ });
  assert.throws(() => similarity('', `${old}.`), { code: 'too-large', message: /200,000/ });
});

test('blocks that nest as deep as the text is long are counted', () => {
  const letters = Array.from({ length: 50_000 }, (_, index) => String.fromCodePoint(0x20000 + index));
  assert.equal(similarity(`${letters.join('a')}a`, `${letters.join('b')}b`), 0.5);
});

test('past the work budget it refuses, and the next call works', () => {
  // A hundred letters, each just short of popular, and hardly a pair of them in common.
  const text = (letter) => Array.from({ length: 200_000 }, (_, at) => String.fromCharCode(0x100 + letter(at))).join('');
  const [a, b] = [text((at) => Math.floor(at / 2000)), text((at) => at % 100)];
  assert.throws(() => similarity(a, b), { code: 'too-large', message: /budget/ });
  assert.equal(similarity('abcd', 'bcde'), 0.75);
});

test('it takes strings only', () => {
  assert.throws(() => similarity('a', null), { code: 'invalid-argument', message: /^b must be a string/ });
});
