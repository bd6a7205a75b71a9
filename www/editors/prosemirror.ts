import {
  acceptAll,
  acceptChange,
  acceptChangeAt,
  getOriginal,
  nextChange,
  previousChange,
  redline,
  rejectAll,
  rejectChange,
  rejectChangeAt,
  selectChangeAt,
} from 'anchorline/prosemirror';
import { baseKeymap, toggleMark } from 'prosemirror-commands';
import { history, redo, undo } from 'prosemirror-history';
import { keymap } from 'prosemirror-keymap';
import type { Node } from 'prosemirror-model';
import { schema } from 'prosemirror-schema-basic';
import { type Command, EditorState } from 'prosemirror-state';
import { EditorView } from 'prosemirror-view';
import type { Mount } from './pane.js';

/** The room kept around the cursor, so that a change that is stepped to shows with its context. */
const SCROLL_MARGIN_PX = 120;

/** The contract has one block to a line. The basic schema has no tables, so each row becomes a paragraph. */
function toDocument(markdown: string): Node {
  const blocks = markdown.split('\n').filter((line) => /\w/.test(line));
  return schema.node(
    'doc',
    null,
    blocks.map((line) => {
      const level = line.match(/^#+(?= )/)?.[0].length;
      return level
        ? schema.node('heading', { level }, schema.text(line.slice(level + 1)))
        : schema.node('paragraph', null, schema.text(line.replace(/^\| | \|$/g, '').replaceAll('|', '·')));
    }),
  );
}

export const mountProseMirror: Mount = (host, { original, text, label, onChanges }) => {
  const [first, doc] = [toDocument(original), toDocument(text)];
  const keys = {
    ...baseKeymap,
    'Mod-z': undo,
    'Mod-y': redo,
    'Shift-Mod-z': redo,
    'Mod-b': toggleMark(schema.marks.strong),
    'Mod-i': toggleMark(schema.marks.em),
  };
  const view = new EditorView(host, {
    scrollMargin: SCROLL_MARGIN_PX,
    attributes: { role: 'textbox', 'aria-multiline': 'true', 'aria-label': label },
    state: EditorState.create({
      doc,
      plugins: [history(), keymap(keys), redline({ original: first, controls: true, onChanges })],
    }),
  });

  const run = (command: Command) => command(view.state, view.dispatch, view);
  return {
    focus: () => view.focus(),
    isEdited: () => !view.state.doc.eq(doc),
    hasAccepted: () => !getOriginal(view.state)?.eq(first),
    commands: {
      previousChange: () => run(previousChange),
      nextChange: () => run(nextChange),
      acceptChange: () => run(acceptChange),
      rejectChange: () => run(rejectChange),
      // ProseMirror scrolls to what is undone only while it has the focus.
      undo() {
        view.focus();
        return run(undo);
      },
    },
    review: {
      selectChangeAt: (index) => run(selectChangeAt(index)),
      acceptChangeAt: (index) => run(acceptChangeAt(index)),
      rejectChangeAt: (index) => run(rejectChangeAt(index)),
      acceptAll: () => run(acceptAll),
      rejectAll: () => run(rejectAll),
    },
  };
};
