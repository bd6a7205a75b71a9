// Runs in the page: Tiptap beside UniqueID, alone or as two Yjs peers.

import { Editor } from '@tiptap/core';
import Collaboration from '@tiptap/extension-collaboration';
import UniqueID from '@tiptap/extension-unique-id';
import StarterKit from '@tiptap/starter-kit';
import { yUndoPluginKey } from '@tiptap/y-tiptap';
import { getChanges, Redline } from 'anchorline/tiptap';
import { applyUpdate, Doc } from 'yjs';

function open(extensions, original, content) {
  const element = document.body.appendChild(document.createElement('section'));
  const all = [...extensions, UniqueID.configure({ types: 'all' }), Redline.configure({ original, controls: true })];
  return new Promise(
    (resolve) => new Editor({ element, extensions: all, content, onCreate: ({ editor }) => resolve(editor) }),
  );
}

window.startAlone = async (original, content) => {
  window.editors = [await open([StarterKit], original, content)];
};

window.startPeers = async (original, content) => {
  const docs = [new Doc(), new Doc()];
  for (const [own, other] of [docs, docs.toReversed()]) {
    own.on('update', (update, origin) => origin !== other && applyUpdate(other, update, own));
  }
  const kit = StarterKit.configure({ undoRedo: false });
  window.editors = await Promise.all(
    docs.map((document) => open([kit, Collaboration.configure({ document })], original)),
  );
  window.editors[0].commands.setContent(content);
  const { undoManager } = yUndoPluginKey.getState(window.editors[0].state);
  undoManager.clear();
  undoManager.stopCapturing();
  // Edits would be one undo step however slow the machine.
  undoManager.captureTimeout = 60_000;
};

window.summaries = () => window.editors.map(({ state }) => getChanges(state).map(({ summary }) => summary));
window.texts = () => window.editors.map((editor) => editor.getText({ blockSeparator: '|' }));
window.ids = () => {
  const ids = [];
  window.editors[0].state.doc.descendants((node) => void (node.isText || ids.push(node.attrs.id)));
  return ids;
};
