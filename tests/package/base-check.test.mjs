import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { checkBase, diff, merge, similarity } from 'anchorline';
import { check, versions } from './texts.mjs';

const read = (path) => readFileSync(new URL(`../fixtures/${path}`, import.meta.url), 'utf8');

for (const { why, texts, options, expect } of JSON.parse(read('cases/base-check.json'))) {
  test(why, () => {
    const result = checkBase(texts, options);
    const actual = { ...result, rebasedText: result.rebased?.text };
    for (const key in expect) assert.deepEqual(actual[key], expect[key], key);
  });
}

const OTHER = 'Notices go by post to the address on the first page. Either party may name another in writing.';
const FEE = 'A late fee of two percent applies each month.';
const MOVED = (days) => `Invoices fall due within ${days} days of their date.`;

/** Shipped, working, correction, and whether the correction repeats each drift. */
const DRIFTS = {
  'one word, kept': ['Pay in ten days by wire.', 'Pay in six days by wire.', 'Pay in six days by card.', [true]],
  'one word, both neighbours edited': ['Pay in ten days.', 'Pay in six days.', 'Pay within six weeks.', [true]],
  'one word, undone': ['Pay in ten days by wire.', 'Pay in six days by wire.', 'Pay in ten days by card.', [false]],
  'one word, undone beside an edit': ['Pay in ten days.', 'Pay in six days.', 'Pay in ten weeks.', [false]],
  'one word, replaced by a third': ['Pay in ten days.', 'Pay in six days.', 'Pay in two days.', [false]],
  'half of a phrase': ['Pay in ten days.', 'Pay in six weeks.', 'Pay in six months.', [true]],
  'an addition, edited inside': ['Pay now.', `Pay now. ${FEE}`, `Pay now. ${FEE.replace('two', 'six')}`, [true]],
  'an addition, with more beside it': ['Pay now.', `Pay now. ${FEE}`, `Pay now. Thanks. ${FEE} Sorry.`, [true]],
  'an addition, undone': ['Pay now. Go.', `Pay now. ${FEE} Go.`, 'Pay soon. Go.', [false]],
  'another addition with a word in common': ['Pay now.', `Pay now. ${FEE}`, 'Pay now. Keep proof of it.', [false]],
  'a deleted word': ['We shall not pay tax.', 'We shall pay tax.', 'We shall pay duty.', [true]],
  'a deleted word, both neighbours edited': ['We shall not pay.', 'We shall pay.', 'We must remit.', [true]],
  'a deleted word, restored': ['We shall not pay.', 'We shall pay.', 'We shall not remit.', [false]],
  'a deleted word, reworded': ['We shall not pay.', 'We shall pay.', 'We shall never pay.', [false]],
  'a deleted sentence, an addition beside it': [
    `Pay us in full. ${FEE} Go.`,
    'Pay us in full. Go.',
    `Pay us in full. ${OTHER} Go.`,
    [true],
  ],
  'a deleted sentence, edited': [`Pay. ${FEE} Go.`, 'Pay. Go.', `Pay. ${FEE.replace('two', 'six')} Go.`, [false]],
  'a deleted sentence, shortened': [`Pay. ${FEE} Go.`, 'Pay. Go.', `Pay. ${FEE.replace('late ', '')} Go.`, [false]],
  'punctuation, kept beside an edit': ['Pay now, then go.', 'Pay now; then go.', 'Pay soon; then go.', [true]],
  'punctuation, undone': ['Pay now, then go.', 'Pay now; then go.', 'Pay soon, then go.', [false]],
  'a deleted comma, beside an edit': ['Pay now, then go.', 'Pay now then go.', 'Pay soon then go.', [true]],
  'a deleted comma, restored': ['Pay now, then go.', 'Pay now then go.', 'Pay soon, then go.', [false]],
  'a repeated word, undone': ['It is so so far.', 'It is so so so far.', 'It was so so far.', [false]],
  'one of two undone': ['Pay ten, then go east.', 'Pay six, then go west.', 'Pay ten, then run west.', [false, true]],
  'in a paragraph that the reviewer moved': [
    `${MOVED('ten')}\n\n${OTHER}\n`,
    `${MOVED('six')}\n\n${OTHER}\n`,
    `${OTHER}\n\n${MOVED('six')}\n`,
    [true],
  ],
  'undone in a paragraph that the reviewer moved': [
    `${MOVED('ten')}\n\n${OTHER}\n`,
    `${MOVED('six')}\n\n${OTHER}\n`,
    `${OTHER}\n\n${MOVED('ten')}\n`,
    [false],
  ],
};

