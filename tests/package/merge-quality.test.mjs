// The release gate for merges. `npm run bench:merge -- --faults` shows the merges behind a failure.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { merge } from 'anchorline';
import { bench } from '../support/bench.mjs';
import { assertMet } from '../support/gate.mjs';
import { needsShared } from '../support/shared.mjs';

const { realMerges } = await bench('quality/corpus');
const { contractFigures, generatedMergeFigures, realMergeFigures } = await bench('quality/merge/gate');
const { faultOf, judge } = await bench('quality/merge/judge');
const { judgeReal, loadMergeVerdicts } = await bench('quality/merge/real');
const { againstBoilerplate, inputsOf, SINGLE_KINDS, textsOf, trials } = await bench('quality/merge/trials');
const { contractCases, corpusCases, GATE_SEED } = await bench('quality/mix');

const contracts = contractCases(GATE_SEED);
// To halve the time, single mutations are merged one way round, each way in turn. The bench runs both.
const swaps = ({ kind }, i) => (SINGLE_KINDS.includes(kind) ? [i % 2 === 1] : [false, true]);
const resultsFor = (cases) => trials(cases).flatMap((trial, i) => judge(trial, merge, swaps(trial, i)));
const contractResults = resultsFor(contracts);

test('the contract merges through its moves', () => assertMet(contractFigures()));

test('no merge of mutations of the contract is silently wrong', () => {
  assertMet(generatedMergeFigures(contractResults).filter(({ name }) => name.endsWith('silently wrong')));
});

// These miss their targets, as docs/quality.md says and `npm run bench:merge` prints. They may not fall further.
const SHORTFALL = { name: 'whole revision: right', floor: 0.85 };
const REAL_SHORTFALL = { name: 'git conflicts: clean and equal, white space aside', floor: 33 };

test('the merge gate holds on the whole mix, but for one known shortfall', needsShared, () => {
  const figures = generatedMergeFigures([...contractResults, ...resultsFor(corpusCases(GATE_SEED))]);
  assertMet(figures, SHORTFALL);
});

test('an edit to a deleted clause never lands on another from the same form', needsShared, () => {
  const all = [...contracts, ...corpusCases(GATE_SEED)].flatMap(againstBoilerplate);
  const clean = all.filter((trial) => {
    const { base, ours, theirs } = inputsOf(trial);
    return merge({ base: base.text, ours: ours.text, theirs: theirs.text }).conflicts.length === 0;
  });
  assert.ok(all.length > 300, `only ${all.length} trials`);
  assert.deepEqual(
    clean.map(({ name }) => name),
    [],
  );
});

test('the merge gate holds on the real merges, but for one known shortfall', needsShared, () => {
  const verdicts = loadMergeVerdicts();
  assertMet(realMergeFigures(realMerges().map((real) => judgeReal(real, merge, verdicts))), REAL_SHORTFALL);
});

test('the known answer is judged right, and either side alone wrong', () => {
  for (const trial of trials(contracts).filter(({ kind }) => ['whole revision', 'split', 'join'].includes(kind))) {
    const outcomes = (merger) =>
      judge(trial, (texts) => ({ text: merger(texts), conflicts: [] })).map((r) => r.outcome);
    const answer = textsOf(trial).expected.text;
    const [restructurer, editor] = outcomes(({ ours }) => ours);
    assert.deepEqual([...outcomes(() => answer), restructurer], ['right', 'right', 'wrong'], trial.name);
    // A break that a join should have removed can be a mere wrap in the new layout.
    assert.ok(editor === 'wrong' || (editor === 'leftover layout' && trial.kind === 'join'), trial.name);
  }
});

test('wrapping is forgiven, but not a changed paragraph break or words run together', () => {
  const fault = (form, answer, text, width = 70) => {
    const layout = { form, numbering: 'none', width };
    const found = faultOf(text, () => answer, { old: layout, new: layout });
    assert.notEqual(found?.outcome, 'leftover layout');
    return found?.difference.what;
  };
  assert.equal(fault('spaced', 'a b\n\nc\n', 'a\nb\n\nc\n'), undefined);
  assert.equal(fault('spaced', 'a b\n\nc\n', 'a b\nc\n'), 'paragraph break');
  assert.equal(fault('spaced', 'a b\n\nc\n', 'ab\n\nc\n'), 'words');
  assert.equal(fault('spaced', 'a b\n', 'a b\nc\n'), 'words');
  assert.equal(fault('lines', 'a b\nc\n', 'a\nb\nc\n'), 'paragraph break');
  assert.equal(fault('indented', 'a b\n    c\n', 'a b\nc\n'), 'paragraph break');
  assert.equal(fault('lines', 'a b\n', 'a  b\n', null), 'white space');
});

test("only what the base's layout would have is a leftover, and it hides no later fault", () => {
  const layouts = { old: { form: 'spaced', width: 70 }, new: { form: 'lines', width: null } };
  const outcome = (text) =>
    faultOf(text, ({ form }) => (form === 'lines' ? 'a b\nc\n' : 'a b\n\nc\n'), layouts).outcome;
  for (const text of ['a\nb\nc\n', 'a b\n\nc\n']) assert.equal(outcome(text), 'leftover layout', text);
  for (const text of ['a\nb c\n', 'a\n\nb\nc\n', 'a\nb\nd\n']) assert.equal(outcome(text), 'wrong', text);
});
