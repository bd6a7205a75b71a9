// Makes a reject an undo step of its own. The editor may have prosemirror-history, Yjs's undo or neither.

import type { EditorState, Transaction } from 'prosemirror-state';

/** Keeps prosemirror-history from joining the next edit to the one before. */
export const closeHistory = (tr: Transaction): Transaction => tr.setMeta('closeHistory$', true);

/** The history joins edits that are close in time, so this one is dated long ago. Not 0: what plugins append must still join it. */
export const asOwnUndoStep = (tr: Transaction): Transaction => closeHistory(tr).setTime(1);

/** The same for Yjs, whose undo ignores a transaction's meta and has to be told directly. */
export function closeSharedHistory(state: EditorState): void {
  const plugin = state.plugins.find((each) => 'key' in each && String(each.key).startsWith('y-undo$'));
  plugin?.getState(state)?.undoManager?.stopCapturing();
}
