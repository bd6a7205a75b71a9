// Places the revisions of a change set in the current text.

import { type ChangeSet, type Passage, type Piece, spanOn } from '../base/change-set.js';
import type { Comparison, Span } from '../base/types.js';
import type { LiveChange, LiveMark, MarkKind } from './types.js';

const BREAK_SIGN = '¶';

const OF_LAYOUT = new Set<LiveChange['kind']>(['split', 'join', 'restyling']);

const point = (at: number): Span => ({ start: at, end: at });
const isPoint = ({ start, end }: Span) => start === end;

export const isBlockGone = (mark: LiveMark) => mark.block && isPoint(mark);

/** An editor's comparison comes straight from `compare`, so its change set needs no check. */
export const ownChangeSet = (comparison: Comparison) => comparison.changeSet as ChangeSet;

export const inDrawingOrder = (a: Span, b: Span) => a.start - b.start || Number(isPoint(b)) - Number(isPoint(a));

/**
 * Every revision but spacing, and their marks in drawing order. A block that only reads differently because of the
 * layout around it is no change either: nothing in it could be accepted or rejected.
 */
export function place(comparison: Comparison): { changes: LiveChange[]; marks: LiveMark[] } {
  const changeSet = ownChangeSet(comparison);
  const changes = changeSet.revisions.map(({ kind, old, new: now }, index) =>
    kind === 'spacing' ? undefined : { kind, old, new: now, index, marks: [] },
  );
  const placer = new Placer(comparison, changes);
  for (const passage of changeSet.passages) placer.passage(passage);
  placer.rest();
  const marks = placer.marks
    .filter(({ change }) => !OF_LAYOUT.has(change.kind) || placer.written.has(change))
    .sort(inDrawingOrder);
  for (const mark of marks) mark.change.marks.push(mark);
  return { changes: [...new Set(marks.map((mark) => mark.change))], marks };
}

class Placer {
  readonly marks: LiveMark[] = [];
  /** The changes that own some difference in the text. */
  readonly written = new Set<LiveChange>();
  private readonly shownMoves = { old: new Set<LiveChange>(), new: new Set<LiveChange>() };
  /** Blocks that are gone are shown before this one. */
  private nextBlock = 0;

  constructor(
    private readonly comparison: Comparison,
    /** By the index of their revision. */
    private readonly changes: readonly (LiveChange | undefined)[],
  ) {}

  passage(passage: Passage): void {
    const { new: now, revision, moved, pieces } = passage;
    const { blocks, text } = this.comparison.new;
    const isGone = isPoint(now) || moved?.side === 'old';
    let at = blocks[isGone ? this.nextBlock : now.start]?.start ?? text.length;
    this.moveEnd(passage, at, true);
    if (moved?.side === 'old') return;
    if (!isGone) this.nextBlock = now.end;
    const reindented = this.changeOf(passage.indent);
    if (reindented) this.written.add(reindented);
    const whole = this.changeOf(revision);
    if (whole && !pieces.some((piece) => piece.moved)) {
      this.add(isGone ? 'deleted' : 'inserted', whole, isGone ? point(at) : whole.new, whole.old, true);
      return;
    }
    for (const piece of pieces) {
      this.moveEnd(piece, at, isGone);
      if (piece.moved?.side === 'old') continue;
      this.piece(piece, at, isGone);
      at += piece.newEnd - piece.newStart;
    }
    const split = pieces.map((piece) => this.changeOf(piece.revision)).find((change) => change?.kind === 'split');
    if (!split) return;
    for (const { end } of blocks.slice(now.start, now.end - 1))
      this.add('split', split, point(end), point(split.old.start));
  }

  /** A restyling covers its words, or its block. Any other change with nothing to show yet gets a sign, so that it can be reached. */
  rest(): void {
    const shown = new Set(this.marks.map((mark) => mark.change));
    for (const change of this.changes) {
      if (!change || shown.has(change)) continue;
      if (change.kind === 'restyling') this.add('restyled', change, change.new, change.old, true);
      else if (change.kind === 'join') this.add('joined', change, point(change.new.end), change.old);
      else this.add(isPoint(change.new) ? 'deleted' : 'inserted', change, change.new, change.old);
    }
  }

  private changeOf(revision: number | null | undefined): LiveChange | undefined {
    return revision == null ? undefined : this.changes[revision];
  }

  private moveEnd({ moved }: Passage | Piece, at: number, isBlock: boolean): void {
    const move = this.changeOf(moved?.revision);
    if (!moved || !move || this.shownMoves[moved.side].has(move)) return;
    this.shownMoves[moved.side].add(move);
    if (moved.side === 'old') this.add('moved-from', move, point(at), move.old, isBlock);
    else this.add('moved-to', move, move.new, move.old, isBlock);
  }

  private piece(piece: Piece, at: number, isBlock: boolean): void {
    const change = this.changeOf(piece.revision);
    if (!change) return;
    const { kind } = change;
    const [old, now] = [spanOn('old', piece), spanOn('new', piece)];
    const oldText = this.comparison.old.text.slice(old.start, old.end);
    if (oldText !== this.comparison.new.text.slice(now.start, now.end)) this.written.add(change);
    if (kind === 'join' && oldText.includes('\n')) this.add('joined', change, point(at), change.old);
    if (kind === 'move' || OF_LAYOUT.has(kind)) return;
    const isNumber = kind === 'renumbering';
    if (isBlock ? oldText.trim() : oldText)
      this.add(isNumber ? 'old-number' : 'deleted', change, point(at), old, isBlock);
    if (!isPoint(now)) this.add(isNumber ? 'new-number' : 'inserted', change, now, point(old.end));
  }

  private add(kind: MarkKind, change: LiveChange, { start, end }: Span, old: Span, block = false): void {
    const isSign = kind === 'split' || kind === 'joined';
    const text = isSign ? BREAK_SIGN : start === end ? this.comparison.old.text.slice(old.start, old.end) : '';
    // One edit is several pieces where a delimiter was cut out of it.
    const last = this.marks.at(-1);
    if (!isSign && last?.change === change && last.kind === kind && last.end === start && last.old.end === old.start) {
      [last.end, last.old.end, last.text] = [end, old.end, last.text + text];
    } else this.marks.push({ kind, start, end, text, old: { start: old.start, end: old.end }, block, change });
  }
}
