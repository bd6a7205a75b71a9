import type { Node } from 'prosemirror-model';
import { type Command, type EditorState, Selection, type Transaction } from 'prosemirror-state';
import { size } from '../../base/spans.js';
import { everyIndexHolds, indexHolds } from '../indexes.js';
import type { EditorChange } from '../types.js';
import type { Change } from './changes.js';
import type { Place } from './decorations.js';
import { listOf } from './list.js';
import { adopt, checkNode } from './original.js';
import type { Review } from './review.js';
import { settle } from './settle.js';
import { holds, isExact, key, type Order, order, type Pick } from './state.js';
import { applySettled, cursorNear } from './steps.js';
import { asOwnUndoStep } from './undo.js';

/** A command's transaction, and the exact redline of the document in it. */
interface Current {
  tr: Transaction;
  review: Review;
  pick: Pick | null;
}

/** In a chain of Tiptap's commands, `state.tr` already holds what the earlier ones did. */
export function current(state: EditorState): Current | null {
  const value = key.getState(state);
  if (!value) return null;
  const { tr } = state;
  const { original = value.original, pick = value.pick }: Order = tr.getMeta(key) ?? {};
  const docs = { old: original, new: tr.doc };
  const isDrawn = value.review.docs.old === docs.old && value.review.docs.new === docs.new;
  const review = isDrawn ? value.review : value.reviewer.review(docs, state.plugins);
  return { tr, review, pick: holds(pick, review, tr.selection) ? pick : null };
}

/** `plan` returns what to do with the transaction, or nothing if there is nothing to act on. */
function command(plan: (now: Current) => (() => Transaction) | undefined): Command {
  return (state, dispatch, view) => {
    const now = view?.composing ? null : current(state);
    const write = now && plan(now);
    if (write) dispatch?.(write());
    return Boolean(write);
  };
}

export function narrowest(places: readonly Place[]): Place | undefined {
  const width = (place: Place) => (place.isAside ? Number.MAX_SAFE_INTEGER : size(place));
  return places.toSorted((a, b) => width(a) - width(b))[0];
}

/** Moves the selection, and picks these changes for as long as it stays there. */
export function picking(
  { tr, review }: Current,
  { changes, place, shouldScroll }: Omit<Pick, 'review' | 'selection' | 'cursor'>,
  selection: Selection,
): Transaction {
  const pick = { changes, place, shouldScroll, review, selection, cursor: selection.from };
  return order(tr.setSelection(selection), { pick });
}

function goTo(now: Current, changes: readonly Change[], place: Place | undefined, position: number): Transaction {
  const near = Selection.near(now.tr.doc.resolve(position));
  const isItself = place?.shown.start === near.from && place.shown.end === near.to;
  const selection = isItself ? near : cursorNear(now.tr.doc, position);
  return picking(now, { changes, place, shouldScroll: true }, selection).scrollIntoView();
}

const step = (direction: 1 | -1) =>
  command((now) => {
    const { tr, review, pick } = now;
    const stops = review.places.filter(({ isStop, change }) => isStop && !review.followers.has(change));
    if (direction < 0) stops.reverse();
    const { from } = tr.selection;
    const here = pick?.place ? stops.indexOf(pick.place) : -1;
    // Until a first step is taken, a change at the very start lies ahead of a cursor that is there.
    const isAtStart = direction > 0 && from === Selection.atStart(tr.doc).from;
    const isAhead = ({ cursor }: Place) => isAtStart || (cursor - from) * direction > 0;
    const stop = (here < 0 ? stops.find(isAhead) : stops[here + 1]) ?? stops[0];
    return stop && (() => goTo(now, [stop.change], stop, stop.cursor));
  });

/** Says which changes a decision is about. */
type Choice = (now: Current) => readonly Change[];

/** What is picked, or else the narrowest change that the selection touches. */
const atCursor: Choice = ({ tr, review, pick }) => {
  if (pick) return pick.changes;
  const { from, to } = tr.selection;
  // A number that only follows from another change must not hide one that can be decided.
  const places = review.places.filter(
    ({ change, start, end }) => !review.followers.has(change) || (start < to && from < end),
  );
  const place =
    narrowest(places.filter(({ start, end }) => start < to && from < end && from < to)) ??
    narrowest(places.filter(({ start, end }) => start <= to && from <= end));
  return place ? [place.change] : [];
};

/**
 * How much of the application's list still holds: 'all', only what is at this index, or not even that. In a chain of
 * Tiptap's commands, the list is checked against the document that the chain began with.
 */
