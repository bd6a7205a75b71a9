// The laws of the part that the editor plugins share.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { bench } from '../support/bench.mjs';
import { contract } from '../support/contract.mjs';
import { check, versions as editedTexts } from './texts.mjs';

const { versions } = await bench('quality/generator/case');
const { contractCases } = await bench('quality/mix');
const { seeded } = await bench('random');
const { resolve } = await import('../../js/index.ts');
const { Baseline } = await import('../../js/editors/baseline.ts');
const { Scheduler } = await import('../../js/editors/scheduler.ts');

const live = (old, now) => new Baseline(old, {}).compare(now);
const replaced = (text, replacements) =>
  replacements.reduceRight((result, { start, end, text }) => result.slice(0, start) + text + result.slice(end), text);
// To `compare`, an accent is the same whether or not it is composed.
const wording = (text) => text.replace(/\s+/g, '').normalize('NFC');
const shown = (old, now) =>
  live(old, now).marks.map((mark) => [mark.kind, mark.text || now.slice(mark.start, mark.end)]);

/** Decides changes in a random order, comparing afresh after each as an editor does, until none is left. */
function review(old, now, decision, random) {
  let redline = live(old, now);
  // Undoing one change can part another into several.
  for (let left = 3 * redline.changes.length + 10; redline.changes.length > 0; left--) {
    assert.ok(left > 0, `the review never ends: ${JSON.stringify([old, now]).slice(0, 500)}`);
    for (const { start, end, text } of redline.marks) {
      assert.ok(start >= 0 && start <= end && end <= now.length && (start === end) === (text !== ''));
    }
    const change = redline.changes[Math.floor(random() * redline.changes.length)];
    if (decision === 'accept') old = redline.accept(change);
    else now = replaced(now, redline.reject(change));
    redline = live(old, now);
  }
  return decision === 'accept' ? old : now;
}

const pairs = contractCases(5)
  // The last two change the layout, so that blocks with the same text read differently.
  .filter((_, index) => [1, 2, 3, 56, 58].includes(index))
  .map((generated) => [generated.name, versions(generated).old.text, versions(generated).new.text]);
pairs.push(['the contract', contract('v1'), contract('v2')]);

for (const decision of ['reject', 'accept']) {
  test(`to ${decision} every change, one at a time, ends at the ${decision === 'reject' ? 'original' : 'current'} wording`, () => {
    const random = seeded(1);
    const flat = (text) => text.replace(/\s+/g, ' ').trim();
    for (const [name, old, now] of pairs) {
      assert.equal(flat(review(old, now, decision, random)), flat(decision === 'reject' ? old : now), name);
    }
  });

  test(`to ${decision} every change comes to an end for awkward texts too`, () => {
    check(
      [editedTexts(1)],
      ([old, now]) => {
        assert.equal(wording(review(old, now, decision, seeded(1))), wording(decision === 'reject' ? old : now));
      },
      200,
    );
  });
}

test('a preview of a keystroke shows what the full comparison then does', () => {
  const [old, now] = [contract('v1'), contract('v2')];
  const drawn = (marks) => marks.map(({ kind, start, end, text }) => [kind, start, end, text].join());
  const baseline = new Baseline(old, {});
  const ends = [...now.matchAll(/[a-z](?= )/g)].filter((_, index) => index % 40 === 0).map(({ index }) => index + 1);
  const previewed = ends.filter((at) => {
    baseline.compare(now);
    const typed = `${now.slice(0, at)}x${now.slice(at)}`;
    const marks = baseline.preview(typed);
    if (marks) assert.deepEqual(drawn(marks), drawn(baseline.compare(typed).marks));
    return marks;
  });
  assert.ok(previewed.length > ends.length / 2);
  baseline.compare(now);
  assert.equal(baseline.preview(now.replace(' the ', ' the\n\n')), null);
});

test('stepping reaches every change, in both directions, and finds it at the cursor', () => {
  for (const direction of [1, -1]) {
    const redline = live(contract('v1'), contract('v2'));
    const reached = new Set();
    let cursor = 0;
    for (const _ of redline.marks) {
      const mark = redline.step(cursor, direction);
      cursor = mark.start;
      assert.equal(redline.at(cursor), mark.change);
      reached.add(mark.change);
    }
    assert.equal(reached.size, 100);
  }
});

