// Groups the hunks of two documents into the changes that a reviewer decides.

import type { Node } from 'prosemirror-model';
import { type Both, SIDES, type Side } from '../../base/change-set.js';
import { size } from '../../base/spans.js';
import type { CompareOptions, Span } from '../../base/types.js';
import type { Hunk } from './hunks.js';
import { linkMoves } from './moves.js';
import { findHunks } from './pairs.js';
import type { Line, Reading } from './read.js';
import { marksIn, nameOf, span, tokensIn } from './tokens.js';
import type { Compared } from './wording.js';

/** One thing to accept or reject. One without hunks is a change in the attributes of the document itself. */
export interface Change {
  hunks: Hunk[];
  /** For a move: the edits within it, which are changes of their own. */
  inner?: Hunk[];
  /** For such an edit: its move. */
  within?: Change;
}

/** What differs between two of the editor's documents, in its own positions. */
export interface NodeRedline {
  docs: Both<Node>;
  /** In order on both sides. Undoing them all gives the original. */
  hunks: Hunk[];
  changes: Change[];
  /** List items whose automatic number is another. That follows from other changes, and goes when they do. */
  renumbered: { position: number; was: string }[];
  /** The content of blocks that are versions of one another, and in their place. In order. */
  anchors: Both<Span>[];
  /** Missing if the documents are equal. */
  compared?: Compared;
}

export const isMoveEnd = (hunk: Hunk, { inner, hunks }: Change): boolean => !!inner && hunk.link === hunks[0]?.link;

/** Whether two hunks touch within a link that has another target. Deciding one alone would tear the link. */
function shareLink(a: Hunk, b: Hunk, docs: Both<Node>): boolean {
  if (a.link || b.link || ![a, b].some(({ kind }) => kind === 'format')) return false;
  const [old, now] = SIDES.map((side) => {
    const isAlike = a[side].end === b[side].start && marksIn(docs[side], a[side]) === marksIn(docs[side], b[side]);
    return isAlike ? docs[side].nodeAt(a[side].start)?.marks.find((mark) => nameOf(mark) === 'link') : undefined;
  });
  return Boolean(old && now && !old.eq(now));
}

/** Hunks that make sense only together: the ends of a move, a column's cells, the two ends of a wrapper. */
function group(hunks: readonly Hunk[], docs: Both<Node>): Hunk[][] {
  const leaders = hunks.map((_, index) => index);
  const leaderOf = (index: number): number => (leaders[index] === index ? index : leaderOf(leaders[index] as number));
  const firstByLink = new Map<unknown, number>();
  const join = (link: unknown, index: number) => {
    if (!firstByLink.has(link)) firstByLink.set(link, index);
    leaders[leaderOf(index)] = leaderOf(firstByLink.get(link) as number);
  };
  const rise = (side: Side, hunk: Hunk) =>
    tokensIn(docs[side], hunk[side]).reduce(
      (sum, { kind }) => sum + Number(kind === 'open') - Number(kind === 'close'),
      0,
    );
  let [depth, wrapper] = [0, {}];
  for (const [index, hunk] of hunks.entries()) {
    if (hunk.link) join(hunk.link, index);
    if (index > 0 && shareLink(hunks[index - 1] as Hunk, hunk, docs)) leaders[index] = leaderOf(index - 1);
    const step = hunk.kind === 'frame' || hunk.kind === 'text' ? rise('new', hunk) - rise('old', hunk) : 0;
    if (step === 0) continue;
    if (depth === 0) wrapper = {};
    depth += step;
    join(wrapper, index);
  }
  const groups = new Map<number, Hunk[]>();
  for (const [index, hunk] of hunks.entries()) {
    const leader = leaderOf(index);
    if (!groups.get(leader)?.push(hunk)) groups.set(leader, [hunk]);
  }
  return [...groups.values()];
}

/** An empty block is too like any other to be one. */
function anchorOf({ old: [old, ...joined], new: [now, ...parts] }: Both<Line[]>): Both<Span>[] {
  if (!old || !now || joined.length + parts.length > 0 || now.node.isAtom) return [];
  const content = (line: Line) => (line.isText ? line : span(line.start + 1, line.end - 1));
  return size(content(old)) > 0 && size(content(now)) > 0 ? [{ old: content(old), new: content(now) }] : [];
}

export function findChanges(readings: Both<Reading>, options: CompareOptions): NodeRedline {
  const docs = { old: readings.old.root, new: readings.new.root };
  if (docs.old.eq(docs.new)) {
    const anchors = readings.new.lines.flatMap((line) => anchorOf({ old: [line], new: [line] }));
    return { docs, hunks: [], changes: [], renumbered: [], anchors };
  }
  const { compared, pairs, hunks } = findHunks(readings, options);
  const edits = linkMoves(hunks, compared, pairs);
  const changes = group(hunks, docs).flatMap((members): Change[] => {
    const inner = edits.get(members[0]?.link);
    if (!inner) return [{ hunks: members }];
    const move = { hunks: members, inner };
    return [move, ...group(inner, docs).map((edit) => ({ hunks: edit, within: move }))];
  });
  if (!docs.old.sameMarkup(docs.new)) changes.unshift({ hunks: [] });
  const renumbered = pairs.flatMap(({ old: [old], new: [now] }) =>
    old?.number && now?.number && now.isText && old.number !== now.number
      ? [{ position: now.start, was: old.number }]
      : [],
  );
  const anchors = pairs.flatMap((pair) => (pair.moved ? [] : anchorOf(pair)));
  return { docs, hunks, changes, renumbered, anchors, compared };
}
