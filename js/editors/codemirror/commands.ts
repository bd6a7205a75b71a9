// Each command returns false when it has nothing to do, so that a key can fall through to its next binding.

import { type EditorState, Text } from '@codemirror/state';
import { type Command, EditorView } from '@codemirror/view';
import { lineEndOf } from '../../base/saving.js';
import { accept, reject, type Scope } from '../decisions.js';
import { everyIndexHolds, indexHolds } from '../indexes.js';
import { describe } from '../look.js';
import type { LiveRedline, Picked } from '../redline.js';
import { getOriginal, setOriginal } from './original.js';
import { live } from './plugin.js';
import { reviewField } from './review.js';
import { show, shownField } from './shown.js';

/** A screen reader is told this much of a change. */
const ANNOUNCED_LENGTH = 200;

type Find<Found> = (redline: LiveRedline, view: EditorView) => Found;

/** The redline of the text as it is now, unless an input method is at work on that. */
export function upToDate(view: EditorView): LiveRedline | null | undefined {
  return view.composing ? undefined : view.state.field(reviewField, false)?.redline;
}

export function isLocked(state: EditorState): boolean {
  return state.readOnly || !state.facet(EditorView.editable);
}

function selecting(find: Find<Picked | undefined>): Command {
  return (view) => {
    const { state } = view;
    const redline = upToDate(view);
    const picked = redline && find(redline, view);
    if (!picked) return false;
    const { mark, listed } = picked;
    const words = mark && (mark.text || state.sliceDoc(mark.start, mark.end)).slice(0, ANNOUNCED_LENGTH);
    // What has no mark to outline is selected.
    const [anchor, head] = mark ? [mark.start, mark.start] : [listed.change.from, listed.change.to];
    view.dispatch({
      selection: { anchor, head },
      effects: [
        show.of(picked),
        EditorView.scrollIntoView(anchor, { y: 'center' }),
        EditorView.announce.of(mark ? `${state.phrase(describe(mark))}: ${words}` : listed.change.summary),
      ],
      userEvent: 'select',
    });
    return true;
  };
}

/** The pick, unless it is about to be decided. */
function spared(redline: LiveRedline, view: EditorView, scope: Scope): Picked | undefined {
  const isDecided = scope === 'all' || scope === pickedIn(redline, view)?.listed;
  return isDecided ? undefined : view.state.field(shownField).held;
}

function finish(view: EditorView, decided: LiveRedline, held: Picked | undefined): true {
  view.plugin(live)?.scheduler.flush();
  // Setting the selection ends the history's step, so typing that follows at once is not undone with it.
  view.dispatch({ selection: view.state.selection, effects: show.of(held) });
  // Whoever decides one change after another expects the indexes to have moved up, if they had seen them all.
  const { given, redline } = view.state.field(reviewField);
  if (given.changes && everyIndexHolds(given.changes, decided.changes)) given.changes = redline?.changes;
  return true;
}

function accepting(find: Find<Scope>): Command {
  return (view) => {
    const { state } = view;
    const redline = upToDate(view);
    if (!redline) return false;
    const scope = find(redline, view);
    const [original, held] = [accept(redline, scope), spared(redline, view, scope)];
    if (original === undefined) return false;
    const lineEnd = lineEndOf(getOriginal(state) ?? '') ?? state.lineBreak;
    // An editor that splits lines only at `lineBreak` has left any other line end in the text, where it must stay.
    const isSplitThere = state.toText(lineEnd).length === 1;
    setOriginal(view, original.replaceAll('\n', isSplitThere ? lineEnd : state.lineBreak));
    return finish(view, redline, held);
  };
}

function rejecting(find: Find<Scope>): Command {
  return (view) => {
    const redline = isLocked(view.state) ? undefined : upToDate(view);
    if (!redline) return false;
    const scope = find(redline, view);
    const [replacements, held] = [reject(redline, scope), spared(redline, view, scope)];
    if (replacements.length === 0) return false;
    const changes = replacements.map(({ start, end, text }) => ({
      from: start,
      to: end,
      insert: Text.of(text.split('\n')),
    }));
    // The cursor may be far from a change that is named by its index.
    view.dispatch({ changes, userEvent: 'revert', scrollIntoView: find === atCursor });
    return finish(view, redline, held);
  };
}

const pickedIn: Find<Picked | undefined> = (redline, { state }) =>
  redline.pickAgain(state.field(shownField).held, state.selection.main.head);

const step = (direction: 1 | -1) =>
  selecting((redline, view) => redline.step(view.state.selection.main.head, direction, pickedIn(redline, view)));

const atCursor: Find<Scope> = (redline, view) => {
  const { state } = view;
  return (state.field(shownField).held ? pickedIn(redline, view) : redline.pickAtCursor(state.selection.main.head))
    ?.listed;
};

function atIndex(redline: LiveRedline, view: EditorView, index: number): Picked | undefined {
  const given = view.state.field(reviewField).given.changes;
  if (!given || indexHolds(given, redline.changes, index)) return redline.pickAt(index);
  const plugin = view.plugin(live);
  plugin?.reporter.forget();
  plugin?.report();
  return undefined;
}

/** Picks the next change, and after the last the first. */
export const nextChange: Command = step(1);

/** Picks the previous change, and before the first the last. */
export const previousChange: Command = step(-1);

/** Picks a change by its index in `getChanges`, and scrolls to it. */
export const selectChangeAt = (index: number): Command => selecting((redline, view) => atIndex(redline, view, index));

/** Makes the change that is picked, or else at the cursor, part of the original. The editor's text stays as it is. */
export const acceptChange: Command = accepting(atCursor);

/** Undoes the change that is picked, or else at the cursor, as one step in the editor's history. */
export const rejectChange: Command = rejecting(atCursor);

/** Accepts a change by its index in `getChanges`. */
export const acceptChangeAt = (index: number): Command =>
  accepting((redline, view) => atIndex(redline, view, index)?.listed);

/** Rejects a change by its index in `getChanges`. */
export const rejectChangeAt = (index: number): Command =>
  rejecting((redline, view) => atIndex(redline, view, index)?.listed);

/** Makes the editor's text the original. */
export const acceptAll: Command = accepting(() => 'all');

/** Restores the original, as one step in the editor's history. */
export const rejectAll: Command = rejecting(() => 'all');
