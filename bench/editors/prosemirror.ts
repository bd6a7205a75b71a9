import { redline } from 'anchorline/prosemirror';
import { baseKeymap } from 'prosemirror-commands';
import { history, undo } from 'prosemirror-history';
import { keymap } from 'prosemirror-keymap';
import { schema } from 'prosemirror-schema-basic';
import { EditorState, TextSelection } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';
import { measure } from './probe.js';

function read(text: string) {
  const paragraphs = text.trimEnd().split('\n\n');
  return schema.node(
    'doc',
    null,
    paragraphs.map((words) => schema.node('paragraph', null, schema.text(words))),
  );
}

measure((host, texts) => {
  const plugins = [history(), keymap({ ...baseKeymap, 'Mod-z': undo }), redline({ original: read(texts.old) })];
  const state = EditorState.create({ doc: read(texts.new), plugins });
  const view = new EditorView(host, { state, attributes: { style: 'white-space: pre-wrap' } });
  return {
    inserted: '.anchorline-inserted',
    // A paragraph that was both moved and split is shown as new paragraphs.
    countBreaks: () => host.querySelectorAll('.anchorline-split, p.anchorline-inserted').length,
    place(offset) {
      // Between paragraphs there are two positions, as there are two line ends in the text.
      view.focus();
      view.dispatch(view.state.tr.setSelection(TextSelection.create(view.state.doc, offset + 1)).scrollIntoView());
    },
  };
});
