import type { Comparison, Span } from '../base/types.js';
import { type Listed, list } from './list.js';
import { isBlockGone, place } from './marks.js';
import type { EditorChange, LiveChange, LiveMark, MarkKind } from './types.js';

/** A change that was clicked, stepped to or found at the cursor, and which of its marks. */
export interface Picked {
  listed: Listed;
  mark: LiveMark | undefined;
}

/** What was clicked. A point is told from others at its offset by where it starts in the original. */
export interface Clicked {
  kind: MarkKind;
  offset: number;
  oldStart?: number | undefined;
  /** Where two marks meet, whether it was the one that ends there. */
  isAtEnd?: boolean;
}

const isAlike = (a: EditorChange, b: EditorChange) =>
  a.kind === b.kind && a.oldText === b.oldText && a.newText === b.newText;

const narrowest = (marks: LiveMark[], width: (mark: LiveMark) => number) =>
  marks.sort((a, b) => width(a) - width(b))[0];

/** The changes in one state of an editor's text. */
export class LiveRedline {
  /** By their start, points before ranges. Ranges may lie inside one another. */
  readonly marks: LiveMark[];
  private readonly revisions: LiveChange[];
  private readonly made: { list?: Listed[]; changes?: EditorChange[]; owners?: Map<LiveMark, Listed> } = {};

  constructor(readonly comparison: Comparison) {
    ({ changes: this.revisions, marks: this.marks } = place(comparison));
  }

  /** Worked out when it is first needed, since drawing can do without. */
  get list(): Listed[] {
    this.made.list ??= list(this.comparison, this.revisions);
    return this.made.list;
  }

  get changes(): EditorChange[] {
    this.made.changes ??= this.list.map(({ change }) => change);
    return this.made.changes;
  }

  /** A pick that may have been made in an older text, with the cursor where edits have taken it. Undefined if it is gone. */
  pickAgain(picked: Picked | undefined, cursor: number): Picked | undefined {
    if (!picked || this.list.includes(picked.listed)) return picked;
    const { mark: was, listed } = picked;
    const alike = this.list
      .flatMap(({ change, marks }) => (isAlike(change, listed.change) ? marks : []))
      .filter(({ kind }) => kind === was?.kind);
    return this.pick(
      alike.find(({ start, end, old }) => start === end && old.start === was?.old.start) ??
        alike.find(({ start, end }) => start <= cursor && cursor <= end),
    );
  }

  /** A line of the list. A move is picked where it arrived. */
  pickAt(index: number): Picked | undefined {
    const listed = Number.isInteger(index) ? this.list[index] : undefined;
    return listed && { listed, mark: listed.marks.find(({ kind }) => kind !== 'moved-from') };
  }

  pickClicked({ kind, offset, oldStart, isAtEnd }: Clicked): Picked | undefined {
    const isPoint = oldStart !== undefined;
    const isHit = ({ start, end, old }: LiveMark) =>
      isPoint ? start === end && old.start === oldStart : start < end && start <= offset && offset <= end;
    const hits = this.marks.filter((mark) => mark.kind === kind && isHit(mark));
    return this.pick(narrowest(hits, ({ start, end }) => Math.abs((isAtEnd ? end : start) - offset)));
  }

  /** The narrowest change that the cursor touches. */
  pickAtCursor(offset: number): Picked | undefined {
    const touches = ({ start, end }: Span) => start <= offset && offset <= end;
    // A number that only follows from another change must not hide one that can be decided.
    const marks = this.marks.filter((mark) => this.isDecidable(mark) || (mark.start < offset && offset < mark.end));
    // Blocks that are gone are drawn on lines of their own, so whatever is on the cursor's line comes first.
    const width = (mark: LiveMark) => (isBlockGone(mark) ? Number.MAX_SAFE_INTEGER : mark.end - mark.start);
    // Deleting often leaves white space, and the cursor in it, between the cursor and the mark.
    const isBeside = ({ start, end, block }: LiveMark) => {
      const between = this.comparison.new.text.slice(Math.min(offset, start), Math.max(offset, start));
      return start === end && !/\S/.test(between) && (block || !between.includes('\n'));
    };
    const isRegrouped = ({ change }: LiveMark) =>
      (change.kind === 'split' || change.kind === 'join') && touches(change.new);
    return this.pick(narrowest(marks.filter(touches), width) ?? marks.find(isBeside) ?? marks.find(isRegrouped));
  }

  /**
   * The next or previous change to decide, going round at the ends. A move has a stop at each end.
   * Several can share an offset, so the cursor alone does not say which one to go on from.
   */
  step(offset: number, direction: 1 | -1, from?: Picked): Picked | undefined {
    const isStop = (mark: LiveMark) => mark === this.pick(mark)?.listed.marks[0] || mark.change.kind === 'move';
    const marks = direction > 0 ? this.marks : [...this.marks].reverse();
    const stops = marks.filter((mark) => this.isDecidable(mark) && isStop(mark));
    const rest = new Set(from?.mark && marks.slice(marks.indexOf(from.mark) + 1));
    const isAhead = (mark: LiveMark) => {
      if (from?.mark) return rest.has(mark) && (mark.change !== from.mark.change || mark.change.kind === 'move');
      // Until a first step is taken, a change at the very start of the text lies ahead of a cursor that is there.
      return (mark.start - offset) * direction > 0 || (direction > 0 && offset === 0);
    };
    return this.pick(stops.find(isAhead) ?? stops[0]);
  }

  private isDecidable(mark: LiveMark): boolean {
    return this.pick(mark)?.listed.change.isDecidable ?? false;
  }

  private pick(mark: LiveMark | undefined): Picked | undefined {
    // A cell that changed in a moved column is on two lines, and belongs to the one that can be decided.
    this.made.owners ??= new Map(
      [...this.list]
        .sort((a, b) => Number(a.change.isDecidable) - Number(b.change.isDecidable))
        .flatMap((listed) => listed.marks.map((own) => [own, listed] as const)),
    );
    const listed = mark && this.made.owners.get(mark);
    return listed && { listed, mark };
  }
}
