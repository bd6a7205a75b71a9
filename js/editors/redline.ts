import type { Comparison, Span } from '../base/types.js';
import { diff } from '../calls/diff.js';
import { resolve, revisions } from '../revisions/resolve.js';
import { place } from './marks.js';
import type { LiveChange, LiveMark, Replacement } from './types.js';

/** The changes in one state of an editor's text. */
export class Redline {
  readonly changes: LiveChange[];
  /** By their start, points before ranges. Ranges may lie inside one another. */
  readonly marks: LiveMark[];
  /** Several changes can share an offset, so the cursor alone does not say which one was stepped to. */
  private visited: LiveMark | undefined;

  constructor(
    readonly comparison: Comparison,
    isText: boolean,
  ) {
    ({ changes: this.changes, marks: this.marks } = place(comparison, isText));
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
    const restored = resolve(this.comparison, [change.index]);
    return diff(this.comparison.new.text, restored).changes.map(({ oldStart, oldEnd, newStart, newEnd }) => ({
      start: oldStart,
      end: oldEnd,
      text: restored.slice(newStart, newEnd),
    }));
  }

  /** The original with this change made in it. */
  accept(change: LiveChange): string {
    const others = [...revisions(this.comparison).keys()].filter((index) => index !== change.index);
    return resolve(this.comparison, others);
  }
}
