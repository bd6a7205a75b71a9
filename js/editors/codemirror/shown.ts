// What the editor draws, and which change is picked.

import { type EditorState, StateEffect, StateField, type Transaction } from '@codemirror/state';
import { Decoration, type DecorationSet, EditorView } from '@codemirror/view';
import type { Draft } from '../draft.js';
import type { Picked } from '../redline.js';
import { decorate } from './decorations.js';
import { type Review, reviewField } from './review.js';

interface Shown {
  /** The review that is drawn, unless the text has been edited since. */
  exact: Review | null;
  /** Null if the marks have only moved with the text. */
  draft: Draft | null;
  picked: Picked | undefined;
  /** The pick until the cursor moves, even if it is gone from the text: no other change may be taken for it. */
  held: Picked | undefined;
  decorations: DecorationSet;
}

const NOTHING: Shown = { exact: null, draft: null, picked: undefined, held: undefined, decorations: Decoration.none };

/** Draws the exact redline, with this change picked. */
export const show = StateEffect.define<Picked | undefined>();

function exactly(state: EditorState, held: Picked | undefined): Shown {
  const exact = state.field(reviewField);
  const { redline, baseline } = exact;
  if (!redline) return { ...NOTHING, exact, held };
  const picked = redline.pickAgain(held, state.selection.main.head);
  const decorations = decorate(state.doc, redline.marks, picked);
  return { exact, draft: baseline.draft(redline), picked, held: picked ?? held, decorations };
}

/** An edit elsewhere only carries the cursor along, even if it says where to. */
function movesCursor({ startState: { selection: before }, selection, changes }: Transaction): boolean {
  return !!selection && (!!changes.touchesRange(before.main.head) || !selection.eq(before.map(changes)));
}

/** In the edit's own transaction, so that the text and its marks reach the page together. */
function mended(shown: Shown, transaction: Transaction): Shown {
  const { startState, state, changes, newDoc } = transaction;
  const isRebased = startState.field(reviewField, false)?.baseline !== state.field(reviewField).baseline;
  const { picked, held } = movesCursor(transaction) ? NOTHING : shown;
  // Redrawing would break off an input method, and a draft cannot show a pick.
  const isLeft = isRebased || picked || transaction.isUserEvent('input.type.compose');
  const draft = isLeft ? null : (shown.draft?.mend(newDoc.toString()) ?? null);
  const decorations = draft ? decorate(newDoc, draft.marks) : shown.decorations.map(changes);
  return { exact: null, draft, picked, held, decorations };
}

/** A field, because a view plugin may not add blocks. */
export const shownField = StateField.define<Shown>({
  create: () => NOTHING,
  update(shown, transaction) {
    const { startState, state, effects, selection } = transaction;
    if (startState.field(reviewField, false) !== state.field(reviewField)) return mended(shown, transaction);
    for (const effect of effects) if (effect.is(show)) return exactly(state, effect.value);
    return shown.held && selection ? exactly(state, undefined) : shown;
  },
  provide: (field) => EditorView.decorations.from(field, ({ decorations }) => decorations),
});