function standing(state: EditorState, index: number): 'all' | 'index' | 'none' {
  const [value, { tr }] = [key.getState(state), state];
  const given = value?.reviewer.given;
  const isChained: boolean | undefined = tr.getMeta(key)?.isByIndex;
  if (!given || (isChained ?? value.isAfterIndex)) return 'all';
  const { reviewer, original } = value;
  const review = isExact(value, tr.before)
    ? value.review
    : reviewer.review({ old: original, new: tr.before }, state.plugins);
  const { entries } = listOf(review);
  if (isChained === undefined && indexHolds(given, entries, index))
    return everyIndexHolds(given, entries) ? 'all' : 'index';
  reviewer.onStale();
  return 'none';
}

function decidingAt(index: number, deciding: (choose: Choice) => Command): Command {
  const decide = deciding(({ review }) => listOf(review).items[index]?.changes ?? []);
  return (state, dispatch, view) => {
    const holding = standing(state, index);
    return (
      holding !== 'none' &&
      decide(state, dispatch && ((tr) => dispatch(order(tr, { isByIndex: holding === 'all' }))), view)
    );
  };
}

export const canDecide = ({ followers }: Review, changes: readonly Change[]): boolean =>
  changes.some((change) => !followers.has(change));

const accepting = (choose: Choice) =>
  command((now) => {
    const changes = choose(now);
    if (!canDecide(now.review, changes)) return undefined;
    return () => order(now.tr, { original: settle(now.review, changes, 'old').doc });
  });

function rejecting(choose: Choice, shouldScroll = false): Command {
  const reject = command((now) => {
    const changes = choose(now);
    if (!canDecide(now.review, changes)) return undefined;
    return () => {
      const tr = order(asOwnUndoStep(applySettled(now.tr, settle(now.review, changes, 'new'))), { isReject: true });
      return shouldScroll ? tr.scrollIntoView() : tr;
    };
  });
  return (state, dispatch, view) => view?.editable !== false && reject(state, dispatch, view);
}

/** Picks the next change and moves the cursor to it, going round at the end. */
export const nextChange: Command = step(1);

/** Picks the previous change and moves the cursor to it, going round at the start. */
export const previousChange: Command = step(-1);

/** Makes the change that is picked, or at the cursor, in the original too. The editor's document stays as it is. */
export const acceptChange: Command = accepting(atCursor);

/** Undoes the change that is picked, or at the cursor, as one step in the undo history. */
export const rejectChange: Command = rejecting(atCursor, true);

/** A command that accepts the change at this index of `getChanges`. */
export function acceptChangeAt(index: number): Command {
  return decidingAt(index, accepting);
}

/** A command that rejects the change at this index of `getChanges`. */
export function rejectChangeAt(index: number): Command {
  return decidingAt(index, rejecting);
}

/** A command that picks the change at this index of `getChanges`, and scrolls to it. */
export function selectChangeAt(index: number): Command {
  const select = command((now) => {
    const item = listOf(now.review).items[index];
    return item && (() => goTo(now, item.changes, item.place, item.place?.cursor ?? item.entry.from));
  });
  return (state, dispatch, view) => standing(state, index) !== 'none' && select(state, dispatch, view);
}

/** Makes the editor's document the original. */
export const acceptAll: Command = command(({ tr, review }) =>
  review.changes.length > 0 ? () => order(tr, { original: tr.doc }) : undefined,
);

/** Undoes every change, as one step in the undo history. */
export const rejectAll: Command = rejecting(({ review }) => review.changes);

/** A command that compares with another original from now on. */
export function setOriginal(original: Node): Command {
  checkNode('original', original);
  return (state, dispatch) => {
    if (!key.getState(state)) return false;
    const adopted = adopt(original, state.doc);
    dispatch?.(order(state.tr, { original: adopted }));
    return true;
  };
}

/** The original, with the changes accepted so far. Null in an editor without the plugin. */
export function getOriginal(state: EditorState): Node | null {
  const value = key.getState(state);
  return value ? (state.tr.getMeta(key)?.original ?? value.original) : null;
}

export function entriesOf(state: EditorState): EditorChange[] {
  const now = current(state);
  return now ? listOf(now.review).entries : [];
}

/** The changes of this very state, as the viewer lists them. Empty without the plugin, or if the comparison failed. */
export function getChanges(state: EditorState): EditorChange[] {
  const [value, entries] = [key.getState(state), entriesOf(state)];
  if (value) value.reviewer.given = entries;
  return [...entries];
}
