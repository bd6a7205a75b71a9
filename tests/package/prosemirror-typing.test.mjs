// What is drawn while typing goes on, and once it pauses.
import '../support/prosemirror-dom.mjs';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { acceptChangeAt, getChanges, redline, rejectChange, selectChangeAt } from 'anchorline/prosemirror';
import fc from 'fast-check';
import { EditorState } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';
import { builders, CLAUSES } from '../support/prosemirror.mjs';
import { anyEdit, assertSame, makeEdit, schema } from '../support/prosemirror-cases.mjs';

const { doc, p, ol, ul, li, quote, table } = builders(schema);
const [A, B, C, D, E] = CLAUSES;

function show(original, now, options) {
  const plugins = [redline({ original, onError: assert.ifError, ...options })];
  return new EditorView(document.createElement('div'), { state: EditorState.create({ doc: now, plugins }) });
}

function usePauses(t) {
  t.mock.timers.enable({ apis: ['setTimeout'] });
  return async () => {
    await Promise.resolve();
    t.mock.timers.tick(1000);
    await Promise.resolve();
  };
}

const marked = ({ dom }, kind) => [...dom.querySelectorAll(`.anchorline-${kind}`)].map((each) => each.textContent);

/** Each piece of text with the marks around it. The order of attributes and classes says only how it came about. */
function picture({ dom }) {
  const classesOf = (element) => [...element.classList].filter((name) => name.startsWith('anchorline')).sort();
  return [...dom.querySelectorAll('[class*="anchorline"]')].map((each) => `${classesOf(each)} ${each.textContent}`);
}

/** The letters that a reader would take for the original's. */
function lettersBefore({ dom }) {
  const copy = dom.cloneNode(true);
  const isNew = '.anchorline-inserted, .anchorline-moved-to, .anchorline-new-number';
  for (const each of copy.querySelectorAll(isNew)) each.remove();
  return letters(copy.textContent);
}
const letters = (text) => text.replace(/[^a-z]/gi, '');

const line = fc.constantFrom('a', 'a', 'a a', 'a b a b', 'b', '1. a', '2. a', '😀', ' ', A, A, B, p());
const lines = fc.array(line, { minLength: 1, maxLength: 3 });
const items = lines.map((all) => all.map((each) => li(each)));
const block = fc.oneof(
  { weight: 5, arbitrary: line },
  items.map((all) => ol(...all)),
  items.map((all) => ul(li('a', ul(...all)))),
  lines.map((all) => quote(...all)),
  lines.map((all) => table(...all.map((each) => [each, 'a']))),
);

test('after any edits the marks account for every letter, and at a pause they are those of a fresh editor', async (t) => {
  const pause = usePauses(t);
  // With no time passing, what can't be mended is compared whole before the next frame.
  t.mock.method(performance, 'now', () => 0);
  let mended = 0;
  const law = async (blocks, bursts) => {
    const original = doc(...blocks);
    const view = show(original, original);
    for (const burst of bursts) {
      for (const edit of burst) {
        makeEdit(view, edit);
        const isDrawnAtOnce = lettersBefore(view) === letters(original.textContent);
        await Promise.resolve();
        mended += Number(isDrawnAtOnce && !view.state.doc.eq(original));
        assert.equal(lettersBefore(view), letters(original.textContent));
      }
      const fresh = show(original, view.state.doc);
      assert.deepEqual(getChanges(view.state), getChanges(fresh.state));
      await pause();
      assert.deepEqual(picture(view), picture(fresh));
      fresh.destroy();
    }
    view.destroy();
  };
  const bursts = fc.array(fc.array(anyEdit, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 3 });
  await fc.assert(fc.asyncProperty(fc.array(block, { minLength: 1, maxLength: 7 }), bursts, law), {
    seed: 7,
    numRuns: 150,
  });
  assert.ok(mended > 400);
});

test('an edit is drawn at once, deep in a list too, and the marks elsewhere keep their elements', () => {
  const view = show(doc(ol(A, B, C, D, E)), doc(ol(A.replace('thirty', 'sixty'), B, C, D, E)));
  const elements = [...view.dom.querySelectorAll('.anchorline-inserted, .anchorline-deleted')];
  const at = view.state.doc.content.size - E.length - 3;
  view.dispatch(view.state.tr.insertText('Letters', at, at + 'Notices'.length));
  assert.deepEqual(
    [marked(view, 'deleted'), marked(view, 'inserted')],
    [
      ['thirty', 'Notices'],
      ['sixty', 'Letters'],
    ],
  );
  assert.ok(elements.every((each) => view.dom.contains(each)));
  view.destroy();
});

test('blocks that are gone from one place stand in the order that they had', () => {
  const view = show(doc(C, D, A, B), doc(B, C, D));
  assert.deepEqual(marked(view, 'point'), [A, B]);
  view.destroy();
});

test('a move that reaches past the stretch is found at the pause', async (t) => {
  const pause = usePauses(t);
  const view = show(doc(A, B, C, D), doc(B, C, D));
  view.dispatch(view.state.tr.insert(view.state.doc.content.size, p(A)));
  assert.deepEqual([marked(view, 'inserted'), marked(view, 'moved-to')], [[A], []]);
  await pause();
  assert.deepEqual([marked(view, 'inserted'), marked(view, 'moved-to')], [[], [A]]);
  view.destroy();
});

test('a pick outlasts an edit in another block, but not typing at the cursor', () => {
  const view = show(doc(A, B, C, D), doc(A, C.replace('Neither', 'Any'), D));
  const pickDeletion = () =>
    selectChangeAt(getChanges(view.state).findIndex(({ kind }) => kind === 'deletion'))(view.state, (tr) =>
      view.updateState(view.state.apply(tr)),
    );
  view.setProps({ handleScrollToSelection: () => true });
  pickDeletion();
  view.dispatch(view.state.tr.insertText('x'));
  assert.deepEqual(marked(view, 'picked'), []);
  pickDeletion();
  view.dispatch(view.state.tr.insertText('Now ', 1));
  assert.deepEqual(marked(view, 'picked'), [B]);
  rejectChange(view.state, view.dispatch, view);
  assertSame(view.state.doc, doc(`Now ${A}`, B, C.replace('Neither', 'xAny'), D));
  view.destroy();
});

test('onChanges is told each new list, outside any update, and may dispatch', async (t) => {
  const pause = usePauses(t);
  const told = [];
  const onChanges = (changes) => {
    told.push(changes.map(({ summary }) => summary));
    if (changes.length === 2) acceptChangeAt(1)(view.state, view.dispatch, view);
  };
  const view = show(doc(A, B), doc(A.replace('goods', 'parts'), B), { onChanges });
  assert.deepEqual(told, []);
  await pause();
  const end = view.state.doc.content.size - 1;
  view.dispatch(view.state.tr.insertText('x', end));
  view.dispatch(view.state.tr.delete(end, end + 1));
  await pause();
  assert.deepEqual(told, [['goods → parts']]);
  view.dispatch(view.state.tr.insertText(' Now', end));
  assert.equal(told.length, 1);
  await pause();
  await pause();
  assert.deepEqual(told.slice(1), [['goods → parts', 'added “Now”'], ['goods → parts']]);
  view.dispatch(view.state.tr.insertText(' Later', end));
  view.destroy();
  await pause();
  assert.equal(told.length, 3);
});
