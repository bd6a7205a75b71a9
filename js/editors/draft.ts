// The marks between one whole comparison and the next, mended around each edit.

import { firstPast } from '../base/bisect.js';
import { SIDES, type Side } from '../base/change-set.js';
import { covers, shift, size } from '../base/spans.js';
import type { Block, CompareOptions, Comparison, Doc, Span } from '../base/types.js';
import { compare } from '../calls/compare.js';
import { commonEnds } from '../calls/trim.js';
import { inDrawingOrder, isBlockGone, place } from './marks.js';
import type { LiveChange, LiveMark } from './types.js';

/** A longer stretch is left to the whole comparison, which can wait for a pause. */
const LONGEST_STRETCH = 20_000;

type Stretch = Record<Side, Span>;

/** Blocks that are versions of one another. Those that stayed in place are the anchors. */
interface Pair extends Stretch {
  moved: boolean;
}

interface Found {
  marks: LiveMark[];
  pairs: Pair[];
}

const isSame = (a: Stretch, b: Stretch) => SIDES.every((side) => covers(a[side], b[side]) && covers(b[side], a[side]));
const isMoveOfBlocks = ({ change, block }: LiveMark) => block && change.kind === 'move';
/** Blocks that are gone stand at the start of the next, but are no part of it. */
const isOn = (blocks: Span, mark: LiveMark) => covers(blocks, mark) && !isBlockGone(mark);

/** Marks from several comparisons must say for themselves that blocks that are gone come first, as they once stood. */
const goneAt = (mark: LiveMark) => (isBlockGone(mark) ? mark.old.start : Number.MAX_SAFE_INTEGER);
const inOrder = (a: LiveMark, b: LiveMark) => inDrawingOrder(a, b) || goneAt(a) - goneAt(b);

function pairsOf(comparison: Comparison, origin = { old: 0, new: 0 }): Pair[] {
  const span = (side: Side, indexes: number[]): Span => {
    const [first, last] = [indexes[0], indexes.at(-1)].map((index) => comparison[side].blocks[index as number]);
    return shift({ start: (first as Block).start, end: (last as Block).end }, origin[side]);
  };
  return comparison.matches
    .filter((match) => match.old.length > 0 && match.new.length > 0)
    .map((match) => ({ old: span('old', match.old), new: span('new', match.new), moved: match.moved }));
}

/** A part of a text, with blank lines in place of some spans, so that the offsets of the rest still hold. */
function excerpt(text: string, part: Span, blanks: Span[]): string {
  let [result, done] = ['', part.start];
  for (const { start, end } of blanks.filter((blank) => covers(part, blank)).sort((a, b) => a.start - b.start)) {
    result += text.slice(done, start) + '\n'.repeat(end - start);
    done = end;
  }
  return result + text.slice(done, part.end);
}

/** Only for drawing: moves, labels and references reach beyond any stretch, so decisions need the whole comparison. */
export class Draft {
  static of(comparison: Comparison, marks: LiveMark[], options: CompareOptions): Draft {
    // A stretch may lack the signs by which the format was guessed. Inline marks alone don't make lines Markdown's.
    const formats = comparison.new.format === 'markdown' ? (['markdown', 'auto'] as const) : (['text'] as const);
    const readings =
      (options.format ?? 'auto') === 'auto' ? formats.map((format) => ({ ...options, format })) : [options];
    return new Draft(comparison.old, readings, comparison.new.text, marks, pairsOf(comparison));
  }

  private constructor(
    private readonly original: Doc,
    /** The options with which to try a stretch. */
    private readonly readings: CompareOptions[],
    readonly text: string,
    readonly marks: LiveMark[],
    /** In the order of the current text. */
    private readonly pairs: Pair[],
  ) {}

  /** The draft of an edited text. Null if that takes a whole comparison. */
  mend(text: string): Draft | null {
    if (text === this.text) return this;
    const { prefix, suffix } = commonEnds(this.text, text);
    const replaced = { start: prefix, end: this.text.length - suffix };
    const carried = this.carry(text, replaced);
    const moved = this.pairs.findIndex(
      (pair) => pair.moved && pair.new.start <= replaced.end && prefix <= pair.new.end,
    );
    if (moved < 0) return carried.mendBetweenAnchors({ start: prefix, end: text.length - suffix });
    return covers((this.pairs[moved] as Pair).new, replaced) ? carried.mendMoved(carried.pairs[moved] as Pair) : null;
  }

  /** The same marks and pairs, at their places in the edited text. */
  private carry(text: string, replaced: Span): Draft {
    const growth = text.length - this.text.length;
    const after = (at: number) => (at >= replaced.end ? at + growth : Math.min(at, replaced.start));
    const before = (at: number) => (at <= replaced.start ? at : after(at));
    const span = ({ start, end }: Span) => ({ start: before(start), end: start < end ? after(end) : before(end) });
    const marks = this.marks.map((mark) => {
      const isLast = isBlockGone(mark) && mark.start === this.text.length;
      if (mark.end < replaced.start) return mark;
      return isLast ? shift(mark, growth) : { ...mark, ...span(mark) };
    });
    const pairs = this.pairs.map((pair) => (pair.new.end < replaced.start ? pair : { ...pair, new: span(pair.new) }));
    return new Draft(this.original, this.readings, text, marks, pairs);
  }

