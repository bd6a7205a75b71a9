// The release gate for merges of short, repetitive documents.
// `npm run bench:merge -- --structures --faults` shows the merges behind a failure.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { merge } from 'anchorline';
import { bench } from '../support/bench.mjs';
import { assertMet } from '../support/gate.mjs';

const { GATE_SEED } = await bench('quality/mix');
const { structureFigures } = await bench('quality/structures/gate');
const { faultsOf, judge } = await bench('quality/structures/judge');
const { trials } = await bench('quality/structures/trials');

const all = trials(GATE_SEED);

test('no merge is silently wrong, and nine in ten edits follow a restructuring', () => {
  assertMet(structureFigures(all.flatMap((trial) => judge(trial, merge))));
});

test('the known answer is judged right, and the base or either side alone wrong', () => {
  for (const trial of all) {
    if (trial.answer) assert.deepEqual(faultsOf(trial, trial.answer.text), [], trial.name);
    for (const text of Object.values(trial.texts)) assert.notDeepEqual(faultsOf(trial, text), [], trial.name);
  }
});

test('the known answer is judged wrong with any one line lost or doubled', () => {
  for (const trial of all.filter(({ answer }, i) => answer && i % 20 === 0)) {
    const lines = trial.answer.text.split('\n');
    for (const [i, line] of lines.entries()) {
      for (const copies of line ? [[], [line, line]] : []) {
        assert.notDeepEqual(faultsOf(trial, lines.toSpliced(i, 1, ...copies).join('\n')), [], `${trial.name}: ${line}`);
      }
    }
  }
});

test('every number that an old clause has in no version is listed in `relabelled`', () => {
  // Each clause's label and reference, with the words that it is known by.
  const numbers = (text) =>
    Array.from(text.matchAll(/^(\d+)\. ((?:\w+ ){4}\w+)(?:.*subject to (Section \d+))?/gm)).flatMap(
      ([, label, words, reference]) => [`${words}: ${label}`, `${words}: ${reference}`],
    );
  let rewrites = 0;
  for (const { name, texts } of all.filter(({ kind }) => kind === 'clauses')) {
    const { text, relabelled } = merge(texts, { onConflict: 'ours' });
    const undone = relabelled.reduceRight(
      (own, { start, end, was }) => own.slice(0, start) + was + own.slice(end),
      text,
    );
    const written = Object.values(texts).flatMap(numbers);
    // A clause that took another's place may be that one reworded, and have its number.
    const isOld = (number) => texts.base.includes(number.split(':')[0]);
    for (const number of numbers(undone).filter(isOld)) assert.ok(written.includes(number), `${name}: ${number}`);
    rewrites += relabelled.length;
  }
  assert.ok(rewrites > 100, `only ${rewrites} rewrites`);
});
