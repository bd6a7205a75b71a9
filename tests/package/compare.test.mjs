import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare, revisions } from 'anchorline';
import fc from 'fast-check';
import { bench } from '../support/bench.mjs';
import { checkComparison } from '../support/comparison.mjs';
import { needsShared } from '../support/shared.mjs';
import { check, versions as editedTexts } from './texts.mjs';

const { realPairs } = await bench('quality/corpus');
const { versions } = await bench('quality/generator/case');
const { contractCases, corpusCases } = await bench('quality/mix');

// Not the gate's seed, so that these are further cases.
const SEED = 2;
const contracts = contractCases(SEED);

function checkCase(generated, mutations, options) {
  const texts = versions(generated, mutations);
  const comparison = compare(texts.old.text, texts.new.text, options);
  checkComparison(comparison, generated.name);
  return comparison;
}

test('nothing is hidden, after any subset of mutations to the contract', () => {
  const subsets = fc
    .constantFrom(...contracts.keys())
    .chain((i) => fc.tuple(fc.constant(i), fc.subarray([...contracts[i].mutations.keys()])));
  check(
    [subsets],
    ([i, kept]) =>
      void checkCase(
        contracts[i],
        kept.map((k) => contracts[i].mutations[k]),
      ),
    150,
  );
});

test('nothing is hidden, and nothing moves, when moves are not detected', () => {
  for (const generated of contracts.slice(0, 20)) {
    const { moves, matches } = checkCase(generated, generated.mutations, { detectMoves: false });
    assert.deepEqual([...moves, ...matches.filter((match) => match.moved)], []);
  }
});

test('nothing is hidden in awkward texts', () => {
  check([editedTexts(1), fc.constantFrom('text', 'markdown')], ([before, after], format) =>
    checkComparison(compare(before, after, { format }), format),
  );
});

test('nothing is hidden in mutations of real documents', needsShared, () => {
  for (const generated of corpusCases(SEED)) checkCase(generated);
});

test('nothing is hidden in any real pair, either way round', needsShared, () => {
  for (const pair of realPairs()) {
    checkComparison(compare(pair.old, pair.new), pair.slug);
    checkComparison(compare(pair.new, pair.old), `${pair.slug}, reversed`);
  }
});

test('the check notices a hidden edit', () => {
  const comparison = compare('1. Pay 30 dollars within ten days.', '1. Pay 45 dollars within six days.');
  checkComparison(comparison, 'whole');
  comparison.matches[0].changes.pop();
  assert.throws(() => checkComparison(comparison, 'cut'), /a change is hidden/);
});

test('the edits of a moved sentence lie within it, though words were added at its very end', () => {
  const [notice, secrets, price] = [
    'Either party may end it by giving three months of written notice.',
    '<a href="/0">Each party keeps the secrets of the other for five years.</a>',
    'The Buyer shall pay the whole price within 30 days of the invoice.',
  ];
  const quoted = (...texts) => texts.map((text) => `<blockquote>${text}</blockquote>`).join('');
  const item = (text) => `<ol><li><p>${text}甲方付款。<br></p></li></ol>`;
  const [opening, fees] = ['<b>甲方付款。</b>', '1. Fees <img src="a">'];
  const comparison = compare(
    quoted(opening, `${notice} ${secrets} ${price}`) + item(`${price} `) + quoted(fees),
    quoted(opening, '', notice, `${secrets} ${price}`) + item('') + quoted(`${fees} ${price}`),
  );
  const [{ old, changes }] = comparison.moves;
  assert.equal(changes.at(-1).oldEnd, old.end);
  assert.ok(revisions(comparison).length > 0);
});