for (const [name, [shipped, working, correction, expected]] of Object.entries(DRIFTS)) {
  test(`drift: ${name}`, () => {
    const { drift, verdict } = checkBase({ correction, shipped, working }, { margin: 1 });
    assert.deepEqual(
      drift.map(({ inCorrection }) => inCorrection),
      expected,
    );
    assert.equal(verdict, expected.includes(true) ? 'carries-drift' : 'apply');
  });
}

test("in the contract, the same edits carry the other side's changes only if they were made on top of them", () => {
  const [shipped, working, onShipped, onWorking] = ['v1', 'v2', 'v2b', 'merged'].map((v) => read(`contract/${v}.md`));
  const missed = checkBase({ correction: onWorking, shipped, working }).drift.filter((drift) => !drift.inCorrection);
  assert.deepEqual(missed, []);
  const invented = checkBase({ correction: onShipped, shipped, working }).drift.filter((drift) => drift.inCorrection);
  assert.deepEqual(invented, []);
});

test('a correction that is just a very different working text is reviewed, not discarded', () => {
  const { verdict, nextSteps } = checkBase({ correction: FEE, shipped: OTHER, working: FEE }, { publication: 'live' });
  assert.deepEqual([verdict, nextSteps], ['base-mismatch', ['audit-shipped', 'review', 'reconcile-working']]);
});

test('a short text that keeps under a fifth of its words is unrelated, whatever drift it carries', () => {
  const { verdict, drift } = checkBase({
    shipped: `Pay. ${FEE} Go.`,
    working: 'Pay. Go.',
    correction: `Pay. ${OTHER} Go.`,
  });
  assert.deepEqual([verdict, drift[0].inCorrection], ['unrelated', true]);
});

test('nothing is patched or republished until the publication is verified', () => {
  const { nextSteps } = checkBase({ correction: 'Pay six.', shipped: 'Pay ten.', working: 'Pay ten.' });
  assert.deepEqual(nextSteps, ['verify-publication', 'audit-shipped']);
});

test('the ratios, the drift and the rebased text are those of similarity, diff and merge, for any strings', () => {
  check([versions(2)], ([working, shipped, correction]) => {
    const result = checkBase({ correction, shipped, working });
    assert.equal(result.toShipped, similarity(correction, shipped));
    assert.equal(result.toWorking, similarity(correction, working));
    assert.deepEqual(
      result.drift.map(({ inCorrection, ...change }) => change),
      diff(...[shipped, working].map((text) => text.replace(/[\r\n]+$/, ''))).changes,
    );
    const isRebased = result.verdict === 'carries-drift' || result.verdict === 'base-mismatch';
    assert.deepEqual(result.rebased, isRebased ? merge({ base: working, ours: shipped, theirs: correction }) : null);
  });
});

test("past similarity's limit, both ratios come from the word diff", () => {
  const body = `${OTHER}\n\n`.repeat(3000);
  const [shipped, working, correction] = [`ten ${body}in`, `six ${body}in`, `six ${body}by`];
  const result = checkBase({ correction, shipped, working });
  const { length } = shipped;
  assert.deepEqual([result.toShipped, result.toWorking], [(length - 5) / length, (length - 2) / length]);
  assert.deepEqual([result.verdict, result.approximate], ['carries-drift', true]);
  assert.equal(result.rebased.text, `ten ${body}by`);
});

test('bad arguments are named', () => {
  const texts = { correction: 'a', shipped: 'b', working: 'c' };
  const refuses = (message, ...args) => assert.throws(() => checkBase(...args), { code: 'invalid-argument', message });
  for (const margin of [-0.1, 15, Number.NaN, Infinity, '0.2', null]) refuses(/options\.margin/, texts, { margin });
  refuses(/options\.publication/, texts, { publication: 'posted' });
  refuses(/options\.margn/, texts, { margn: 0.1 });
  refuses(/texts\.working/, { ...texts, working: undefined });
  refuses(/texts/);
});
