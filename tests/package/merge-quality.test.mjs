// The release gate for merges. `npm run bench:merge -- --faults` shows the merges behind a failure.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { merge } from 'anchorline';
import { bench } from '../support/bench.mjs';
import { needsShared } from '../support/shared.mjs';

const { realMerges } = await bench('quality/corpus');
const { contractFigures, generatedMergeFigures, realMergeFigures } = await bench('quality/merge/gate');
const { firstDifference, judge } = await bench('quality/merge/judge');
const { judgeReal, loadMergeVerdicts } = await bench('quality/merge/real');
const { textsOf, trials } = await bench('quality/merge/trials');
const { contractCases, corpusCases, GATE_SEED } = await bench('quality/mix');

const contracts = contractCases(GATE_SEED);
const figuresFor = (cases) => generatedMergeFigures(trials(cases).flatMap((trial) => judge(trial, merge)));

function assertMet(figures) {
  const missed = figures.filter(({ met }) => !met);
  assert.deepEqual(
    missed.map(({ name, value, target }) => `${name}: ${value}, target ${target}`),
    [],
  );
}

test('the contract merges through its moves', () => assertMet(contractFigures()));

test('no merge of mutations of the contract is silently wrong', () => {
  assertMet(figuresFor(contracts).filter(({ name }) => name.endsWith('silently wrong')));
});

test('the merge gate holds on the whole mix', needsShared, () => {
  assertMet(figuresFor([...contracts, ...corpusCases(GATE_SEED)]));
});

test('the merge gate holds on the real merges', needsShared, () => {
  const verdicts = loadMergeVerdicts();
  assertMet(realMergeFigures(realMerges().map((real) => judgeReal(real, merge, verdicts))));
});

test('the known answer is judged right, and either side alone wrong', () => {
  for (const trial of trials(contracts).filter(({ kind }) => ['whole revision', 'split', 'join'].includes(kind))) {
    const outcomes = (merger) =>
      judge(trial, (texts) => ({ text: merger(texts), conflicts: [] })).map((r) => r.outcome);
    const answer = textsOf(trial).expected.text;
    assert.deepEqual(
      [...outcomes(() => answer), ...outcomes(({ ours }) => ours)],
      ['right', 'right', 'wrong', 'wrong'],
      trial.name,
    );
  }
});

test('wrapping is forgiven, but not a changed paragraph break or words run together', () => {
  const fault = (form, answer, text, wrapped = true) =>
    firstDifference(answer, text, { form, numbering: 'none' }, wrapped)?.what;
  assert.equal(fault('spaced', 'a b\n\nc\n', 'a\nb\n\nc\n'), undefined);
  assert.equal(fault('spaced', 'a b\n\nc\n', 'a b\nc\n'), 'paragraph break');
  assert.equal(fault('spaced', 'a b\n\nc\n', 'ab\n\nc\n'), 'words');
  assert.equal(fault('spaced', 'a b\n', 'a b\nc\n'), 'words');
  assert.equal(fault('lines', 'a b\nc\n', 'a\nb\nc\n'), 'paragraph break');
  assert.equal(fault('indented', 'a b\n    c\n', 'a b\nc\n'), 'paragraph break');
  assert.equal(fault('lines', 'a b\n', 'a  b\n', false), 'white space');
});
