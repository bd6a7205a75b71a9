// The extension's options and commands.
import '../support/prosemirror-dom.mjs';
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate } from 'node:timers/promises';
import { Editor, Node } from '@tiptap/core';
import UniqueID from '@tiptap/extension-unique-id';
import StarterKit from '@tiptap/starter-kit';
import { getChanges, getOriginal, Redline } from 'anchorline/tiptap';

const OLD = '<p>Pay within thirty days by bank transfer.</p>';
const NEW = '<p>Pay within sixty days by wire transfer.</p>';

function open(t, original, content = NEW, options = {}, more = []) {
  const editorProps = { handleScrollToSelection: () => true };
  const editor = new Editor({
    extensions: [StarterKit, ...more, Redline.configure({ original, ...options })],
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

test("UniqueID's attribute is ignored only where it writes it", (t) => {
  const Mention = Node.create({
    name: 'mention',
    group: 'inline',
    inline: true,
    atom: true,
    addAttributes: () => ({ id: { default: null } }),
    parseHTML: () => [{ tag: 'span' }],
    renderHTML: ({ HTMLAttributes }) => ['span', HTMLAttributes],
  });
  const paying = (id) => `<p data-id="for ${id}">Pay the fee to <span id="${id}"></span> today.</p>`;
  for (const types of [['paragraph'], 'all']) {
    const editor = open(t, paying('alice'), paying('bob'), {}, [Mention, UniqueID.configure({ types })]);
    assert.equal(summaries(editor).length, 1);
    editor.commands.rejectAll();
    assert.match(editor.getHTML(), /data-id="for bob".* id="alice"/);
  }
});

test('an index of a list that is out of date is refused, and the new list is told', async (t) => {
  const told = [];
  const editor = open(t, OLD, NEW, { onChanges: (changes) => told.push(changes.length) });
  await setImmediate();
  editor.commands.insertContentAt(1, '30 ');
  editor.commands.insertContentAt(editor.state.doc.content.size - 1, ' It is 5 euros.');
  assert.equal(editor.commands.rejectChangeAt(1), false);
  await setImmediate();
  assert.deepEqual(told, [2, 4]);
  assert.ok(editor.chain().rejectChangeAt(0).rejectChangeAt(0).run());
  while (editor.commands.rejectChangeAt(0));
  assert.equal(editor.getHTML(), OLD);
});

test('onChanges is not told that a comparison which failed found nothing', async (t) => {
  const told = [];
  const options = { onChanges: (changes) => told.push(changes), onError: ({ code }) => told.push(code) };
  const editor = open(t, OLD, OLD, options);
  const huge = editor.schema.node(
    'doc',
    null,
    editor.schema.node('paragraph', null, editor.schema.text('a'.repeat(32_000_001))),
  );
  editor.commands.setOriginal(huge);
  await setImmediate();
  assert.deepEqual(told, ['too-large']);
  editor.commands.setOriginal(OLD);
  await setImmediate();
  assert.deepEqual(told, ['too-large', []]);
});
