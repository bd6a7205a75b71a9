// Documents and comparisons that a caller built or altered. Each is used or refused, and breaks nothing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, parse, resolve, revisions, toHtml, toMarkdown } from 'anchorline';
import fc from 'fast-check';
import { alterations, altered, NEW, OLD } from '../support/alterations.mjs';
import { check } from './texts.mjs';

const RUNS = Number(process.env.HAND_MADE_RUNS ?? 400);

function isRefused(call) {
  try {
    call();
    return false;
  } catch (error) {
    if (error.code !== 'invalid-argument') throw error;
    return true;
  }
}

const USES = [
  revisions,
  (comparison) => resolve(comparison, [...revisions(comparison).keys()]),
  toHtml,
  toMarkdown,
  (comparison) => toMarkdown(comparison, { style: 'criticmarkup' }),
];

test('an altered Doc is refused, or gives a comparison that can be used', () => {
  const docs = [parse(OLD), parse(NEW)];
  let used = 0;
  check(
    [alterations, fc.boolean()],
    (list, isOld) => {
      const [old, now] = docs.map((doc, side) => (isOld === (side === 0) ? altered(doc, list) : doc));
      if (isRefused(() => compare(old, now))) return;
      for (const use of USES) use(compare(old, now));
      used++;
    },
    RUNS / 2,
  );
  assert.notEqual(used, 0);
});

test('an altered Comparison is refused by every function or by none', () => {
  const comparison = compare(OLD, NEW);
  check(
    [alterations],
    (list) => {
      const made = altered(comparison, list);
      assert.equal(new Set(USES.map((use) => isRefused(() => use(made)))).size, 1);
    },
    RUNS,
  );
});

test('offsets and indexes that are in range but impossible are refused by name', () => {
  const edited = ({ matches }) => matches.find((match) => match.changes.length > 1);
  const faults = [
    [/changes\[1\]\.oldStart/, (made) => edited(made).changes.reverse()],
    [/changes\[0\]\.newStart/, (made) => Object.assign(edited(made).changes[0], { newStart: 0 })],
    [/matches\[\d+\]\.old/, (made) => Object.assign(edited(made), { old: [] })],
    [/matches\[1\]\.old\[0\]/, (made) => made.matches.unshift(made.matches[0])],
    [/moves\[1\]\.new\.start/, (made) => made.moves.reverse()],
    [/blocks\[0\]\.bodyStart/, (made) => made.old.blocks[0].bodyStart++],
  ];
  for (const [message, alter] of faults) {
    const made = structuredClone(compare(OLD, NEW));
    alter(made);
    for (const use of USES) assert.throws(() => use(made), { code: 'invalid-argument', message });
  }
});
