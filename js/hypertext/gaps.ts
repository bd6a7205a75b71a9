// Finds from a change set which nodes of two pages are the same, and so the gaps in which they differ.

import {
  type Both,
  both,
  type ChangeSet,
  type Passage,
  type Piece,
  SIDES,
  type Side,
  spanOn,
  spansOf,
} from '../base/change-set.js';
import { size } from '../base/spans.js';
import type { Block, Comparison, Move, Span } from '../base/types.js';
import { leafAt } from './leaves.js';
import type { Leaf, Line } from './lines.js';
import type { Reading } from './read.js';
import { isText } from './tree.js';

export interface Differences {
  /** In order on both sides. Each end of a move lies in one. */
  gaps: Both<Span>[];
  /** Those between the two ends of a move. */
  gapsInMoves: Both<Span>[];
  moved: Both<Span[]>;
  /** Items that have another marker because their list counts otherwise, and not because it has other items. */
  recounted: Line[];
}

/** The separator that follows, which stands for the end of a line. */
const endOf = ({ end }: Span): Span => ({ start: end, end: end + 1 });

export function differences(readings: Both<Reading>, comparison: Comparison, changeSet: ChangeSet): Differences {
  const found: Differences = { gaps: [], gapsInMoves: [], moved: { old: [], new: [] }, recounted: [] };
  const whole = both((side) => ({ start: 0, end: comparison[side].text.length + 1 }));
  const main = new Aligner(readings, whole, found.gaps, found.recounted);
  for (const passage of changeSet.passages) {
    for (const piece of passage.pieces)
      if (piece.moved) found.moved[piece.moved.side].push(spanOn(piece.moved.side, piece));
    if (SIDES.some((side) => size(passage[side]) === 0)) continue;
    const extent = both((side) => {
      const [{ blocks }, { start, end }] = [comparison[side], passage[side]];
      return { start: (blocks[start] as Block).start, end: (blocks[end - 1] as Block).end + 1 };
    });
    if (passage.moved) found.moved[passage.moved.side].push(extent[passage.moved.side]);
    if (!passage.moved) main.passage(passage, changeSet);
    else if (passage.moved.side === 'new')
      new Aligner(readings, extent, found.gapsInMoves, found.recounted).passage(passage, changeSet).finish();
  }
  main.finish();
  for (const move of comparison.moves) {
    if (move.level === 'sentence')
      new Aligner(readings, move, found.gapsInMoves, found.recounted).sentence(move).finish();
  }
  return found;
}

/** Ties stretches of the two pages together, in order. Whatever it is not sure of is left in a gap. */
class Aligner {
  private readonly done: Both<number>;
  /** For a list of either page, the first of the other that it shared an item with. */
  private readonly lists = new Map<unknown, unknown>();

  constructor(
    private readonly readings: Both<Reading>,
    private readonly whole: Both<Span>,
    private readonly gaps: Both<Span>[],
    private readonly recounted: Line[],
  ) {
    this.done = both((side) => whole[side].start);
  }

  passage(passage: Passage, { revisions }: ChangeSet): this {
    const kindOf = ({ revision }: Piece) => (revision === null ? undefined : revisions[revision]?.kind);
    // An edit may have the same words on both sides, as a link does that leads elsewhere.
    const kept = passage.pieces.filter((piece) => kindOf(piece) !== 'edit' && !piece.moved);
    // What `compare` overlooked is overlooked here, but all or none of it: its pieces can be out of step, as `a.b` is
    // beside `a.` and then `b`.
    const respelt = kept.filter(
      (piece) => kindOf(piece) === 'spacing' && SIDES.some((side) => this.text(side, spanOn(side, piece)).trim()),
    );
    const overlooked = new Set(
      respelt.every((piece) => SIDES.every((side) => this.isWords(side, spanOn(side, piece)))) ? respelt : [],
    );
    const isOtherSpace = (piece: Piece) =>
      kindOf(piece) === 'spacing' &&
      SIDES.every((side) => !this.text(side, spanOn(side, piece)).trim()) &&
      SIDES.every((side) => this.isWords(side, spanOn(side, piece)));
    const blocks = both((side) => this.readings[side].doc.blocks[passage[side].end - 1] as Block);
    const cells = passage.cells?.flatMap(([old, now]) => {
      const pair = { old: blocks.old.cells?.[old ?? -1], new: blocks.new.cells?.[now ?? -1] };
      return pair.old && pair.new ? (pair as Both<Span>) : [];
    });
    for (const room of cells ?? [both((side) => ({ start: 0, end: blocks[side].end }))]) {
      for (const piece of kept) this.tie(spansOf(piece), room, overlooked.has(piece) || isOtherSpace(piece));
      this.tieLeaves(both((side) => endOf(room[side])));
    }
    return this;
  }

