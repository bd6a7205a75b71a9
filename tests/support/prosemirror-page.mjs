// Runs in the page: opens plain ProseMirror or Tiptap on some HTML, wired as the manual says.

import { Editor, Extension } from '@tiptap/core';
import StarterKit from '@tiptap/starter-kit';
import * as anchorline from 'anchorline/prosemirror';
import { baseKeymap } from 'prosemirror-commands';
import { history, undo } from 'prosemirror-history';
import { keymap } from 'prosemirror-keymap';
import { DOMParser } from 'prosemirror-model';
import { EditorState, TextSelection } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';
import { makeSchema } from './prosemirror.mjs';

const keys = { F7: anchorline.nextChange, F8: anchorline.rejectChange, F9: anchorline.acceptChange };

const editors = {
  ProseMirror(element, original, current) {
    const parser = DOMParser.fromSchema(makeSchema());
    const parse = (html) => parser.parse(Object.assign(document.createElement('div'), { innerHTML: html }));
    const redline = anchorline.redline({ original: parse(original) });
    const plugins = [redline, history(), keymap({ ...baseKeymap, ...keys, 'Mod-z': undo })];
    return new EditorView(element, { state: EditorState.create({ doc: parse(current), plugins }) });
  },
  Tiptap(element, original, current) {
    const { doc } = new Editor({ extensions: [StarterKit], content: original }).state;
    const Redline = Extension.create({
      name: 'redline',
      addProseMirrorPlugins: () => [anchorline.redline({ original: doc })],
      addKeyboardShortcuts() {
        const run = (command) => () =>
          this.editor.commands.command(({ state, dispatch, view }) => command(state, dispatch, view));
        return Object.fromEntries(Object.entries(keys).map(([name, command]) => [name, run(command)]));
      },
    });
    return new Editor({ element, extensions: [StarterKit, Redline], content: current }).view;
  },
};

window.start = (name, original, current) => {
  window.view = editors[name](document.querySelector('main'), original, current);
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

window.isOriginal = () => anchorline.getOriginal(window.view.state).eq(window.view.state.doc);