const [A, B, C] = [
  'The Supplier shall deliver the goods to the warehouse before noon.',
  'Payment falls due thirty days after the date of each invoice.',
  'Neither party is liable for any delay that it could not prevent.',
];

test('each kind of change has its marks', () => {
  assert.deepEqual(shown(B, B.replace('thirty', 'sixty')), [
    ['deleted', 'thirty'],
    ['inserted', 'sixty'],
  ]);
  assert.deepEqual(shown(`1. ${A}\n\n2. ${B}`, `1. ${B}`), [
    ['deleted', `1. ${A}`],
    ['old-number', '2. '],
    ['new-number', '1. '],
  ]);
  assert.deepEqual(shown(`${A} ${B}`, `${A}\n\n${B}`), [['split', '¶']]);
  assert.deepEqual(shown(`${A}\n\n${B}`, `${A} ${B}`), [['joined', '¶']]);
  assert.equal(live(`${A}\n\n${B}`, `${A} ${B}`).marks[0].start, A.length);
  assert.deepEqual(shown('# Fees', '## Fees'), [['restyled', '## Fees']]);
  const edited = A.replace('noon', 'dusk');
  assert.deepEqual(shown([A, B, C].join('\n\n'), [B, C, edited].join('\n\n')), [
    ['moved-from', A],
    ['moved-to', edited],
    ['deleted', 'noon'],
    ['inserted', 'dusk'],
  ]);
  assert.deepEqual(shown([A, B, C].join(' '), [B, C, A].join(' ')), [
    ['moved-from', A],
    ['moved-to', A],
  ]);
});

test('rejecting a change writes what `resolve` does', () => {
  for (const [name, old, now] of pairs) {
    const redline = live(old, now);
    for (const change of redline.changes) {
      assert.equal(replaced(now, redline.reject(change)), resolve(redline.comparison, [change.index]), name);
    }
  }
});

test('rejecting a move leaves alone the text that it passed, in either direction', () => {
  const passed = `${B} ${C}`;
  for (const [between, label] of [
    ['\n\n', '- '],
    [' ', ''],
  ]) {
    const versions = [
      [A, passed],
      [passed, A],
    ].map((parts) => parts.map((part) => label + part).join(between));
    for (const [old, now] of [versions, versions.toReversed()]) {
      const redline = live(old, now);
      const replacements = redline.reject(redline.changes[0]);
      assert.equal(replaced(now, replacements), old);
      const start = now.indexOf(passed);
      assert.ok(replacements.every((each) => each.end <= start || each.start >= start + passed.length));
    }
  }
});

test('a deletion is found from the white space that it left, and from nowhere else', () => {
  const redline = live([A, B, C].join('\n\n'), [A, '', C].join('\n\n'));
  assert.equal(redline.at(A.length + 2).kind, 'deletion');
  assert.equal(redline.at(A.length - 2), null);
});

test('the scheduler follows cheap edits at once, waits after dear ones, and sits out a composition', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  const state = { now: 0, cost: 1, updates: 0, isComposing: false };
  t.mock.method(performance, 'now', () => state.now);
  const update = () => {
    state.now += state.cost;
    state.updates++;
  };
  const scheduler = new Scheduler({ update, isComposing: () => state.isComposing, onError: assert.fail });
  const edit = async () => {
    scheduler.changed();
    await Promise.resolve();
    return state.updates;
  };
  const pause = () => {
    t.mock.timers.tick(1000);
    return state.updates;
  };
  assert.equal(await edit(), 1);
  state.cost = 100;
  assert.deepEqual([await edit(), await edit(), await edit(), await edit(), pause()], [2, 3, 3, 3, 4]);
  state.isComposing = true;
  assert.deepEqual([await edit(), pause(), scheduler.flush()], [4, 4, false]);
  state.isComposing = false;
  assert.equal(pause(), 5);
  await edit();
  scheduler.dispose();
  assert.equal(pause(), 5);
});
