import type { ChangeSet } from '../base/change-set.js';
import type { Comparison, Span } from '../base/types.js';
import { changeSetOf } from '../revisions/change-set.js';
import { textOf, write } from '../revisions/write.js';
import { place } from './marks.js';
import type { LiveChange, LiveMark, Replacement } from './types.js';

/** The changes in one state of an editor's text. */
export class Redline {
  readonly changes: LiveChange[];
  /** By their start, points before ranges. Ranges may lie inside one another. */
  readonly marks: LiveMark[];
  private readonly changeSet: ChangeSet;
  /** Several changes can share an offset, so the cursor alone does not say which one was stepped to. */
  private visited: LiveMark | undefined;

  constructor(readonly comparison: Comparison) {
    this.changeSet = changeSetOf(comparison);
    ({ changes: this.changes, marks: this.marks } = place(comparison, this.changeSet));
  }

  /** The change that was just stepped to, or else the narrowest that the offset touches. */
  at(offset: number): LiveChange | null {
    if (this.visited?.start === offset) return this.visited.change;
    const touches = ({ start, end }: Span) => start <= offset && offset <= end;
    // Blocks that are gone are drawn on lines of their own, so whatever is on the cursor's line comes first.
    const width = ({ start, end, block }: LiveMark) => (block && start === end ? Number.MAX_SAFE_INTEGER : end - start);
    const narrowest = this.marks.filter(touches).sort((a, b) => width(a) - width(b))[0];
    // Deleting often leaves white space, and the cursor in it, between the cursor and the mark.
    const isBeside = ({ start, end, block }: LiveMark) => {
      const between = this.comparison.new.text.slice(Math.min(offset, start), Math.max(offset, start));
      return start === end && !/\S/.test(between) && (block || !between.includes('\n'));
    };
    const isRegrouped = (change: LiveChange) =>
      (change.kind === 'split' || change.kind === 'join') && touches(change.new);
    return (narrowest ?? this.marks.find(isBeside))?.change ?? this.changes.find(isRegrouped) ?? null;
  }

  /** The next or previous place to stop at, going round at the ends. A move has a stop at each end. */
  step(offset: number, direction: 1 | -1): LiveMark | null {
    const stops = this.marks.filter((mark) => mark === mark.change.marks[0] || mark.change.kind === 'move');
    if (direction < 0) stops.reverse();
    const here = this.visited?.start === offset ? stops.indexOf(this.visited) : -1;
    // Until a first step is taken, a change at the very start of the text lies ahead of a cursor that is there.
    const isAhead = ({ start }: LiveMark) => (start - offset) * direction > 0 || (direction > 0 && offset === 0);
    this.visited = (here < 0 ? stops.find(isAhead) : stops[here + 1]) ?? stops[0];
    return this.visited ?? null;
  }

  /** What undoes a change, in order, in the offsets of the current text. */
  reject(change: LiveChange): Replacement[] {
    const { comparison, changeSet } = this;
    const arrived = this.arrival(change);
    const replacements: Replacement[] = [];
    let [done, text] = [0, ''];
    const replaceUpTo = (end: number) => {
      if (text !== comparison.new.text.slice(done, end)) replacements.push({ start: done, end, text });
    };
    // Each part of the result is either in the current text already, and stays there, or has to be written.
    for (const part of write(comparison, changeSet, this.decidedWith(change), false)) {
      const isAhead = typeof part !== 'string' && part.side === 'new' && done <= part.start && part.start < part.end;
      if (isAhead && !(arrived && arrived.start <= part.start && part.end <= arrived.end)) {
        replaceUpTo(part.start);
        [done, text] = [part.end, ''];
      } else text += textOf(comparison, [part]);
    }
    replaceUpTo(comparison.new.text.length);
    return replacements;
  }

  /** The original with this change made in it. */
  accept(change: LiveChange): string {
    const accepted = new Set(this.decidedWith(change));
    const others = [...this.changeSet.revisions.keys()].filter((index) => !accepted.has(index));
    return textOf(this.comparison, write(this.comparison, this.changeSet, others, false));
  }

  /** The last change takes the spacing along: other line breaks could make other paragraphs, and so new changes. */
  private decidedWith(change: LiveChange): number[] {
    return this.changes.length === 1 ? [...this.changeSet.revisions.keys()] : [change.index];
  }

  /** What a move brought, with the label of its first block. It is this that goes back, and not the text that it passed. */
  private arrival({ kind, index, new: now }: LiveChange): Span | undefined {
    if (kind !== 'move') return undefined;
    const first = this.changeSet.passages.find((each) => each.moved?.revision === index);
    return { start: (first && this.comparison.new.blocks[first.new.start]?.start) ?? now.start, end: now.end };
  }
}
