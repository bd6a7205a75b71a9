// Finds each segment in the model, wherever it is there. The surest are placed first, and lead their neighbours.

import { groupBy, last, sum } from '../../base/lists.js';
import type { Change, Span } from '../../base/types.js';
import { type Matching, OPEN } from './matching.js';
import type { Segment } from './printed.js';
import { TRAIT } from './traits.js';

/** The changes between two texts, line by line. */
export type DiffLines = (one: string, other: string) => Change[];

/** How much of a segment must be found, in how long a chain of letters that follow one another on both sides. */
export interface Standard {
  share: number;
  chain: number;
}

export const SURE: Standard = { share: 0.9, chain: 24 };
export const EDITED: Standard = { share: 0.5, chain: 12 };
/** Any table has many a "1" or "Yes", so such a segment must also be near the text around its place. */
export const SHORT: Standard = { share: 0.5, chain: 1 };

/** One diff finds what is in order. Each later one finds what is in order among the rest. */
const MAX_LAYERS = 6;

/** A word on each side, and the length of the chain that they are in. */
interface Pair {
  drawn: Span;
  due: number;
  chain: { length: number };
}

export class Aligner {
  /** The segments that may come straight after each one, and straight before. */
  private readonly after = new Map<Segment, Segment[]>();
  private readonly before = new Map<Segment, Segment[]>();

  /** `mayFollow` says which of the segments that the reader left out of the body may be drawn back in by a neighbour. */
  constructor(
    private readonly matching: Matching,
    segments: Segment[],
    private readonly diff: DiffLines,
    private readonly mayFollow: (segment: Segment) => boolean = () => true,
  ) {
    const drawn = segments.toSorted((a, b) => a.sheet.page - b.sheet.page || a.order - b.order);
    for (const order of [drawn, ...groupBy(segments, ({ stream }) => stream).values(), segments]) {
      for (const [at, segment] of order.entries()) {
        const previous = order[at - 1];
        if (!previous) continue;
        this.after.set(previous, [...(this.after.get(previous) ?? []), segment]);
        this.before.set(segment, [...(this.before.get(segment) ?? []), previous]);
      }
    }
  }

  /** `candidates` are in the order in which the model is likely to have them. */
  place(candidates: Segment[], standard: Standard): void {
    // The words of a text box may be drawn anywhere, so they must not lead the rest astray.
    if (this.matching.model.hasFloats) this.placeIn(candidates, standard, TRAIT.floating);
    this.placeIn(candidates, standard, 0);
  }

  /** The model's letters with a trait that is `withheld` are not on offer. */
  private placeIn(candidates: Segment[], standard: Standard, withheld: number): void {
    const { matching } = this;
    for (let layer = 0; layer < MAX_LAYERS; layer++) {
      const open = candidates.filter((segment) => this.isOpen(segment));
      const found = groupBy(this.pairs(open, withheld), ({ drawn }) => matching.printed.segment(drawn.start));
      const isNear = standard === SHORT ? this.nearness() : () => true;
      const placed = [...found]
        .filter(([segment, pairs]) => this.tryPlace(segment, pairs, standard, isNear))
        .map(([segment]) => segment);
      if (placed.length === 0) return;
      for (const segment of placed) matching.close([segment]);
      this.spread(placed);
    }
  }

  private isOpen(segment: Segment): boolean {
    return this.matching.next.subarray(segment.start, segment.end).every((next) => next === OPEN);
  }

  private tryPlace(
    segment: Segment,
    pairs: Pair[],
    { share, chain }: Standard,
    isNear: (segment: Segment, due: number) => boolean,
  ): boolean {
    const { matching } = this;
    const lengthOf = ({ drawn }: Pair) => drawn.end - drawn.start;
    const solid = pairs.filter((pair) => pair.chain.length >= Math.min(chain, EDITED.chain / 2));
    if (sum(solid, lengthOf) < share * (segment.end - segment.start)) return false;
    const best = solid.reduce((one, other) => (other.chain.length > one.chain.length ? other : one));
    if (best.chain.length < chain || !isNear(segment, best.due) || this.isWithinLine(best)) return false;
    // The diff may have slid a word of the segment to a like word elsewhere.
    if (matching.take(matching.walk(segment, best.due - (best.drawn.start - segment.start)))) return true;
    const own = solid.filter((pair) => pair.chain === best.chain);
    if (!own.map(({ drawn, due }) => matching.take(matching.walk(drawn, due))).includes(true)) return false;
    matching.close([segment]);
    for (const { drawn, due } of solid)
      if (matching.next[drawn.start] === OPEN) matching.take(matching.walk(drawn, due));
    return true;
  }

