// Links the hunks at the two ends of a move. If either end cannot be parted from other changes, both are left as they
// are, a deletion and an insertion: rejecting a move must take nothing else with it.

import { firstPast } from '../../base/bisect.js';
import { type Both, opposite, type Piece, SIDES, type Side } from '../../base/change-set.js';
import { covers, size } from '../../base/spans.js';
import type { Revision, Span } from '../../base/types.js';
import { type Hunk, HunkList } from './hunks.js';
import { addPairHunks, type Pair, tokenOf } from './pairs.js';
import type { Line, Reading } from './read.js';
import { span } from './tokens.js';
import { addWordingHunks, type Compared } from './wording.js';
import { addOpeningHunks } from './wrappers.js';

function linesIn({ lines }: Reading, { start, end }: Span): Line[] {
  const first = (isPast: (line: Line) => boolean) => firstPast(lines.length, (index) => isPast(lines[index] as Line));
  return lines.slice(
    first((line) => line.start >= start),
    first((line) => line.end > end),
  );
}

function hunkAround(hunks: readonly Hunk[], side: Side, inner: Span): Hunk | undefined {
  const hunk = hunks[firstPast(hunks.length, (index) => (hunks[index] as Hunk)[side].end >= inner.end)];
  return hunk && covers(hunk[side], inner) ? hunk : undefined;
}

/** The nodes that hold these blocks, if they hold no others. */
function blockEnds(hunks: readonly Hunk[], members: readonly Pair[], readings: Both<Reading>): Hunk[] | null {
  const ends: Hunk[] = [];
  for (const side of SIDES) {
    const lines = new Set(members.flatMap((pair) => pair[side]));
    for (const hunk of new Set([...lines].map((line) => hunkAround(hunks, side, line)))) {
      if (hunk?.kind !== 'node' || hunk.link) return null;
      if (!linesIn(readings[side], hunk[side]).every((line) => lines.has(line))) return null;
      ends.push(hunk);
    }
  }
  return ends;
}

/**
 * The blocks that were inserted into a moved run, or deleted from it. Each goes along with the run, and is an edit
 * within it, whose other side lies after the block that it follows.
 */
function passengers(hunks: readonly Hunk[], members: readonly Pair[]): { hunk: Hunk; edit: Hunk }[] {
  return members.slice(1).flatMap((pair, index) =>
    SIDES.flatMap((side) => {
      const holder = (of: Pair, on: Side) => hunkAround(hunks, on, of[on][0] as Line) as Hunk;
      const [previous, other] = [members[index] as Pair, opposite(side)] as const;
      const between = hunks.slice(hunks.indexOf(holder(previous, side)) + 1, hunks.indexOf(holder(pair, side)));
      return between
        .filter((hunk) => hunk.kind === 'node' && !hunk.link && size(hunk[other]) === 0)
        .map((hunk) => ({ hunk, edit: { ...hunk, [other]: span(holder(previous, other)[other].end) } }));
    }),
  );
}

/** The hunk at one end of a moved sentence: text that has the move's link already, or a block with nothing else in it. */
function sentenceEnd(hunks: readonly Hunk[], move: Revision, side: Side, reading: Reading): Hunk | undefined {
  const hunk = hunkAround(hunks, side, move[side]);
  if (hunk?.kind !== 'node') return hunk?.link === move ? hunk : undefined;
  const [line, ...others] = linesIn(reading, hunk[side]);
  if (hunk.link || !line?.isText || others.length > 0) return undefined;
  const { text } = reading.doc;
  const isAlone =
    text.slice(line.start + line.labelLength, line.end).trim() === text.slice(move[side].start, move[side].end);
  return isAlone ? hunk : undefined;
}

/** Returns the edits within each move that could be linked. */
export function linkMoves(hunks: readonly Hunk[], compared: Compared, pairs: readonly Pair[]): Map<unknown, Hunk[]> {
  const { readings, revisions, passages } = compared;
  const edits = new Map<unknown, Hunk[]>();
  const link = (move: Revision, ends: readonly Hunk[], check: (inner: HunkList) => void) => {
    for (const hunk of ends) hunk.link = move;
    const inner = new HunkList({ old: readings.old.root, new: readings.new.root });
    check(inner);
    edits.set(move, inner.all());
  };
  const arrivals = <T extends Pair | Piece>(all: readonly T[]) => {
    const byMove = new Map<Revision, T[]>();
    for (const each of all) {
      const move = each.moved?.side === 'new' && revisions[each.moved.revision];
      if (move && !byMove.get(move)?.push(each)) byMove.set(move, [each]);
    }
    return byMove;
  };

  for (const [move, members] of arrivals(pairs.filter((pair) => pair.old.length === pair.new.length))) {
    const ends = blockEnds(hunks, members, readings);
    // The cells of a column that came or went must go with that column, and not with their row.
    if (!ends || members.some(({ cells }) => cells?.some(([a, b]) => a === null || b === null))) continue;
    const carried = passengers(hunks, members);
    for (const { hunk } of carried) hunk.isCarried = true;
    link(move, [...ends, ...carried.map(({ hunk }) => hunk)], (inner) => {
      for (const { edit } of carried) inner.add(edit.kind, edit.old, edit.new);
      for (const pair of members) {
        const [old, now] = [pair.old[0] as Line, pair.new[0] as Line];
        if (old.isText) addOpeningHunks(inner, tokenOf(old), tokenOf(now));
        addPairHunks(inner, compared, pair);
      }
    });
  }
  for (const [move, pieces] of arrivals(
    passages.flatMap(({ pieces, moved }) => (moved?.side === 'old' ? [] : pieces)),
  )) {
    const [old, now] = SIDES.map((side) => sentenceEnd(hunks, move, side, readings[side]));
    const inPlace = pieces.map(({ moved: _moved, ...piece }) => piece);
    if (old && now) link(move, [old, now], (inner) => addWordingHunks(inner, compared, move, inPlace));
  }
  return edits;
}
