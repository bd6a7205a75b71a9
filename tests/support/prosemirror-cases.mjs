// Pairs of documents, random edits, and an editor with no view to try them in.

import assert from 'node:assert/strict';
import { redline } from 'anchorline/prosemirror';
import fc from 'fast-check';
import * as commands from 'prosemirror-commands';
import { history } from 'prosemirror-history';
import { liftListItem, sinkListItem, splitListItem, wrapInList } from 'prosemirror-schema-list';
import { EditorState, Selection, TextSelection } from 'prosemirror-state';
import { builders, CLAUSES, makeSchema } from './prosemirror.mjs';

export const schema = makeSchema();
const { doc, p, h, ol, ul, li, quote, code, table, image, marked, node, holder } = builders(schema);
const [A, B, C, D, E, F, G, H] = CLAUSES;

export function open(original, now, options) {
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

export function assertSame(actual, expected) {
  assert.ok(actual.eq(expected), `${actual}\nis not\n${expected}`);
}

const link = (href) => p('See ', marked('link', 'the terms', { href }), ' online.');
export const rows = [
  ['Item', 'Price', 'Unit'],
  ['Copper wire', '40', 'reel'],
  ['Steel bolts', '12', 'box'],
];
const inCell = (...blocks) => {
  const cell = holder('table_cell');
  return doc(node('table')(node('table_row')(cell('Terms'), cell(...blocks))));
};

export const SINGLE_CHANGES = {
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

export const CONTRACT = doc(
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

export const anyEdit = fc.tuple(fc.nat(EDITS.length - 1), fc.nat(5000), fc.constantFrom(0, 0, 4, 20, 150));

/** `editor` has `state` and `dispatch`, as a view does. */
export function makeEdit(editor, [edit, where, length]) {
  const { doc } = editor.state;
  const { size } = doc.content;
  const near = (position) => Selection.findFrom(doc.resolve(Math.min(position, size)), -1, true)?.$from;
  const [$from, $to] = [near(where % size), near((where % size) + length)];
  if (!$from?.parent.isTextblock || !$to?.parent.isTextblock) return;
  editor.dispatch(editor.state.tr.setSelection(new TextSelection($from, $to)));
  EDITS[edit](editor.state, editor.dispatch);
}

export function edited(edits) {
  const editor = {
    state: EditorState.create({ doc: CONTRACT }),
    dispatch(tr) {
      editor.state = editor.state.apply(tr);
    },
  };
  for (const edit of edits) makeEdit(editor, edit);
  return editor.state.doc;
}
