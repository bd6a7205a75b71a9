// Places the revisions of a comparison in the current text.

import type { Block, Comparison, Revision, Span } from '../base/types.js';
import type { Passage, Piece, Slot } from '../revisions/model.js';
import { plan } from '../revisions/plan.js';
import type { LiveChange, LiveMark, MarkKind } from './types.js';

const SIGNS = { split: '¶', joined: '¶' } as const;

const OF_LAYOUT = new Set<LiveChange['kind']>(['split', 'join', 'restyling']);

const point = (at: number): Span => ({ start: at, end: at });
const isPoint = ({ start, end }: Span) => start === end;

export const inDrawingOrder = (a: Span, b: Span) => a.start - b.start || Number(isPoint(b)) - Number(isPoint(a));

/**
 * Every revision but spacing, and their marks in drawing order. Where text is all there is to edit, a block that only
 * reads differently because of the layout around it is no change either: nothing in it could be accepted or rejected.
 */
export function place(comparison: Comparison, isText: boolean): { changes: LiveChange[]; marks: LiveMark[] } {
  const { slots, revisions } = plan(comparison);
  const placer = new Placer(comparison, revisions);
  placer.slots(slots);
  placer.rest();
  const isDecidable = ({ change }: LiveMark) => !isText || !OF_LAYOUT.has(change.kind) || placer.written.has(change);
  const marks = placer.marks.filter(isDecidable).sort(inDrawingOrder);
  for (const mark of marks) mark.change.marks.push(mark);
  return { changes: [...new Set(marks.map((mark) => mark.change))], marks };
}

class Placer {
  readonly marks: LiveMark[] = [];
  /** The changes that own some difference in the text. */
  readonly written = new Set<LiveChange | undefined>();
  private readonly changes = new Map<Revision | null, LiveChange>();
  private readonly at = { old: 0, new: 0 };
  private nextBlock = 0;

  constructor(
    private readonly comparison: Comparison,
    revisions: readonly Revision[],
  ) {
    for (const [index, revision] of revisions.entries()) {
      const { kind } = revision;
      if (kind !== 'spacing') this.changes.set(revision, { ...revision, kind, index, marks: [] });
    }
  }

  slots(slots: readonly Slot[]): void {
    for (const slot of slots) {
      if (!('move' in slot)) this.passage(slot);
      else if (slot.side === 'old') this.add('moved-from', slot.move, this.gap(), slot.move.old, true);
      else {
        this.add('moved-to', slot.move, slot.move.new, slot.move.old, true);
        this.slots(slot.content);
      }
    }
  }

  /** Restyling covers its block. Any other change with nothing to show yet gets a sign, so that it can be reached. */
  rest(): void {
    const shown = new Set(this.marks.map((mark) => mark.change));
    for (const [revision, change] of this.changes) {
      if (change.kind === 'restyling') this.add('restyled', revision, change.new, change.old, true);
      else if (!shown.has(change))
        this.add(isPoint(change.new) ? 'deleted' : 'inserted', revision, change.new, change.old);
    }
  }

  /** Where blocks that are gone would stand. */
  private gap(): Span {
    const { blocks, text } = this.comparison.new;
    return point(blocks[this.nextBlock]?.start ?? text.length);
  }

  private passage(passage: Passage): void {
    const { old, new: now, revision, frame, body } = passage;
    this.at.old = old ? this.block('old', old[0]).start : (revision?.old.start ?? this.at.old);
    this.at.new = now ? this.block('new', now[0]).start : this.gap().start;
    if (now) this.nextBlock = now[1] + 1;

    if (old && now) {
      this.pieces(frame);
      this.pieces(body);
      this.seams(passage);
    } else if (revision && !body.some((piece) => 'move' in piece)) {
      this.add(old ? 'deleted' : 'inserted', revision, old ? this.gap() : revision.new, revision.old, true);
    } else {
      // A block with moved sentences in it. Its markup and label are shown only if it has words of its own.
      const side = old ? 'old' : 'new';
      const lead = frame.map((piece) => ('move' in piece ? '' : piece[side])).join('');
      this.pieces([{ old: '', new: '', [side]: lead, revision }, ...body], Boolean(old));
    }
  }

  private pieces(pieces: readonly Piece[], areBlocks = false): void {
    const { at } = this;
    for (const piece of pieces) {
      if ('move' in piece) {
        const { move, side } = piece;
        const other = at.old;
        if (side === 'old') this.add('moved-from', move, point(at.new), move.old, areBlocks);
        else {
          this.add('moved-to', move, move.new, move.old);
          [at.old, at.new] = [move.old.start, move.new.start];
          this.pieces(piece.content);
          at.old = other;
        }
        at[side] = move[side].end + piece.after.length;
        continue;
      }
      const old = { start: at.old, end: at.old + piece.old.length };
      const now = { start: at.new, end: at.new + piece.new.length };
      [at.old, at.new] = [old.end, now.end];
      if (piece.old !== piece.new) this.written.add(this.changes.get(piece.revision));
      const kind = piece.revision?.kind;
      if (kind !== 'edit' && kind !== 'insertion' && kind !== 'deletion' && kind !== 'renumbering') continue;
      const [gone, come] =
        kind === 'renumbering' ? (['old-number', 'new-number'] as const) : (['deleted', 'inserted'] as const);
      if (areBlocks ? piece.old.trim() : piece.old) this.add(gone, piece.revision, point(now.start), old, areBlocks);
      if (piece.new) this.add(come, piece.revision, now, point(old.end));
    }
  }

  /** A sign at each break that a split made or a join took away. */
  private seams({ old, new: now, body }: Passage): void {
    if (!old || !now || (old[0] === old[1] && now[0] === now[1])) return;
    const start = this.block('new', now[0]).start;
    const [revision] =
      [...this.changes].find(([, c]) => (c.kind === 'split' || c.kind === 'join') && c.new.start === start) ?? [];
    if (!revision) return;
    if (revision.kind === 'split') {
      for (let index = now[0]; index < now[1]; index++) {
        this.add('split', revision, point(this.block('new', index).end), point(revision.old.start));
      }
      return;
    }
    const count = this.marks.length;
    let at = this.block('new', now[0]).bodyStart;
    for (const piece of body) {
      if ('move' in piece) at = piece.side === 'new' ? piece.move.new.end + piece.after.length : at;
      else {
        if (piece.revision === revision && piece.old.includes('\n'))
          this.add('joined', revision, point(at), revision.old);
        at += piece.new.length;
      }
    }
    if (this.marks.length === count) this.add('joined', revision, point(revision.new.end), revision.old);
  }

  private add(kind: MarkKind, revision: Revision | null, { start, end }: Span, old: Span, block = false): void {
    const change = this.changes.get(revision);
    if (!change) return;
    const isSign = kind === 'split' || kind === 'joined';
    const text = isSign ? SIGNS[kind] : start === end ? this.comparison.old.text.slice(old.start, old.end) : '';
    this.marks.push({ kind, start, end, text, old: { start: old.start, end: old.end }, block, change });
  }

  private block(side: 'old' | 'new', index: number): Block {
    return this.comparison[side].blocks[index] as Block;
  }
}
