import assert from 'node:assert/strict';
import { test } from 'node:test';
import { acceptChange, getOriginal, nextChange, redline, rejectChange, setOriginal } from 'anchorline/prosemirror';
import fc from 'fast-check';
import * as commands from 'prosemirror-commands';
import { history, undo } from 'prosemirror-history';
import { liftListItem, sinkListItem, splitListItem, wrapInList } from 'prosemirror-schema-list';
import { EditorState, Selection, TextSelection } from 'prosemirror-state';
import { builders, CLAUSES, makeSchema } from '../support/prosemirror.mjs';

const schema = makeSchema();
const { doc, p, h, ol, ul, li, quote, code, table, image, marked, node, holder } = builders(schema);
const [A, B, C, D, E, F, G, H] = CLAUSES;

function open(original, now, options) {
  const plugin = redline({ original, onError: assert.ifError, ...options });
  const editor = {
    state: EditorState.create({ doc: now, plugins: [history(), plugin] }),
    run: (command) =>
      command(editor.state, (tr) => {
        editor.state = editor.state.apply(tr);
      }),
    decorations: () => plugin.props.decorations(editor.state).find(),
  };
  return editor;
}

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

function assertSame(actual, expected) {
  assert.ok(actual.eq(expected), `${actual}\nis not\n${expected}`);
}

const link = (href) => p('See ', marked('link', 'the terms', { href }), ' online.');
const rows = [
  ['Item', 'Price', 'Unit'],
  ['Copper wire', '40', 'reel'],
  ['Steel bolts', '12', 'box'],
];
const inCell = (...blocks) => {
  const cell = holder('table_cell');
  return doc(node('table')(node('table_row')(cell('Terms'), cell(...blocks))));
};

const SINGLE_CHANGES = {
  'a word': [doc(A, B), doc(A.replace('thirty', 'sixty'), B)],
  'bold words': [doc(p(A, marked('strong', ' Promptly'), ' so.')), doc(`${A} so.`)],
  'a space': [doc(A), doc(A.replace(' ', '  '))],
  'a word and a second space': [doc(A), doc(A.replace('thirty', 'sixty '))],
  'a paragraph': [doc(A, B, C), doc(A, C)],
  'an empty paragraph': [doc(A, p(), C), doc(A, C)],
  'the first words': [doc(p()), doc(A)],
  'a list item': [doc(ol(A, B, C)), doc(ol(A, C))],
  'a nested list': [doc(ol(li(A, ul(B, C)), D)), doc(ol(A, D))],
  'a whole list': [doc(A, ul(B, C), D), doc(A, D)],
  'a kind of list': [doc(ol(A, B)), doc(ul(A, B))],
  'an indented item': [doc(ol(A, B, C)), doc(ol(li(A, ol(B)), C))],
  'an item lifted out': [doc(ul(A, B, C)), doc(ul(A), B, ul(C))],
  'a quotation': [doc(A, B, C, D), doc(A, quote(B, C), D)],
  'a row': [doc(table(...rows)), doc(table(rows[0], rows[2]))],
  'a column': [doc(table(...rows)), doc(table(...rows.map(([a, , c]) => [a, c])))],
  'a cell': [doc(table(...rows)), doc(table(rows[0], rows[1], ['Steel bolts', '15', 'box']))],
  'a first column': [doc(table(['Copper wire, tinned', '40'], ['Steel bolts', '12'])), doc(table(['40'], ['12']))],
  'a column with most of the words': [doc(table([A, '40'], [B, '12'])), doc(table(['40'], ['12']))],
  'the first words of a row': [doc(table(rows[0], [p(), p(), p()])), doc(table(rows[0], [p(), 'Free', p()]))],
  'a word in the second paragraph of a cell': [inCell(A, B), inCell(A, B.replace('euros', 'pounds'))],
  'a paragraph in a cell': [inCell(A, B, C), inCell(A, C)],
  'a quotation in a cell': [inCell(A, B), inCell(quote(A, B))],
  'a column in a cell': [inCell(table(...rows)), inCell(table(...rows.map(([a, , c]) => [a, c])))],
  'a heading level': [doc(h(1, 'Terms'), A), doc(h(2, 'Terms'), A)],
  'a short heading': [doc(h(1, 'Fee'), A), doc(h(1, 'Charges'), A)],
  'a letter in a short paragraph': [doc(A, 'Hi', B), doc(A, 'Hit', B)],
  'a typed label': [doc(`7.1 ${A}`), doc(`7.2 ${A}`)],
  'an indent in code': [doc(code('if (a)\n  b();')), doc(code('if (a)\n    b();'))],
  'an image': [doc(p(A, image('a.png'))), doc(A)],
  'the source of an image': [doc(p(A, image('a.png'))), doc(p(A, image('b.png')))],
  'a rule': [doc(A, node('horizontal_rule')(), B), doc(A, B)],
  'a hard break': [doc(p(A, node('hard_break')(), B)), doc(`${A} ${B}`)],
  'a footnote': [doc(p(A, node('footnote')('See page four'))), doc(p(A, node('footnote')('See page five')))],
  'a link target': [doc(link('/a')), doc(link('/b'))],
  'an unnamed mark': [doc(p(marked('highlight', A))), doc(p(marked('highlight', A, { colour: 'red' })))],
  'an unnamed attribute': [doc(A), doc(node('paragraph', { align: 'right' })(A))],
  'an attribute of the document': [doc(A), holder('doc', { language: 'ga' })(A)],
  'a moved paragraph': [doc(A, B, C, D), doc(B, C, D, A)],
  'a moved item': [doc(ol(A, B, C, D)), doc(ol(B, C, D, A))],
  'an item moved out of its list': [doc(ol(A, B), C, D), doc(ol(B), C, D, A)],
  'a moved sentence': [doc(`${A} ${B} ${C}`, `${D} ${E} ${F}`), doc(`${A} ${C}`, `${D} ${E} ${B} ${F}`)],
  'a split': [doc(`${A} ${B}`, C), doc(A, B, C)],
  'a split with an empty paragraph in it': [doc(`${A} ${B}`, C), doc(A, p(), B, C)],
  'a split in place of two hard breaks': [doc(p(A, node('hard_break')(), node('hard_break')(), B)), doc(A, B)],
  'a sentence moved out to a paragraph': [doc(`${A} ${B} ${C}`, D, E), doc(`${A} ${C}`, D, B, E)],
  'the way an accent is stored': [doc(`${A} Café`), doc(`${A} Cafe\u0301`)],
  'a split item': [doc(ol(`${A} ${B}`, C)), doc(ol(A, B, C))],
};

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

