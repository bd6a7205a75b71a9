import type { Node } from 'prosemirror-model';
import { type Command, type EditorState, Selection, type Transaction } from 'prosemirror-state';
import type { EditorView } from 'prosemirror-view';
import type { Change } from './changes.js';
import type { Place } from './decorations.js';
import { adopt, checkNode, key, type RedlineState, type Review, refresh } from './plugin.js';
import { applySettled, settle } from './settle.js';
import { size } from './tokens.js';

type Current = RedlineState & { review: Review };

function current(state: EditorState, view?: EditorView): Current | null {
  const value = key.getState(state);
  if (!value || view?.composing) return null;
  const { review, ...rest } = refresh(value, state);
  return review && { ...rest, review };
}

/** The change that was just stepped to, or else the narrowest that the selection touches. */
function changeAt({ review, visited }: Current, { selection }: EditorState): Change | undefined {
  if (visited?.cursor === selection.from) return visited.change;
  const width = (place: Place) => (place.isAside ? Number.MAX_SAFE_INTEGER : size(place));
  const narrowest = (places: Place[]) => places.sort((a, b) => width(a) - width(b))[0]?.change;
  const { from, to } = selection;
  return (
    narrowest(review.places.filter(({ start, end }) => start < to && from < end && from < to)) ??
    narrowest(review.places.filter(({ start, end }) => start <= to && from <= end))
  );
}

function step(direction: 1 | -1): Command {
  return (state, dispatch, view) => {
    const value = current(state, view);
    const stops = value?.review.places.filter(({ isStop }) => isStop) ?? [];
    if (direction < 0) stops.reverse();
    if (!value || !stops[0]) return false;
    const { from } = state.selection;
    const here = value.visited?.cursor === from ? stops.indexOf(value.visited) : -1;
    // Until a first step is taken, a change at the very start lies ahead of a cursor that is there.
    const isAtStart = direction > 0 && from === Selection.atStart(state.doc).from;
    const isAhead = ({ cursor }: Place) => isAtStart || (cursor - from) * direction > 0;
    const visited = (here < 0 ? stops.find(isAhead) : stops[here + 1]) ?? stops[0];
    const selection = Selection.near(state.doc.resolve(visited.cursor));
    dispatch?.(
      state.tr
        .setSelection(selection)
        .setMeta(key, { ...value, visited })
        .scrollIntoView(),
    );
    return true;
  };
}

/** Moves the cursor to the next change, going round at the end. */
export const nextChange: Command = step(1);

/** Moves the cursor to the previous change, going round at the start. */
export const previousChange: Command = step(-1);

/** Makes the change at the cursor in the original too. The editor's document stays as it is. */
export const acceptChange: Command = (state, dispatch, view) => {
  const value = current(state, view);
  const change = value && changeAt(value, state);
  if (!value || !change) return false;
  dispatch?.(state.tr.setMeta(key, { original: settle(value.review, change, 'old').doc }));
  return true;
};

/** Keeps prosemirror-history, which the editor may not have, from joining this to the typing before or after. */
const asOwnUndoStep = (tr: Transaction) => tr.setMeta('closeHistory$', true).setTime(0);

/** Undoes the change at the cursor, in one transaction. */
export const rejectChange: Command = (state, dispatch, view) => {
  const value = view?.editable === false ? null : current(state, view);
  const change = value && changeAt(value, state);
  if (!value || !change) return false;
  dispatch?.(asOwnUndoStep(applySettled(state.tr, settle(value.review, change, 'new'))).scrollIntoView());
  return true;
};

/** A command that compares with another original from now on. */
export function setOriginal(original: Node): Command {
  checkNode('original', original);
  return (state, dispatch) => {
    if (!key.getState(state)) return false;
    const adopted = adopt(original, state.doc);
    dispatch?.(state.tr.setMeta(key, { original: adopted }));
    return true;
  };
}

/** The original, with the changes accepted so far. Null in an editor without the plugin. */
export function getOriginal(state: EditorState): Node | null {
  return key.getState(state)?.original ?? null;
}
