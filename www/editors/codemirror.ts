import { defaultKeymap, history, historyKeymap, undo } from '@codemirror/commands';
import { Compartment } from '@codemirror/state';
import { EditorView, keymap, tooltips } from '@codemirror/view';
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
} from 'anchorline/codemirror';
import type { Mount } from './pane.js';

export const mountCodeMirror: Mount = (host, { original, text, label, onChanges }) => {
  const dark = matchMedia('(prefers-color-scheme: dark)');
  const theme = new Compartment();
  const view = new EditorView({
    parent: host,
    doc: text,
    extensions: [
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      // A change's buttons must not cover those above the editor.
      tooltips({ tooltipSpace: () => host.getBoundingClientRect() }),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
      theme.of(EditorView.darkTheme.of(dark.matches)),
      redline({ original, controls: true, onChanges }),
    ],
  });
  dark.addEventListener('change', () => {
    view.dispatch({ effects: theme.reconfigure(EditorView.darkTheme.of(dark.matches)) });
  });

  return {
    focus: () => view.focus(),
    isEdited: () => view.state.doc.toString() !== text,
    hasAccepted: () => getOriginal(view.state) !== original,
    commands: {
      previousChange: () => previousChange(view),
      nextChange: () => nextChange(view),
      acceptChange: () => acceptChange(view),
      rejectChange: () => rejectChange(view),
      undo: () => undo(view),
    },
    review: {
      selectChangeAt: (index) => selectChangeAt(index)(view),
      acceptChangeAt: (index) => acceptChangeAt(index)(view),
      rejectChangeAt: (index) => rejectChangeAt(index)(view),
      acceptAll: () => acceptAll(view),
      rejectAll: () => rejectAll(view),
    },
  };
};
