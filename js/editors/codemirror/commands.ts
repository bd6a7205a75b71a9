// Each command returns false when it has nothing to do, so that a key can fall through to its next binding.

import { Text } from '@codemirror/state';
import { type Command, EditorView } from '@codemirror/view';
import { describe } from '../look.js';
import { getOriginal, setOriginal } from './original.js';
import { live } from './plugin.js';

/** A screen reader is told this much of a change. */
const ANNOUNCED_LENGTH = 200;

function step(view: EditorView, direction: 1 | -1): boolean {
  const plugin = view.plugin(live);
  const mark = plugin?.upToDate()?.step(view.state.selection.main.head, direction);
  if (!plugin || !mark) return false;
  const words = (mark.text || view.state.sliceDoc(mark.start, mark.end)).slice(0, ANNOUNCED_LENGTH);
  view.dispatch({
    selection: { anchor: mark.start },
    effects: [
      plugin.outline(mark.change),
      EditorView.scrollIntoView(mark.start, { y: 'center' }),
      EditorView.announce.of(`${view.state.phrase(describe(mark))}: ${words}`),
    ],
    userEvent: 'select',
  });
  return true;
}

function atCursor(view: EditorView) {
  const redline = view.plugin(live)?.upToDate();
  const change = redline?.at(view.state.selection.main.head);
  return redline && change ? { redline, change } : undefined;
}

/** Moves the cursor to the next change, and from the last to the first. */
export const nextChange: Command = (view) => step(view, 1);

/** Moves the cursor to the previous change, and from the first to the last. */
export const previousChange: Command = (view) => step(view, -1);

/** Makes the change at the cursor part of the original. The editor's text stays as it is. */
export const acceptChange: Command = (view) => {
  const found = atCursor(view);
  if (!found) return false;
  const { lineBreak } = view.state;
  const lineEnd = /\r\n?|\n/.exec(getOriginal(view.state) ?? '')?.[0] ?? lineBreak;
  // An editor that splits lines only at `lineBreak` has left any other line end in the text, where it must stay.
  const isSplitThere = view.state.toText(lineEnd).length === 1;
  return setOriginal(view, found.redline.accept(found.change).replaceAll('\n', isSplitThere ? lineEnd : lineBreak));
};

/** Undoes the change at the cursor, as one step in the editor's history. */
export const rejectChange: Command = (view) => {
  const isLocked = view.state.readOnly || !view.state.facet(EditorView.editable);
  const found = isLocked ? undefined : atCursor(view);
  if (!found) return false;
  const changes = found.redline
    .reject(found.change)
    .map(({ start, end, text }) => ({ from: start, to: end, insert: Text.of(text.split('\n')) }));
  view.dispatch({ changes, userEvent: 'revert', scrollIntoView: true });
  // Setting the selection ends the history's step, so typing that follows at once is not undone with it.
  view.dispatch({ selection: view.state.selection });
  return true;
};