  /** A block that moved is compared with what it was. */
  private mendMoved(pair: Pair): Draft | null {
    const isStale = (mark: LiveMark) => isOn(pair.new, mark) && !isMoveOfBlocks(mark);
    const found = this.hasWholeMoves(isStale) ? this.compare(pair, []) : null;
    if (found?.pairs.length !== 1 || found.marks.some(({ change }) => change.kind === 'insertion')) return null;
    return this.with([...this.marks.filter((mark) => !isStale(mark)), ...found.marks], this.pairs);
  }

  /** Takes anchors ever further out, until the stretch can stand alone: a row needs its table's head, for one. */
  private mendBetweenAnchors(edit: Span): Draft | null {
    const anchors = this.pairs.filter(({ moved }) => !moved);
    const first = firstPast(anchors.length, (index) => (anchors[index] as Pair).new.end >= edit.start);
    const next = firstPast(anchors.length, (index) => (anchors[index] as Pair).new.start > edit.end);
    for (let reach = 1; ; reach *= 2) {
      const [left, right] = [anchors[first - reach], anchors[next + reach - 1]];
      const span = (side: Side, text: string): Span => ({
        start: left ? text.lastIndexOf('\n', left[side].start) + 1 : 0,
        end: right ? right[side].end : text.length,
      });
      const stretch = { old: span('old', this.original.text), new: span('new', this.text) };
      if (SIDES.some((side) => size(stretch[side]) > LONGEST_STRETCH)) return null;
      const mended = this.mendStretch(stretch, left, right);
      if (mended || !(left || right)) return mended;
    }
  }

  /** The anchors are compared too. If they no longer come out as themselves, the edit has reached past them. */
  private mendStretch(stretch: Stretch, left: Pair | undefined, right: Pair | undefined): Draft | null {
    const [from, to] = [left?.new.end ?? -1, right?.new.start ?? Infinity];
    const isBetween = (mark: LiveMark) =>
      from < mark.start && (mark.start < to || (mark.start === to && isBlockGone(mark)));
    const isPairBetween = (pair: Pair) => from < pair.new.start && pair.new.start < to;
    // Moved blocks are left out of the stretch and keep their marks, since their other ends may be anywhere.
    const moved = this.pairs.filter((pair) => pair.moved);
    const isStale = (mark: LiveMark) =>
      isBetween(mark) && !isMoveOfBlocks(mark) && !moved.some((pair) => isOn(pair.new, mark));
    const found = this.hasWholeMoves(isStale) ? this.compare(stretch, moved) : null;
    const isKept = (anchor?: Pair) => !anchor || found?.pairs.some((pair) => !pair.moved && isSame(pair, anchor));
    if (!found || !isKept(left) || !isKept(right)) return null;
    const pairs = [
      ...this.pairs.filter((pair) => pair.moved || !isPairBetween(pair)),
      ...found.pairs.filter(isPairBetween),
    ].sort((a, b) => a.new.start - b.new.start);
    const kept = this.marks
      .filter((mark) => !isStale(mark))
      .map((mark) => (isBlockGone(mark) && isBetween(mark) ? this.placeGone(mark, pairs) : mark));
    return this.with([...kept, ...found.marks.filter(isBetween)], pairs);
  }

  /** Blocks that moved away are shown straight after the anchor that they followed, ahead of anything new. */
  private placeGone(mark: LiveMark, pairs: Pair[]): LiveMark {
    const space = /\s*/y;
    space.lastIndex = pairs.filter(({ moved, old }) => !moved && old.end <= mark.old.start).at(-1)?.new.end ?? 0;
    space.test(this.text);
    return { ...mark, start: space.lastIndex, end: space.lastIndex };
  }

  /** Whether the marks to be replaced have both ends of each sentence's move, or neither. */
  private hasWholeMoves(isStale: (mark: LiveMark) => boolean): boolean {
    const ends = this.marks.filter(({ change }) => change.kind === 'move');
    const touched = new Set<LiveChange>(ends.filter(isStale).map(({ change }) => change));
    return ends.every((mark) => isStale(mark) || !touched.has(mark.change));
  }

  /** Null if the original's blocks read differently out of their surroundings. */
  private compare(stretch: Stretch, leftOut: Pair[]): Found | null {
    const { blocks } = this.original;
    const origin = { old: stretch.old.start, new: stretch.new.start };
    const part = (side: Side, text: string) =>
      excerpt(
        text,
        stretch[side],
        leftOut.map((pair) => pair[side]),
      );
    const isAsInWhole = ({ start, end, kind }: Block) => {
      const whole = blocks[firstPast(blocks.length, (index) => (blocks[index] as Block).start >= start + origin.old)];
      return whole?.start === start + origin.old && whole.end === end + origin.old && whole.kind === kind;
    };
    for (const options of this.readings) {
      const comparison = compare(part('old', this.original.text), part('new', this.text), options);
      if (!comparison.old.blocks.every(isAsInWhole)) continue;
      const marks = place(comparison).marks.map((mark) => ({
        ...shift(mark, origin.new),
        old: shift(mark.old, origin.old),
      }));
      return { marks, pairs: pairsOf(comparison, origin) };
    }
    return null;
  }

  private with(marks: LiveMark[], pairs: Pair[]): Draft {
    return new Draft(this.original, this.readings, this.text, marks.sort(inOrder), pairs);
  }
}
