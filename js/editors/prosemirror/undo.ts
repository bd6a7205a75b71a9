// Makes a reject an undo step of its own. The editor may have prosemirror-history, Yjs's undo or neither.

import type { EditorState, Transaction } from 'prosemirror-state';

/** Keeps prosemirror-history from joining the next edit to the one before. */
export const closeHistory = (tr: Transaction): Transaction => tr.setMeta('closeHistory$', true);

/** Its time is long past, so that no later typing joins it. At 0, nor would what other plugins append to it. */
export const asOwnUndoStep = (tr: Transaction): Transaction => closeHistory(tr).setTime(1);

/** The same for Yjs, which takes no word from a transaction. */
export function closeSharedHistory(state: EditorState): void {
  const plugin = state.plugins.find((each) => 'key' in each && String(each.key).startsWith('y-undo$'));
  plugin?.getState(state)?.undoManager?.stopCapturing();
}
