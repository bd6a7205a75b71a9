// Mends the drawing after an edit, by comparing only the stretch between the nearest blocks that it left as they were,
// and whose partners in the original are known. Moves, labels and references can reach past any such block, so the
// whole is still compared when typing pauses.

import type { Node } from 'prosemirror-model';
import type { EditorState } from 'prosemirror-state';
import type { DecorationSet } from 'prosemirror-view';
import { firstPast } from '../../base/bisect.js';
import { type Both, both, SIDES } from '../../base/change-set.js';
import { covers, shift, size } from '../../base/spans.js';
import type { Span } from '../../base/types.js';
import type { NodeRedline } from './changes.js';
import { type Origin, paint } from './decorations.js';
import type { Hunk } from './hunks.js';
import { type Reviewer, withoutTrailingParagraph } from './review.js';
import { replacing } from './steps.js';
import { span } from './tokens.js';

/** Positions on both sides together. A longer stretch could hold up a keystroke, so it is left to the scheduler. */
const LONGEST_STRETCH = 40_000;

export interface Drawing {
  decorations: DecorationSet;
  /** Null once an edit could not be mended. */
  anchors: NodeRedline['anchors'] | null;
}

/** By the documents and not by the steps, because Yjs replaces the whole document for a peer's every keystroke. */
function difference(before: Node, after: Node): { from: Span; to: Span } {
  const start = before.content.findDiffStart(after.content) ?? 0;
  const { a, b } = before.content.findDiffEnd(after.content) ?? { a: 0, b: 0 };
  const repeated = Math.max(0, start - Math.min(a, b));
  return { from: span(start, a + repeated), to: span(start, b + repeated) };
}

/** The changes in `inner`. `outer` has an anchor more at each end, by which the lists around them are paired. */
function compareStretch(
  reviewer: Reviewer,
  docs: Both<Node>,
  outer: Both<Span>,
  inner: Both<Span>,
): NodeRedline | null {
  let stretch: NodeRedline;
  try {
    stretch = reviewer.compare(both((side) => docs[side].cut(outer[side].start, outer[side].end)));
  } catch {
    // The edit must go through. The comparison of the whole reports the error.
    return null;
  }
  const { hunks, changes } = stretch;
  const all = changes.flatMap((change) => change.hunks);
  for (const side of SIDES) {
    const by = outer[side].start - docs[side].resolve(outer[side].start).depth;
    for (const hunk of all) hunk[side] = shift(hunk[side], by);
  }
  const isInside = (hunk: Hunk) => SIDES.every((side) => covers(inner[side], span(hunk[side].start)));
  const isInAnchor = (hunk: Hunk) =>
    SIDES.every((side) => covers(span(outer[side].start, inner[side].start - 1), hunk[side])) ||
    SIDES.every((side) => covers(span(inner[side].end + 1, outer[side].end), hunk[side]));
  const isClear = (hunk: Hunk) => SIDES.every((side) => covers(inner[side], hunk[side])) || isInAnchor(hunk);
  // Among blocks that are alike, an anchor may have been paired with another.
  if (!all.every((hunk) => hunk.kind === 'frame' || isClear(hunk))) return null;
  for (const change of changes) change.hunks = change.hunks.filter(isInside);
  return { docs, hunks, changes: changes.filter((change) => change.hunks.length > 0), renumbered: [], anchors: [] };
}

/** `drawing` is that of the state `before`. Null if it takes a comparison of the whole. */
export function mend(reviewer: Reviewer, drawing: Drawing, before: EditorState, docs: Both<Node>): Drawing | null {
  const { anchors, decorations } = drawing;
  if (!anchors || !before.doc.sameMarkup(docs.new)) return null;
  const { from, to } = difference(before.doc, docs.new);
  const growth = size(to) - size(from);
  const countUntil = (isPast: (anchor: Span) => boolean) =>
    firstPast(anchors.length, (index) => isPast((anchors[index] as Both<Span>).new));
  const ahead = anchors.slice(
    0,
    countUntil(({ end }) => end >= from.start),
  );
  const behind = anchors
    .slice(countUntil(({ start }) => start > from.end))
    .map(({ old, new: { start, end } }) => ({ old, new: span(start + growth, end + growth) }));
  const [first, last] = [ahead.at(-1), behind[0]];
  const outer = both((side) => span(first?.[side].start ?? 0, last?.[side].end ?? docs[side].content.size));
  const inner = both((side) => span(first ? first[side].end + 1 : 0, last ? last[side].start - 1 : outer[side].end));
  if (size(outer.old) + size(outer.new) > LONGEST_STRETCH) return null;

  const isOfStretch = ({ at }: Origin) => at !== undefined && covers(inner.old, span(at));
  // The other end of a move is out of sight, so this one would be taken for an insertion or a deletion.
  if (decorations.find(outer.new.start, outer.new.end - growth, isOfStretch).some(({ spec }) => spec.isMove))
    return null;
  const edit = replacing(before.doc, from, docs.new, to);
  const redline = edit?.doc.eq(docs.new) && compareStretch(reviewer, docs, outer, inner);
  if (!edit || !redline) return null;
  const mapped = decorations.map(edit.mapping, docs.new);
  return {
    decorations: mapped
      .remove(mapped.find(outer.new.start, outer.new.end, isOfStretch))
      .add(docs.new, paint(withoutTrailingParagraph(redline, before.plugins)).decorations),
    anchors: [...ahead, ...behind],
  };
}
