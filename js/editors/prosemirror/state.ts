// What the plugin keeps in an editor's state, and how a transaction changes it.

import type { Node } from 'prosemirror-model';
import { type EditorState, PluginKey, type Selection, type Transaction } from 'prosemirror-state';
import { least } from '../../base/lists.js';
import type { Picked, Place } from './decorations.js';
import { type Drawing, mend } from './mend.js';
import type { Review, Reviewer } from './review.js';
import { closeSharedHistory } from './undo.js';

/** Several changes can share a position, so the cursor alone does not say which one is meant. */
export interface Pick extends Picked {
  review: Review;
  selection: Selection;
  shouldScroll: boolean;
}

export interface RedlineState {
  reviewer: Reviewer;
  original: Node;
  /** The latest to be drawn, which may be of an earlier document. */
  review: Review;
  /** That review, mended or mapped through the edits since. */
  drawing: Drawing;
  pick: Pick | null;
  isAfterReject: boolean;
  /** Nothing was edited since a decision by index, whose caller had seen every change and expects the indexes to have moved up. */
  isAfterIndex: boolean;
}

/** A transaction's meta under the key. Any order, even an empty one, also brings the redline up to date. */
export interface Order {
  original?: Node;
  pick?: Pick | null;
  isReject?: boolean;
  isByIndex?: boolean;
}

export const key = new PluginKey<RedlineState>('anchorline');

/** In a chain of Tiptap's commands, one transaction carries the orders of all. */
export const order = (tr: Transaction, more: Order = {}): Transaction =>
  tr.setMeta(key, { ...tr.getMeta(key), ...more });

export const isExact = ({ review, original }: RedlineState, doc: Node): boolean =>
  review.docs.new === doc && review.docs.old === original;

export const holds = (pick: Pick | null, review: Review, selection: Selection): pick is Pick =>
  pick?.review === review && pick.selection.eq(selection);

export function placeNamed({ places }: Review, name: string, near: number): Place | undefined {
  const named = places.filter((place) => place.name === name);
  const distance = ({ start, end }: Place) => Math.max(0, start - near, near - end);
  const nearest = least(named, distance);
  return named.find((place) => distance(place) === nearest);
}

/** The same pick in another document. */
function carry({ place, cursor }: Pick, review: Review, selection: Selection): Pick | null {
  const found = place && placeNamed(review, place.name, place.cursor + selection.from - cursor);
  if (!found) return null;
  return { changes: [found.change], place: found, cursor: selection.from, review, selection, shouldScroll: false };
}

export function nextState(
  tr: Transaction,
  value: RedlineState,
  before: EditorState,
  isComposing: boolean,
): RedlineState {
  const given: Order | undefined = tr.getMeta(key);
  const { reviewer } = value;
  const { original = value.original, isReject = false } = given ?? {};
  const docs = { old: original, new: tr.doc };
  const isAppended = Boolean(tr.getMeta('appendedTransaction'));
  if (isReject || (value.isAfterReject && !isAppended)) closeSharedHistory(before);
  const isEdit = (tr.docChanged && !isAppended) || original !== value.original;
  const isAfterIndex = given?.isByIndex ?? (value.isAfterIndex && !isEdit);
  const next = { ...value, original, isAfterIndex, isAfterReject: isReject || (value.isAfterReject && isAppended) };

  // An edit in another block, such as a collaborator's, must not take the pick away.
  const [was, now] = [before.selection.$from, tr.selection.$from];
  const isElsewhere = !given && tr.docChanged && was.parentOffset === now.parentOffset && was.parent.eq(now.parent);
  const carried = isElsewhere && value.pick?.changes.length === 1 ? value.pick : null;
  if ((given || carried) && !isComposing) {
    const review = reviewer.review(docs, before.plugins);
    const pick = carried ? carry(carried, review, tr.selection) : given?.pick === undefined ? value.pick : given.pick;
    return { ...next, review, drawing: review, pick: holds(pick, review, tr.selection) ? pick : null };
  }
  if (original !== value.original) next.drawing = { ...next.drawing, anchors: null };
  if (!tr.docChanged) return { ...next, pick: holds(value.pick, value.review, tr.selection) ? value.pick : null };
  const mended = isComposing ? null : mend(reviewer, next.drawing, before, docs);
  const drawing = mended ?? { decorations: next.drawing.decorations.map(tr.mapping, tr.doc), anchors: null };
  return { ...next, drawing, pick: null };
}
