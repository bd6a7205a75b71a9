// The extension's options and commands.
import '../support/prosemirror-dom.mjs';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Editor } from '@tiptap/core';
import StarterKit from '@tiptap/starter-kit';
import { getChanges, getOriginal, Redline } from 'anchorline/tiptap';

const OLD = '<p>Pay within thirty days by bank transfer.</p>';
const NEW = '<p>Pay within sixty days by wire transfer.</p>';

function open(t, original, content = NEW, options = {}) {
  const editorProps = { handleScrollToSelection: () => true };
  const editor = new Editor({
    extensions: [StarterKit, Redline.configure({ original, ...options })],
    content,
    editorProps,
  });
  t.after(() => editor.destroy());
  return editor;
}

const summaries = ({ state }) => getChanges(state).map(({ summary }) => summary);

test('the original may be HTML, JSON or a node, at first or later', (t) => {
  const source = open(t, '', OLD);
  for (const original of [OLD, source.getJSON(), source.state.doc]) {
    const [first, later] = [open(t, original), open(t, NEW)];
    assert.ok(later.commands.setOriginal(original));
    for (const editor of [first, later]) assert.deepEqual(summaries(editor), ['thirty → sixty days', 'bank → wire']);
  }
});

test('a missing or unfit original, and an unknown option, are named', (t) => {
  assert.throws(() => open(t, undefined), /config.original must be HTML/);
  assert.throws(() => open(t, { type: 'doc', content: [{ type: 'chart' }] }), /does not fit.*chart/);
  assert.throws(() => open(t, OLD, NEW, { moves: true }), /config.moves is unknown/);
});

test('each command in a chain sees what the earlier ones did', (t) => {
  const mixed = 'Pay within sixty days by bank transfer.';
  for (const decide of [
    (chain) => chain.acceptChangeAt(0).rejectChangeAt(0),
    (chain) => chain.selectChangeAt(1).rejectChange().acceptAll(),
    (chain) => chain.nextChange().nextChange().previousChange().acceptChange().rejectAll(),
    (chain) => chain.insertContentAt(1, 'Now ').setOriginal(`<p>${mixed}</p>`).rejectAll(),
  ]) {
    const editor = open(t, OLD);
    assert.ok(decide(editor.chain()).run());
    assert.deepEqual([getOriginal(editor.state).textContent, editor.getText()], [mixed, mixed]);
  }
});

test('can() answers, and changes nothing', (t) => {
  const editor = open(t, OLD);
  const { state } = editor;
  const can = () => {
    const { acceptAll, rejectAll, rejectChangeAt, acceptChangeAt, acceptChange, nextChange } = editor.can();
    return [acceptAll(), rejectAll(), rejectChangeAt(1), acceptChangeAt(2), acceptChange(), nextChange()];
  };
  assert.deepEqual(can(), [true, true, true, false, false, true]);
  assert.equal(editor.state, state);
  editor.setEditable(false);
  assert.deepEqual(can(), [true, false, false, false, false, true]);
});

test('the empty paragraph that Tiptap keeps at the end is not listed', (t) => {
  const editor = open(t, '<h1>Terms</h1>', '<h1>Terms</h1>');
  editor.commands.insertContentAt(1, 'New ');
  assert.equal(editor.state.doc.childCount, 2);
  assert.deepEqual(summaries(editor), ['added “New”']);
  assert.equal(editor.view.dom.querySelectorAll('.anchorline-inserted').length, 1);
});
