// The marks that are mended around an edit, and the exact list that CodeMirror's state gives whatever was mended.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EditorState } from '@codemirror/state';
import { bench } from '../support/bench.mjs';
import { contract } from '../support/contract.mjs';
import { structuredPair } from '../support/structured.mjs';

const { between, pick, seeded } = await bench('random');
const { compare } = await import('../../js/index.ts');
const { getChanges, redline } = await import('../../js/codemirror.ts');
const { Baseline } = await import('../../js/editors/baseline.ts');
const { show, shownField } = await import('../../js/editors/codemirror/shown.ts');
const { Model } = await import('../../js/viewer/model.ts');

const drawn = (marks) => marks.map(({ kind, start, end, text }) => [kind, start, end, text].join());
const exact = (old, now) => drawn(new Baseline(old, {}).compare(now).marks);
function draftOf(old, now) {
  const baseline = new Baseline(old, {});
  return baseline.draft(baseline.compare(now));
}

for (const [name, typed] of [
  ['a keystroke', 'x'],
  ['a paragraph break', '\n\n'],
  ['a paste', ' at once.\n\nNo other remedy is open to either side'],
]) {
  test(`${name} in the contract is mended to what the whole comparison then shows`, () => {
    const [old, now] = [contract('v1'), contract('v2')];
    const draft = draftOf(old, now);
    const ends = [...now.matchAll(/[a-z](?= )/g)].filter((_, index) => index % 40 === 0).map(({ index }) => index + 1);
    const mended = ends.filter((at) => {
      const text = now.slice(0, at) + typed + now.slice(at);
      const marks = draft.mend(text)?.marks;
      if (marks) assert.deepEqual(drawn(marks), exact(old, text), text.slice(at - 80, at + 80));
      return marks;
    });
    assert.ok(mended.length > ends.length * 0.9, `${mended.length} of ${ends.length}`);
  });
}

test('code, tables, and blocks that were split, joined or moved are mended, key by key', () => {
  const [A, B, C, D, E] = [
    'The Supplier shall deliver the goods to the warehouse before noon.',
    'Payment falls due thirty days after the date of each invoice.',
    'Neither party is liable for any delay that it could not prevent.',
    'This agreement is governed by the laws of Scotland.',
    'Notices must be in writing and delivered by hand.',
  ];
  const code = '```js\nopen(file);\n\nclose(file);\n```';
  const table = '| Item | Fee |\n| --- | --- |\n| Bolts | 10 |\n| Nuts | 20 |\n| Nails | 30 |\n| Screws | 40 |';
  // Too long for one stretch, so that no mend can be a whole comparison.
  const filler = Array.from({ length: 1000 }, (_, index) => `Schedule item ${index} is agreed.`).join('\n\n');
  const old = [E, '# Terms', `${A} ${B}`, code, table, C, D, filler].join('\n\n');
  let now = ['# Terms', A, B, code, table, `${C} ${D}`, filler, E].join('\n\n');
  let draft = draftOf(old, now);
  for (const word of ['close', 'Nails', 'thirty', 'Scotland', 'writing', 'Terms', 'item 999']) {
    for (const key of 'xy') {
      now = now.replace(word, word + key);
      draft = draft.mend(now);
      assert.deepEqual(draft && drawn(draft.marks), exact(old, now), word);
    }
  }
});

const TYPED = [
  'a',
  'a',
  'pay ',
  'fee due. ',
  ' ',
  '\n',
  '\n\n',
  '1. ',
  '2. ',
  '- ',
  '# ',
  '|',
  '```\n',
  '**',
  '    ',
  '🍎',
  '北',
];

/** Types, deletes, or pastes a part of the same text. */
function randomEdit(random, text) {
  const span = (most) => {
    const from = between(random, 0, text.length);
    return [from, Math.min(text.length, from + between(random, 0, most))];
  };
  const [from, to] = span(pick(random, [0, 0, 1, 40]));
  return { from, to, insert: pick(random, [pick(random, TYPED), pick(random, TYPED), '', text.slice(...span(60))]) };
}

test('after any edits the list is a fresh comparison’s at once, and the mended marks lie within the text', () => {
  const paused = (state) => state.update({ effects: show.of() }).state;
  const said = ({ kind, place, summary, oldText, newText }) => [kind, place, summary, oldText, newText];
  let [edits, mends] = [0, 0];
  for (let seed = 1; seed <= 240; seed++) {
    const random = seeded(seed);
    const repetitive = () => Array.from({ length: between(random, 0, 30) }, () => pick(random, TYPED)).join('');
    const kind = pick(random, ['mixed', 'clauses', 'table', 'list', 'code', null, null, null]);
    const [old, doc] = kind ? structuredPair(kind, seed) : Array(2).fill(repetitive());
    const extensions = redline({ original: old, onError: assert.fail });
    const original = EditorState.create({ doc: old }).doc.toString();
    let state = paused(EditorState.create({ doc, extensions }));
    for (let step = 1; step <= 12; step++) {
      state = state.update({ changes: randomEdit(random, state.doc.toString()) }).state;
      const [now, { draft }] = [state.doc.toString(), state.field(shownField)];
      [edits, mends] = [edits + 1, mends + Number(draft !== null)];
      for (const { start, end, text, old: was, kind } of draft?.marks ?? []) {
        assert.ok(start >= 0 && start <= end && end <= now.length, `seed ${seed}`);
        if (kind === 'deleted' && start === end) assert.equal(text, original.slice(was.start, was.end), `seed ${seed}`);
      }
      if (step % 4 > 0) continue;
      assert.deepEqual(
        getChanges(state).map(said),
        new Model(compare(original, now)).list().entries.map(said),
        `seed ${seed}`,
      );
      state = paused(state);
    }
  }
  assert.ok(mends > edits / 2, `${mends} of ${edits}`);
});

test('getChanges needs no view, is of that very state, and is kept', () => {
  assert.deepEqual(getChanges(EditorState.create({ doc: 'Pay.' })), []);
  const state = EditorState.create({
    doc: 'Pay within 45 days.',
    extensions: redline({ original: 'Pay within 30 days.' }),
  });
  const later = state.update({ changes: { from: 0, to: 3, insert: 'Settle' } }).state;
  const placed = (own) => getChanges(own).map(({ summary, from, to }) => [summary, own.sliceDoc(from, to)]);
  assert.deepEqual(placed(later), [
    ['30 → 45 days', '45'],
    ['Pay → Settle', 'Settle'],
  ]);
  assert.deepEqual(placed(state), [['30 → 45 days', '45']]);
  assert.equal(getChanges(state.update({ selection: { anchor: 2 } }).state)[0], getChanges(state)[0]);
});
