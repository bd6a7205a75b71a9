// The laws of the part that the editor plugins share.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { bench } from '../support/bench.mjs';
import { contract } from '../support/contract.mjs';
import { structuredPair } from '../support/structured.mjs';
import { check, versions as editedTexts } from './texts.mjs';

const { versions } = await bench('quality/generator/case');
const { contractCases } = await bench('quality/mix');
const { pick, seeded } = await bench('random');
const { resolve, revisions } = await import('../../js/index.ts');
const { isBroken } = await import('../../js/base/tags.ts');
const { Baseline } = await import('../../js/editors/baseline.ts');
const { accept, reject } = await import('../../js/editors/decisions.ts');
const { Scheduler } = await import('../../js/editors/scheduler.ts');

const live = (old, now) => new Baseline(old, {}).compare(now);
/** In the order of the text. */
const decidable = ({ list, marks: all }) =>
  list.filter(({ change }) => change.isDecidable).sort((a, b) => all.indexOf(a.marks[0]) - all.indexOf(b.marks[0]));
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
  for (let left = 3 * decidable(redline).length + 10; redline.marks.length > 0; left--) {
    assert.ok(left > 0, `the review never ends: ${JSON.stringify([old, now]).slice(0, 500)}`);
    for (const { start, end, text } of redline.marks) {
      assert.ok(start >= 0 && start <= end && end <= now.length && (start === end) === (text !== ''));
    }
    const change = pick(random, decidable(redline));
    const before = [old, now];
    if (decision === 'accept') old = accept(redline, change) ?? assert.fail(JSON.stringify(before));
    else now = replaced(now, reject(redline, change));
    assert.notDeepEqual([old, now], before);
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

test('stepping reaches every change that can be decided, in both directions, and no other', () => {
  for (const direction of [1, -1]) {
    const redline = live(contract('v1'), contract('v2'));
    const reached = new Set();
    let picked;
    for (const _ of redline.marks) {
      picked = redline.step(picked?.mark.start ?? 0, direction, picked);
      reached.add(picked.listed.change);
    }
    assert.ok(reached.size > 10 && reached.size < redline.changes.length);
    assert.deepEqual(reached, new Set(redline.changes.filter(({ isDecidable }) => isDecidable)));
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

test('a decision writes what `resolve` does with `renumber`', () => {
  for (const [name, old, now] of pairs) {
    const redline = live(old, now);
    const all = [...revisions(redline.comparison).keys()];
    const resolved = (rejected) => resolve(redline.comparison, rejected, { renumber: true });
    for (const change of decidable(redline)) {
      assert.equal(replaced(now, reject(redline, change)), resolved(change.revisions), name);
      assert.equal(accept(redline, change), resolved(all.filter((index) => !change.revisions.includes(index))), name);
    }
    assert.deepEqual([replaced(now, reject(redline, 'all')), accept(redline, 'all')], [old, now], name);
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
      const replacements = reject(redline, redline.list[0]);
      assert.equal(replaced(now, replacements), old);
      const start = now.indexOf(passed);
      assert.ok(replacements.every((each) => each.end <= start || each.start >= start + passed.length));
    }
  }
});

test('numbers and references follow a decision, and a rejection touches only what differs', () => {
  const old = `1. ${A}\n\n2. ${B}\n\n3. See Section 2 by 🍎.`;
  const now = `1. ${C}\n\n2. ${A}\n\n3. ${B}\n\n4. See Section 3 by 🍏.`;
  const redline = live(old, now);
  const [insertion, edit] = ['insertion', 'edit'].map((kind) =>
    decidable(redline).find(({ change }) => change.kind === kind),
  );
  assert.equal(replaced(now, reject(redline, insertion)), old.replace('🍎', '🍏'));
  assert.equal(accept(redline, insertion), now.replace('🍏', '🍎'));
  assert.deepEqual(reject(redline, edit), [{ start: now.length - 3, end: now.length - 1, text: '🍎' }]);
  assert.deepEqual(
    reject(redline, 'all')
      .map(({ start, end, text }) => [now.slice(start, end), text])
      .slice(1),
    [
      ['3', '2'],
      ['4', '3'],
      ['3', '2'],
      ['🍏', '🍎'],
    ],
  );
  for (const follower of redline.list.filter((listed) => listed !== insertion && listed !== edit))
    assert.deepEqual([accept(redline, follower), reject(redline, follower)], [undefined, []]);
});

test('either end of a link decides both', () => {
  const versions = ['# Fees\n\nPay the fee now.', '# Fees\n\nPay [the fee](https://example.com) now.'];
  for (const [old, now] of [versions, versions.toReversed()]) {
    // Another change, so that this one is not the last, which takes everything along.
    const redline = live(`${old}\n\n${B}`, `${now}\n\n${B}\n\n${C}`);
    const ends = redline.list.filter(({ change }) => change.kind === 'edit');
    assert.equal(ends.length, 2);
    for (const end of ends) {
      assert.equal(accept(redline, end), `${now}\n\n${B}`);
      assert.equal(replaced(redline.comparison.new.text, reject(redline, end)), `${old}\n\n${B}\n\n${C}`);
    }
  }
});

test('no decision in HTML source leaves a tag without its partner', () => {
  const sources = ['old', 'new'].map((side) =>
    readFileSync(new URL(`../fixtures/html/tiptap-${side}.html`, import.meta.url), 'utf8'),
  );
  const redline = live(...sources);
  assert.ok(decidable(redline).length > 10);
  for (const listed of decidable(redline))
    for (const text of [accept(redline, listed), replaced(sources[1], reject(redline, listed))])
      assert.ok(!isBroken(text, sources), listed.change.summary);
});

test('whatever is listed as decidable can be accepted and rejected', () => {
  const generated = ['mixed', 'clauses'].flatMap((kind) =>
    Array.from({ length: 90 }, (_, seed) => structuredPair(kind, seed + 1)),
  );
  for (const [old, now] of [['- apples\n\nMay.', '1. apples\n\nJune.'], ...generated]) {
    const redline = live(old, now);
    for (const listed of decidable(redline))
      assert.ok(accept(redline, listed) !== undefined && reject(redline, listed).length > 0, listed.change.summary);
  }
});

test('deciding all makes the texts the same even if only spacing differs', () => {
  const [old, now] = ['Pay the fee\nnow.', 'Pay  the fee now.'];
  const redline = live(old, now);
  assert.deepEqual([redline.list, accept(redline, 'all'), replaced(now, reject(redline, 'all'))], [[], now, old]);
  assert.deepEqual([accept(live(old, old), 'all'), reject(live(old, old), 'all')], [undefined, []]);
});

test('a deletion is found from the white space that it left, and from nowhere else', () => {
  const redline = live([A, B, C].join('\n\n'), [A, '', C].join('\n\n'));
  assert.equal(redline.pickAtCursor(A.length + 2).listed.change.kind, 'deletion');
  assert.equal(redline.pickAtCursor(A.length - 2), undefined);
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

test('edits that never pause are compared each second, or less often if that would slow typing', async (t) => {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  let now = 0;
  t.mock.method(performance, 'now', () => now);
  for (const [cost, expected] of [
    [1, 5],
    [200, 2],
  ]) {
    let updates = 0;
    const update = () => {
      now += cost;
      updates++;
    };
    const scheduler = new Scheduler({ update, preview: () => true, isComposing: () => false, onError: assert.fail });
    for (let edit = 0; edit < 53; edit++) {
      scheduler.changed();
      await Promise.resolve();
      now += 120;
      t.mock.timers.tick(120);
    }
    scheduler.dispose();
    assert.equal(updates, expected);
  }
});
