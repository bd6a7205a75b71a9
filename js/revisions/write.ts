// Joins the pieces that some decisions leave, as src/changes/write.rs does.

import { firstPast } from '../base/bisect.js';
import {
  ALWAYS,
  type ChangeSet,
  kept,
  type Passage,
  type Piece,
  SIDES,
  type Side,
  SPACING_KEPT,
  spanOn,
} from '../base/change-set.js';
import type { Comparison, Span } from '../base/types.js';
import { decide, type Holds } from './decide.js';
import { gap, layoutOf } from './gaps.js';
import { type Rewritten, rewritten } from './numbers.js';

/** A stretch of one version, or text that is written afresh. */
export type Part = (Span & { side: Side }) | string;

const isLineEnd = (character: string) => character === '\r' || character === '\n';
const isSpace = (character: string) => /[ \t\r\n]/.test(character);

/** From Thai on come the scripts that need no space between words. */
const isLetter = (character: string) => character < '\u0e00' && /[\p{Alphabetic}\p{N}]/u.test(character);

export function textOf(comparison: Comparison, parts: readonly Part[]): string {
  return parts
    .map((part) => (typeof part === 'string' ? part : comparison[part.side].text.slice(part.start, part.end)))
    .join('');
}

export function write(
  comparison: Comparison,
  changeSet: ChangeSet,
  rejected: Iterable<number>,
  isMending: boolean,
): Part[] {
  const holds = decide(changeSet, rejected, isMending);
  const writer = new Writer(comparison, holds, isMending ? rewritten(changeSet.numbers, holds) : { old: [], new: [] });
  const layout = layoutOf(comparison, holds(SPACING_KEPT) ? 'new' : 'old');
  let last: Passage | undefined;
  for (const passage of changeSet.passages.filter(({ when }) => holds(when))) {
    writer.add(gap(comparison, last, passage, layout, holds));
    writer.passage(passage);
    last = passage;
  }
  return [...writer.parts, gap(comparison, last, undefined, layout, holds)];
}

class Writer {
  readonly parts: Part[] = [];
  /** Delimiters that wait for a word to touch. */
  private readonly openers: Part[] = [];
  private lastWritten: Rewritten['written'] | undefined;

  constructor(
    private readonly comparison: Comparison,
    private readonly holds: Holds,
    private readonly rewritten: Record<Side, Rewritten[]>,
  ) {}

  passage(passage: Passage): void {
    for (const piece of passage.pieces) {
      const { revision, when = ALWAYS, isNew = revision === null ? ALWAYS : kept(revision), role, filler } = piece;
      if (!this.holds(when)) continue;
      const side = this.holds(isNew) ? 'new' : 'old';
      if (role !== undefined) this.delimit(role, filler ?? { side, ...spanOn(side, piece) });
      else if (filler !== undefined) this.push(filler);
      else this.copy(piece, side);
    }
    this.add(...this.openers.splice(0));
    const endsInWord = (side: Side) => {
      const { text, blocks } = this.comparison[side];
      const last = passage[side].start < passage[side].end ? blocks[passage[side].end - 1] : undefined;
      return !last || (last.start < last.end && text[last.end - 1] !== ' ');
    };
    if (SIDES.every(endsInWord)) this.takeLast((character) => character === ' ');
  }

  private delimit(role: 'opens' | 'closes', delimiter: Part): void {
    if (role === 'opens') this.openers.push(delimiter);
    // A pair with nothing left inside goes too.
    else if (!this.openers.pop()) this.add(delimiter, ...this.takeLast(isSpace));
  }

  /** The piece's span, once it is spaced from what was written last: their words must not become one, nor their spaces two. */
  private spaced(piece: Piece, side: Side): Span {
    const startsRun = (isInRun: (character: string) => boolean) =>
      (piece.revision === null ? SIDES : [side]).every((own) => {
        const [{ text }, { start, end }] = [this.comparison[own], spanOn(own, piece)];
        return start < end && isInRun(text.charAt(start)) && !isInRun(text.charAt(start - 1));
      });
    const last = () => textOf(this.comparison, this.parts.slice(-1)).slice(-1);
    const span = spanOn(side, piece);
    if (startsRun(isLineEnd) && startsRun(isSpace) && last() === ' ') this.takeLast((character) => character === ' ');
    else if (this.openers.length === 0 && startsRun(isLetter) && isLetter(last())) this.add(' ');
    else if (startsRun(isSpace) && (this.parts.length === 0 ? span.start > 0 : isSpace(last()))) {
      while (span.start < span.end && this.comparison[side].text[span.start] === ' ') span.start++;
    }
    return span;
  }

  private copy(piece: Piece, side: Side): void {
    const [all, { start, end }] = [this.rewritten[side], spanOn(side, piece)];
    let index = firstPast(all.length, (at) => (all[at] as Rewritten).end > start);
    const isInNumber = all[index]?.written === this.lastWritten && (all[index]?.start ?? Infinity) <= start;
    let done = isInNumber ? start : this.spaced(piece, side).start;
    for (let own = all[index]; own && own.start < end && start < end; own = all[++index]) {
      this.push({ side, start: done, end: Math.max(done, own.start) });
      // One number can lie in several pieces.
      if (own.written !== this.lastWritten) this.push(own.written.text);
      [this.lastWritten, done] = [own.written, Math.max(done, Math.min(own.end, end))];
    }
    this.push({ side, start: done, end });
  }

  private push(part: Part): void {
    const text = this.openers.length > 0 ? textOf(this.comparison, [part]) : '';
    let spaces = 0;
    while (isSpace(text.charAt(spaces))) spaces++;
    if (spaces === text.length) this.add(part);
    else this.add(slice(part, 0, spaces), ...this.openers.splice(0), slice(part, spaces, text.length));
  }

  add(...parts: Part[]): void {
    for (const part of parts) if (typeof part === 'string' ? part : part.start < part.end) this.parts.push(part);
  }

  /** Takes back the characters of one kind with which the text so far ends. */
  private takeLast(isTaken: (character: string) => boolean): Part[] {
    const taken: Part[] = [];
    for (let last = this.parts.pop(); last !== undefined; last = this.parts.pop()) {
      const text = textOf(this.comparison, [last]);
      let end = text.length;
      while (isTaken(text.charAt(end - 1))) end--;
      taken.unshift(slice(last, end, text.length));
      this.add(slice(last, 0, end));
      if (end > 0) break;
    }
    return taken;
  }
}

function slice(part: Part, from: number, to: number): Part {
  return typeof part === 'string'
    ? part.slice(from, to)
    : { side: part.side, start: part.start + from, end: part.start + to };
}
