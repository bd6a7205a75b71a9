// The release gate. `npm run bench:quality -- --faults` shows the cases behind a failure.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bench } from '../support/bench.mjs';
import { assertMet } from '../support/gate.mjs';
import { needsShared } from '../support/shared.mjs';

const { realPairs } = await bench('quality/corpus');
const { generatedFigures, realRecall, verdictFigures } = await bench('quality/gate');
const { versions } = await bench('quality/generator/case');
const { contractCases, corpusCases, GATE_SEED } = await bench('quality/mix');
const { anchorline } = await bench('quality/readers');
const { loadVerdicts, scoreReal } = await bench('quality/real');
const { score } = await bench('quality/score');

const contracts = contractCases(GATE_SEED);
const figuresFor = (cases, reader = anchorline) => generatedFigures(cases.map((generated) => score(generated, reader)));

// This kind misses its target, as docs/quality.md says and `npm run bench:quality` prints. It may not fall further.
const SHORTFALL = { name: 'move, 1/8 changed', floor: 0.96 };

test('the gate holds on the whole mix, but for one known shortfall', needsShared, () => {
  const figures = figuresFor([...contracts, ...corpusCases(GATE_SEED)]);
  assertMet(figures, SHORTFALL);
});

// These cases are too few to hold each kind to its own target, where one miss can be two points.
test('pooled recall holds, with no false move, on mutations of the contract', () => {
  const figures = figuresFor(contracts).filter(({ name }) => ['all moves, pooled', 'false moves'].includes(name));
  assert.equal(figures.length, 2);
  assertMet(figures);
});

test("the real pairs' verbatim moves are found", needsShared, () => {
  assertMet([realRecall(realPairs().map((pair) => scoreReal(pair, anchorline, [])))]);
});

test('every move on the real pairs has been judged right', needsShared, () => {
  const verdicts = loadVerdicts();
  assertMet(verdictFigures(realPairs().map((pair) => scoreReal(pair, anchorline, verdicts))));
});

test('a reader that calls the whole text a move misses every target', () => {
  const whole = (text) => ({ start: 0, end: text.length });
  const reader = (texts) => ({
    matches: [],
    moves: [{ level: 'block', old: whole(texts.old), new: whole(texts.new) }],
  });
  assert.deepEqual(
    figuresFor(contracts, reader).filter(({ met }) => met),
    [],
  );
});

test("a second author's edit follows its word through each mutation", () => {
  for (const generated of contracts) {
    for (const mutation of generated.mutations.filter(({ kind }) => /move|split|join/.test(kind))) {
      const word = mutation.blocks
        .flatMap(({ words }) => words)
        .find(({ id }) => !mutation.edits.some((edit) => edit.word === id));
      const theirs = { steps: [], edits: [{ word: word.id, becomes: [{ ...word, text: 'THEIRS' }] }] };
      const { text, words } = versions(generated, [mutation, theirs]).new;
      assert.equal(text.indexOf('THEIRS'), words.find(({ id }) => id === word.id).start);
    }
  }
});
