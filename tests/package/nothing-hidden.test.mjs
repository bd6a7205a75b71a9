// "No changes" must be true: whatever a reader would see is reported, at its place, and can be undone.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compare, parse, resolve, revisions } from 'anchorline';
import { bench } from '../support/bench.mjs';
import { contract } from '../support/contract.mjs';
import { needsShared } from '../support/shared.mjs';
import { CHANGES, changed, plainParagraphs } from '../support/visible-changes.mjs';

const { realPairs } = await bench('quality/corpus');
const { pick, seeded } = await bench('random');

const ROUNDS = Number(process.env.VISIBLE_ROUNDS ?? 1);
/** A finding may start at the word or the bullet beside the characters that differ. */
const REACH = 12;
/** Enough around a change for it to be mistaken for something else, and quick. */
const MAX_LENGTH = 12_000;

const findings = (comparison) =>
  [...revisions(comparison).entries()].filter(([, { kind }]) => kind !== 'spacing' && kind !== 'renumbering');

function faultOf([old, now]) {
  const comparison = compare(old.text, now.text);
  const found = findings(comparison);
  const isNear = (span, place) => span.start <= place.end + REACH && span.end >= place.start - REACH;
  const isInBlock = (span, { blocks }) =>
    blocks.filter((its) => its.start < span.end && its.end > span.start).length < 2;
  const isAtPlace = ([, own]) => isNear(own.old, old) && isNear(own.new, now) && isInBlock(own.new, comparison.new);
  if (found.length === 0) return 'hidden';
  if (!found.every(isAtPlace)) return 'misplaced';
  const rejected = found.map(([index]) => index);
  return findings(compare(old.text, resolve(comparison, rejected))).length > 0 ? 'not undone' : undefined;
}

function faultsIn(name, whole) {
  const text = whole.slice(0, whole.length > MAX_LENGTH ? whole.lastIndexOf('\n\n', MAX_LENGTH) + 1 : undefined);
  const [doc, random] = [parse(text), seeded(text.length)];
  const paragraphs = plainParagraphs(doc);
  if (doc.format !== 'markdown' || paragraphs.length === 0) return [];
  return Object.entries(CHANGES).flatMap(([kind, change]) =>
    Array.from({ length: 2 * ROUNDS }, (_, round) => {
      const paragraph = pick(random, paragraphs);
      const versions = changed(text, paragraph, change);
      const fault = faultOf(round % 2 ? versions.reverse() : versions);
      return fault && `${fault}: ${kind}, in ${name} at ${paragraph.start}${round % 2 ? ', backwards' : ''}`;
    }),
  );
}

function assertAllShown(texts, least) {
  const trials = texts.flatMap(([name, text]) => faultsIn(name, text));
  assert.ok(trials.length >= least, `only ${trials.length} trials`);
  assert.deepEqual(trials.filter(Boolean), []);
}

test('one small change to the contract is reported at its place', () =>
  assertAllShown([['the contract', contract('v1')]], 60));

test('and one to a real text', needsShared, () =>
  assertAllShown(
    realPairs().map((pair) => [pair.slug, pair.new]),
    1000,
  ),
);

test('layout alone is no finding', () => {
  for (const [old, now] of [
    ['* one item\n* 5 more\n', '- one item\n- 5 more\n'],
    ['# T\n\n- one\n  - two\n', '# T\n\n- one\n    - two\n'],
    ['# T\n\nRun `a b` now.', '# T\n\nRun `a\nb` now.'],
    ['# T\n\nLine one \nline two', '# T\n\nLine one\nline two'],
    ['# T\n\nLine one  \nline two', '# T\n\nLine one\\\r\nline two'],
    ['# T  \n  \nLine one  \nline two  \n', '# T\n\nLine one\nline two\n'],
    ['Terms\n\nThe rent is due.\n\nPay it.\n', '    Terms\n\n    The rent is due.\n\n    Pay it.\n'],
    ['# T\n\n> ```\n> a\n> ```', '# T\n\n>\n> ```\n> a\n> ```'],
    ['# T\n\n**Fees**. Pay them.', '# T\n\n**Fees.** Pay them.'],
  ]) {
    assert.deepEqual(findings(compare(old, now)), [], now);
  }
});

test('a restyling covers just the words that it is of', () => {
  const [old, now] = ['Pay all of the rent by noon.', 'Pay all of **the rent** by noon.'];
  const [{ kind, old: before, new: after }] = revisions(compare(old, now));
  assert.deepEqual(
    [kind, old.slice(before.start, before.end), now.slice(after.start, after.end)],
    ['restyling', 'the rent', 'the rent'],
  );
});

const cases = JSON.parse(readFileSync(new URL('../fixtures/compare.json', import.meta.url)));

for (const { id, old, new: now, expect } of cases) {
  test(`the case ${id}`, () => {
    const { summary, matches, references } = compare(old, now);
    const edits = matches.flatMap((match) => match.changes);
    const [abouts, alarms] = [
      edits.map(({ about }) => about),
      references.filter(({ status }) => status !== 'followed'),
    ];
    const texts = edits.map((edit) => [old.slice(edit.oldStart, edit.oldEnd), now.slice(edit.newStart, edit.newEnd)]);
    const isWhole = ([from, to]) => texts.some(([before, after]) => before.includes(from) && after.includes(to));
    const checks = {
      shown: () => assert.ok(Object.values(summary).some(Boolean)),
      summary: (counts) => assert.deepEqual(summary, { ...summary, ...counts }),
      within: (pairs) => assert.ok(pairs.every(isWhole), `${texts}`),
      with: (about) => assert.ok(abouts.includes(about), `${abouts}`),
      without: (about) => assert.ok(!abouts.includes(about), `${texts}`),
      alarms: (expected) => assert.deepEqual(alarms, expected),
      shouldBe: (label) => assert.ok(alarms.some(({ shouldBe }) => shouldBe === label)),
    };
    for (const [name, value] of Object.entries(expect)) checks[name](value);
  });
}