  sentence(move: Move): this {
    let from = both((side) => move[side].start);
    for (const edit of [...move.changes.map(spansOf), both((side) => endOf(move[side]))]) {
      this.tie(
        both((side) => ({ start: from[side], end: edit[side].start })),
        move,
        false,
      );
      from = both((side) => edit[side].end);
    }
    return this;
  }

  finish(): void {
    this.advance(both((side) => endOf(this.whole[side])));
  }

  /** Takes what lies within `room` on both sides. */
  private tie(spans: Both<Span>, room: Both<Span>, isOverlooked: boolean): void {
    const lead = Math.max(0, ...SIDES.map((side) => room[side].start - spans[side].start));
    const trail = Math.max(0, ...SIDES.map((side) => spans[side].end - room[side].end));
    const own = both((side) => ({ start: spans[side].start + lead, end: spans[side].end - trail }));
    if (SIDES.some((side) => size(own[side]) <= 0)) return;
    if (this.text('old', own.old) === this.text('new', own.new)) this.tieLeaves(own);
    else if (isOverlooked) this.advance(own);
  }

  private text(side: Side, { start, end }: Span): string {
    return this.readings[side].doc.text.slice(start, end);
  }

  /** Whether text nodes have all of a span. */
  private isWords(side: Side, { start, end }: Span): boolean {
    const { leaves } = this.readings[side];
    let reached = start;
    for (let index = leafAt(leaves, start); reached < end; index++) {
      const leaf = leaves[index];
      if (!leaf?.text || leaf.start > reached || !isText(leaf.node)) return false;
      reached = leaf.end;
    }
    return start < end;
  }

  /** The spans read the same. Yet one side may have typed the "1." that a list gives the other, or an <input> for a ☐. */
  private tieLeaves(spans: Both<Span>): void {
    const shift = spans.new.start - spans.old.start;
    let [old, now] = SIDES.map((side) => leafAt(this.readings[side].leaves, spans[side].start)) as [number, number];
    for (;;) {
      const [was, is] = [this.readings.old.leaves[old], this.readings.new.leaves[now]];
      if (!was || !is) return;
      const start = Math.max(was.start + shift, is.start, spans.new.start);
      const end = Math.min(was.end + shift, is.end, spans.new.end);
      if (start >= spans.new.end) return;
      if (start < end && areAlike(was, is)) {
        this.advance({ old: { start: start - shift, end: end - shift }, new: { start, end } });
        if (!is.text) this.compareMarkers(was.line, is.line);
        if (!is.text && is.line.cell) is.line.cell.formerColumn = was.line.cell?.column;
      }
      if (was.end + shift <= is.end) old++;
      if (is.end <= was.end + shift) now++;
    }
  }

  /** A marker that only follows from the items above it is no change of its own. */
  private compareMarkers({ item: was }: Line, line: Line): void {
    const { item: is } = line;
    const isInOtherList = () => {
      const [from, to] = [was, is].map((item) => item?.element.parentNode);
      for (const [one, other] of [
        [from, to],
        [to, from],
      ])
        if (!this.lists.has(one)) this.lists.set(one, other);
      return this.lists.get(from) !== to || this.lists.get(to) !== from;
    };
    const isRecounted = (was && is && isInOtherList()) || was?.numbering !== is?.numbering;
    if (isRecounted && was?.marker !== is?.marker) this.recounted.push(line);
  }

  private advance({ old, new: now }: Both<Span>): void {
    const { done } = this;
    if (old.start < done.old || now.start < done.new) return;
    if (old.start > done.old || now.start > done.new)
      this.gaps.push({ old: { start: done.old, end: old.start }, new: { start: done.new, end: now.start } });
    [done.old, done.new] = [old.end, now.end];
  }
}

const areAlike = (was: Leaf, is: Leaf) => was.node.nodeName === is.node.nodeName && !was.text === !is.text;
