import { defaultKeymap, history, historyKeymap, undo } from '@codemirror/commands';
import { Compartment } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { acceptChange, nextChange, previousChange, redline, rejectChange, setOriginal } from 'anchorline/codemirror';
import type { Mount } from './pane.js';

export const mountCodeMirror: Mount = (host, { original, text, label }) => {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const theme = new Compartment();
  const view = new EditorView({
    parent: host,
    doc: text,
    extensions: [
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ 'aria-label': label }),
      theme.of(EditorView.darkTheme.of(dark.matches)),
      redline({ original }),
    ],
  });
  dark.addEventListener('change', () => {
    view.dispatch({ effects: theme.reconfigure(EditorView.darkTheme.of(dark.matches)) });
  });

  return {
    focus: () => view.focus(),
    commands: {
      previousChange: () => previousChange(view),
      nextChange: () => nextChange(view),
      acceptChange: () => acceptChange(view),
      rejectChange: () => rejectChange(view),
      undo: () => undo(view),
      setOriginal: () => setOriginal(view, view.state.doc.toString()),
    },
  };
};
