// Runs in the page: opens plain ProseMirror or Tiptap on some HTML, wired as the manual says.

import { Editor, Extension } from '@tiptap/core';
import { TableKit } from '@tiptap/extension-table';
import StarterKit from '@tiptap/starter-kit';
import { acceptChange, getOriginal, nextChange, redline, rejectChange } from 'anchorline/prosemirror';
import { Redline } from 'anchorline/tiptap';
import { baseKeymap } from 'prosemirror-commands';
import { history, undo } from 'prosemirror-history';
import { keymap } from 'prosemirror-keymap';
import { DOMParser } from 'prosemirror-model';
import { EditorState, TextSelection } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';
import { makeSchema } from './prosemirror.mjs';

const parse = (html, schema) =>
  DOMParser.fromSchema(schema).parse(Object.assign(document.createElement('div'), { innerHTML: html }));

const editors = {
  ProseMirror(element, original, current, options) {
    const schema = makeSchema();
    const plugins = [
      redline({ original: parse(original, schema), ...options }),
      history(),
      keymap({ ...baseKeymap, F7: nextChange, F8: rejectChange, F9: acceptChange, 'Mod-z': undo }),
    ];
    return new EditorView(element, { state: EditorState.create({ doc: parse(current, schema), plugins }) });
  },
  Tiptap(element, original, content, options) {
    const Keys = Extension.create({
      addKeyboardShortcuts() {
        const run = (name) => () => this.editor.commands[name]();
        return { F7: run('nextChange'), F8: run('rejectChange'), F9: run('acceptChange') };
      },
    });
    const extensions = [StarterKit, TableKit, Redline.configure({ original, ...options }), Keys];
    return new Editor({ element, extensions, content }).view;
  },
};

window.start = (name, original, current, options) => {
  window.view?.destroy();
  window.view = editors[name](document.querySelector('main'), original, current, options);
  window.view.focus();
};

window.select = (words, isAfter) => {
  const { state } = window.view;
  state.doc.descendants((node, position) => {
    if (!node.text?.includes(words)) return;
    const from = position + node.text.indexOf(words);
    const to = from + words.length;
    window.view.dispatch(state.tr.setSelection(TextSelection.create(state.doc, isAfter ? to : from, to)));
  });
};

window.isOriginal = () => getOriginal(window.view.state).eq(window.view.state.doc);

/** The original and the document, each beside what some HTML would give. */
window.beside = (original, current) => {
  const { state } = window.view;
  return {
    actual: [getOriginal(state), state.doc].map(String),
    expected: [original, current].map((html) => String(parse(html, state.schema))),
  };
};