const CONTRACT = doc(
  h(1, 'Supply agreement'),
  p('1. ', marked('strong', 'Delivery.'), ` ${A} ${H}`),
  ol(li(B, ul(C, 'Short item')), D, li(E, quote(F))),
  p(),
  table(...rows),
  p(G, image('seal.png'), node('hard_break')(), marked('link', 'Signed', { href: '/' }), node('footnote')('In ink')),
  node('horizontal_rule')(),
  code('total = price * count\n  - discount'),
);

const { list_item: item, heading, blockquote, bullet_list, ordered_list } = schema.nodes;
const write = (change) => (state, dispatch) => dispatch(change(state.tr, state.selection));
const EDITS = [
  write((tr) => tr.insertText('new words ')),
  write((tr) => tr.insertText('😀')),
  write((tr) => tr.replaceSelectionWith(image('new.png'))),
  commands.deleteSelection,
  commands.splitBlock,
  write((tr, { $from }) => tr.delete(Selection.near(tr.doc.resolve($from.before()), -1).to, $from.start())),
  commands.lift,
  commands.toggleMark(schema.marks.em),
  commands.toggleMark(schema.marks.highlight),
  commands.setBlockType(heading, { level: 2 }),
  commands.wrapIn(blockquote),
  wrapInList(bullet_list),
  wrapInList(ordered_list),
  splitListItem(item),
  sinkListItem(item),
  liftListItem(item),
  write((tr, { $from }) => tr.deleteRange($from.start(), $from.end())),
  write((tr, { $from }) => tr.insert(tr.doc.content.size, $from.node(1)).delete($from.before(1), $from.after(1))),
  write((tr, { $from }) => tr.insert(0, $from.parent).deleteRange($from.before(), $from.after())),
];

function edited(edits) {
  let state = EditorState.create({ doc: CONTRACT });
  for (const [edit, where, length] of edits) {
    const { size } = state.doc.content;
    const near = (position) => Selection.findFrom(state.doc.resolve(Math.min(position, size)), -1, true)?.$from;
    const [$from, $to] = [near(where % size), near((where % size) + length)];
    if (!$from?.parent.isTextblock || !$to?.parent.isTextblock) continue;
    state = state.apply(state.tr.setSelection(new TextSelection($from, $to)));
    EDITS[edit](state, (tr) => {
      state = state.apply(tr);
    });
  }
  return state.doc;
}

test('after any edits, rejecting every change gives the original, and accepting every change leaves none', () => {
  const edit = fc.tuple(fc.nat(EDITS.length - 1), fc.nat(5000), fc.constantFrom(0, 0, 4, 20, 150));
  const law = (edits, skip) => {
    const now = edited(edits);
    const rejecting = open(CONTRACT, now);
    settleAll(rejecting, rejectChange, skip);
    assertSame(rejecting.state.doc, CONTRACT);
    const accepting = open(CONTRACT, now);
    settleAll(accepting, acceptChange, skip);
    assertSame(getOriginal(accepting.state), now);
  };
  fc.assert(fc.property(fc.array(edit, { maxLength: 10 }), fc.nat(3), law), { seed: 7, numRuns: 250 });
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
