import assert from 'node:assert/strict';
import { test } from 'node:test';
import { acceptChange, getOriginal, nextChange, redline, rejectChange, setOriginal } from 'anchorline/prosemirror';
import fc from 'fast-check';
import { undo } from 'prosemirror-history';
import { EditorState, TextSelection } from 'prosemirror-state';
import { builders, CLAUSES, makeSchema } from '../support/prosemirror.mjs';
import {
  anyEdit,
  assertSame,
  CONTRACT,
  edited,
  open,
  rows,
  SINGLE_CHANGES,
  schema,
} from '../support/prosemirror-cases.mjs';

const { doc, p, ol, ul, li, table, marked } = builders(schema);
const [A, B, C, D] = CLAUSES;

/** Settles one change after another, skipping some each time, and says how many there were. */
function settleAll(editor, command, skip = 0) {
  let count = 0;
  for (; editor.run(nextChange); count++) {
    assert.ok(count < 100, `settling never ends at ${editor.state.doc}`);
    assert.notEqual(editor.decorations().length, 0);
    for (let i = 0; i < skip; i++) editor.run(nextChange);
    assert.ok(editor.run(command));
    editor.state.doc.check();
    getOriginal(editor.state).check();
  }
  return count;
}

for (const [name, versions] of Object.entries(SINGLE_CHANGES)) {
  test(`${name} is one change, to reject, undo or accept, in either direction`, () => {
    for (const [original, now] of [versions, versions.toReversed()]) {
      const editor = open(original, now);
      assert.equal(settleAll(editor, rejectChange), 1);
      assertSame(editor.state.doc, original);
      editor.run(undo);
      assertSame(editor.state.doc, now);
      assert.equal(settleAll(editor, acceptChange), 1);
      assertSame(getOriginal(editor.state), now);
    }
  });
}

function rejectAt(original, now, words) {
  const editor = open(original, now);
  now.descendants((child, position) => {
    if (!child.text?.includes(words)) return;
    const cursor = TextSelection.create(now, position + child.text.indexOf(words) + 1);
    editor.state = editor.state.apply(editor.state.tr.setSelection(cursor));
  });
  editor.run(rejectChange);
  return editor.state.doc;
}

test('a move and an edit within it are rejected apart', () => {
  const edited = A.replace('thirty', 'sixty');
  const versions = [doc(A, B, C, D), doc(B, C, D, edited)];
  assertSame(rejectAt(...versions, 'sixty'), doc(B, C, D, A));
  assertSame(rejectAt(...versions, 'Supplier'), doc(edited, B, C, D));
  assertSame(rejectAt(...versions, 'Ireland'), versions[1]);
});

test('a deleted column is told from an edit beside it', () => {
  const edited = rows.with(1, ['Copper wire', '45', 'reel']);
  const narrow = (all) => doc(table(...all.map((cells) => cells.slice(0, 2))));
  assertSame(rejectAt(doc(table(...rows)), narrow(edited), '45'), narrow(rows));
});

test('the first of several paragraphs typed into an empty one takes its place', () => {
  assertSame(rejectAt(doc(p()), doc(A, B), 'Supplier'), doc(p(), B));
});

test('rejecting a wrapper keeps the edits in it', () => {
  const edited = B.replace('euros', 'pounds');
  assertSame(rejectAt(doc(A, B, C), doc(A, ul(edited), C), 'invoice'), doc(A, edited, C));
});

test('a change that the schema forbids alone takes its neighbour along, and no more', () => {
  const edited = C.replace('court', 'judge');
  assertSame(
    rejectAt(doc(ol(li(A, ul(B))), C), doc(ol(li(D, ul(B))), edited), 'Ireland'),
    doc(ol(li(A, ul(B))), edited),
  );
});

test('options hide what they name, and not formatting', () => {
  const options = { ignoreCase: true, ignoreWhitespace: true };
  assert.equal(open(doc(A), doc(A.toUpperCase().replace(' ', '  ')), options).run(nextChange), false);
  assert.equal(open(doc(A), doc(p(marked('em', A.toUpperCase()))), options).run(nextChange), true);
  assert.equal(open(doc(`${A} ${B}`), doc(A, B), options).run(nextChange), true);
});