  /** The 4 on a chart's axis is not the 4 that a line of the text has lost. */
  private isWithinLine({ due, drawn }: Pair): boolean {
    const { owner, printed } = this.matching;
    const [before = OPEN, after = OPEN] = [owner[due - 1], owner[due + drawn.end - drawn.start]];
    return before !== OPEN && after !== OPEN && printed.segment(before) === printed.segment(after);
  }

  /** Places each whole segment that goes on from a placed neighbour, or leads up to one. */
  private spread(placed: Segment[]): void {
    const { matching } = this;
    const pending = placed.toReversed();
    for (let segment = pending.pop(); segment; segment = pending.pop()) {
      const { start, end } = matching.extent(segment) as Span;
      const isCandidate = (other: Segment) =>
        matching.next[other.start] === OPEN && this.isOpen(other) && this.mayFollow(other);
      const earlier = this.before
        .get(segment)
        ?.find((other) => isCandidate(other) && matching.take(matching.walkTo(other, start)));
      const later = this.after
        .get(segment)
        ?.find((other) => isCandidate(other) && matching.take(matching.walk(other, end)));
      pending.push(...[earlier, later].filter((other) => other !== undefined));
    }
  }

  /** The words that a diff finds in both the segments and what is free of the model. */
  private pairs(open: Segment[], withheld: number): Pair[] {
    const { matching } = this;
    const { printed, model, range } = matching;
    const drawn = open.flatMap((segment) => matching.words(segment));
    const due: Span[] = [];
    for (let at = range.start; at < range.end && drawn.length > 0; at++) {
      if (!matching.isFree(at) || (withheld && model.has(at, withheld))) continue;
      if (model.startsWord(at) || due.at(-1)?.end !== at) due.push({ start: at, end: at });
      last(due).end++;
    }
    if (due.length === 0) return [];
    const lines = (keys: string, words: Span[]) =>
      words.map(({ start, end }) => `${keys.slice(start, end)}\n`).join('');
    const texts = [lines(printed.keys, drawn), lines(model.keys, due)] as const;
    const ending = { oldStart: texts[0].length, oldEnd: texts[0].length, newStart: 0, newEnd: 0 };

    const pairs: Pair[] = [];
    let [one, other, oldAt, newAt] = [0, 0, 0, 0];
    const lineLength = ({ start, end }: Span) => end - start + 1;
    for (const { oldStart, oldEnd, newEnd } of [...this.diff(...texts), ending]) {
      for (let chain = { length: 0 }; oldAt < oldStart; one++, other++) {
        const [word, own] = [drawn[one] as Span, due[other] as Span];
        if (own.start !== due[other - 1]?.end) chain = { length: 0 };
        chain.length += word.end - word.start;
        pairs.push({ drawn: word, due: own.start, chain });
        [oldAt, newAt] = [oldAt + lineLength(word), newAt + lineLength(own)];
      }
      while (oldAt < oldEnd) oldAt += lineLength(drawn[one++] as Span);
      while (newAt < newEnd) newAt += lineLength(due[other++] as Span);
    }
    return pairs;
  }

  /** Whether a segment is on a page with the text around a place in the model, or that place could be printed anywhere. */
  private nearness(): (segment: Segment, due: number) => boolean {
    const { owner, printed, model, range } = this.matching;
    const pageFrom = (due: number, step: number) => {
      let at = due;
      while (at >= range.start && at < range.end && owner[at] === OPEN) at += step;
      return at >= range.start && at < range.end ? printed.segment(owner[at] as number).sheet.page : step * Infinity;
    };
    return ({ sheet: { page }, stream }, due) => {
      if (model.has(due, TRAIT.floating)) return true;
      const pages = [pageFrom(due, -1), pageFrom(due, 1)];
      const isAround = page >= Math.min(...pages) - 1 && page <= Math.max(...pages) + 1;
      return stream !== 'stamp' && (isAround || model.isInNote(due));
    };
  }
}