test('an option hides nothing else that the engine overlooks', () => {
  const isShown = (original, now, options) => open(doc(original), doc(now), options).run(nextChange);
  assert.equal(isShown(A, A.toUpperCase(), { ignoreCase: true }), false);
  assert.equal(isShown(A, A.toUpperCase().replace(' ', '  '), { ignoreCase: true }), true);
  assert.equal(isShown(`1. ${A}`, `1) ${A}`, { ignoreCase: true }), true);
  assert.equal(isShown(`${A} Café`, `${A} Cafe\u0301`, { ignoreCase: true }), true);
  assert.equal(isShown(`${A} Café`, `${A}\u00a0Cafe\u0301`, { ignoreTypography: true }), false);
  assert.equal(isShown(`${A} 10.0`, `${A} 10.1`, { numericTolerance: 0.2 }), false);
  assert.equal(isShown(`${A} Café`, `${A} CAFE\u0301`, { ignoreCase: true }), true);
  assert.equal(isShown(`${A} 東 京`, `${A} 東京`, { ignoreWhitespace: true }), true);
  assert.equal(isShown(`${A} a,b`, `${A} a, b`, { ignoreWhitespace: true }), true);
});

test('the original may come from another schema of the same shape', () => {
  const twin = builders(makeSchema());
  const editor = open(twin.doc(twin.ol(A, B)), doc(ol(A)));
  assert.equal(settleAll(editor, rejectChange), 1);
  assertSame(editor.state.doc, doc(ol(A, B)));
  editor.run(setOriginal(twin.doc(C)));
  assertSame(getOriginal(editor.state), doc(C));
});

test('a wrong original or option is named', () => {
  assert.throws(() => redline({ original: 'text' }), /config.original must be a ProseMirror node/);
  assert.throws(() => redline({ original: doc(A), moves: true }), /config.moves is unknown/);
  assert.throws(() => open(p(A), doc(A)), /must be a 'doc' node/);
  assert.equal(rejectChange(EditorState.create({ doc: doc(A) })), false);
});

test('an error of the engine is reported, and the redline comes back when it can', () => {
  const codes = [];
  const editor = open(doc(A), doc('a'.repeat(32_000_001)), { onError: ({ code }) => codes.push(code) });
  assert.deepEqual(codes, ['too-large']);
  assert.deepEqual(editor.decorations(), []);
  editor.state = editor.state.apply(editor.state.tr.insertText(B, 1, editor.state.doc.content.size - 1));
  settleAll(editor, rejectChange);
  assertSame(editor.state.doc, doc(A));
});

test('a new number is marked without the space after it', () => {
  const marked = open(doc(`7.1 ${A}`), doc(`7.2 ${A}`)).decorations();
  assert.deepEqual(
    marked.map(({ from, to }) => [from, to]),
    [
      [1, 1],
      [1, 4],
    ],
  );
});

test('a typed label in a numbered list is no change', () => {
  assertSame(rejectAt(doc(`1. ${A}`, B), doc(ol(`1. ${A}`), B), '1.'), doc(`1. ${A}`, B));
});

test('after any edits, rejecting every change gives the original, and accepting every change leaves none', () => {
  const law = (edits, skip) => {
    const now = edited(edits);
    const rejecting = open(CONTRACT, now);
    settleAll(rejecting, rejectChange, skip);
    assertSame(rejecting.state.doc, CONTRACT);
    const accepting = open(CONTRACT, now);
    settleAll(accepting, acceptChange, skip);
    assertSame(getOriginal(accepting.state), now);
  };
  // A clause is accepted under another number, which counting would then give it for ever.
  const examples = [
    [
      [
        [17, 1, 0],
        [9, 1, 0],
        [17, 909, 0],
        [0, 1824, 0],
      ],
      2,
    ],
  ];
  fc.assert(fc.property(fc.array(anyEdit, { maxLength: 10 }), fc.nat(3), law), { seed: 7, numRuns: 250, examples });
});

test('no table is ever ragged while a column and an edited cell are settled', () => {
  const cell = fc.constantFrom('', '', '40', '12', 'box', 'Copper wire', A, B);
  const grid = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 4 });
  const law = (all, column, row, isReversed, skip) => {
    const keyed = all.map((cells, index) => [CLAUSES[index + 2], ...cells]);
    const narrow = keyed.map((cells) => cells.toSpliced(column + 1, 1));
    narrow[row % all.length][1] += ' more';
    const versions = [keyed, narrow].map((each) =>
      doc(table(...each.map((cells) => cells.map((text) => text || p())))),
    );
    const [original, now] = isReversed ? versions.toReversed() : versions;
    const editor = open(original, now);
    const rejectAndCheck = (state, dispatch) => {
      const isDone = rejectChange(state, dispatch);
      assert.equal(new Set(editor.state.doc.firstChild.children.map((each) => each.childCount)).size, 1);
      return isDone;
    };
    settleAll(editor, rejectAndCheck, skip);
    assertSame(editor.state.doc, original);
  };
  fc.assert(fc.property(grid, fc.nat(2), fc.nat(3), fc.boolean(), fc.nat(1), law), { seed: 7, numRuns: 150 });
});
