// Places the revisions of a comparison in the current text.

import { type Passage, type Piece, spanOn } from '../base/change-set.js';
import type { Block, Comparison, Revision, Span } from '../base/types.js';
import { changeSetOf } from '../revisions/change-set.js';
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
  const { passages, revisions } = changeSetOf(comparison);
  const placer = new Placer(comparison, revisions);
  for (const passage of passages) placer.passage(passage);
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
  private readonly changes = new Map<number | null, LiveChange>();
  private readonly shownEnds = new Set<string>();
  private nextBlock = 0;

  constructor(
    private readonly comparison: Comparison,
    revisions: readonly Revision[],
  ) {
    for (const [index, revision] of revisions.entries()) {
      const { kind } = revision;
      if (kind !== 'spacing') this.changes.set(index, { ...revision, kind, index, marks: [] });
    }
  }

  passage(passage: Passage): void {
    const { old, new: now, revision, moved, pieces } = passage;
    const { blocks, text } = this.comparison.new;
    const gap = blocks[this.nextBlock]?.start ?? text.length;
    this.moveEnd(passage, gap, true);
    if (moved?.side === 'old') return;
    if (!isPoint(now)) this.nextBlock = now.end;
    const change = this.changes.get(revision);
    if (change && !pieces.some((piece) => piece.moved)) {
      this.add(
        isPoint(now) ? 'deleted' : 'inserted',
        revision,
        isPoint(now) ? point(gap) : change.new,
        change.old,
        true,
      );
      return;
    }
    let at = isPoint(now) ? gap : (blocks[now.start] as Block).start;
    for (const piece of pieces) {
      this.moveEnd(piece, at, isPoint(now));
      if (piece.moved?.side === 'old') continue;
      this.piece(piece, at, isPoint(now));
      at += piece.newEnd - piece.newStart;
    }
    if (!isPoint(old) && !isPoint(now)) this.seams(passage);
  }

  /** Restyling covers its block. Any other change with nothing to show yet gets a sign, so that it can be reached. */
  rest(): void {
    const shown = new Set(this.marks.map((mark) => mark.change));
    for (const [revision, change] of this.changes) {
      if (change.kind === 'restyling') this.add('restyled', revision, change.new, change.old, true);
      else if (shown.has(change)) continue;
      else if (change.kind === 'join') this.add('joined', revision, point(change.new.end), change.old);
      else this.add(isPoint(change.new) ? 'deleted' : 'inserted', revision, change.new, change.old);
    }
  }

  private moveEnd({ moved }: Passage | Piece, at: number, isBlock: boolean): void {
    const change = moved && this.changes.get(moved.revision);
    if (!change || this.shownEnds.has(`${moved.side}${moved.revision}`)) return;
    this.shownEnds.add(`${moved.side}${moved.revision}`);
    if (moved.side === 'old') this.add('moved-from', moved.revision, point(at), change.old, isBlock);
    else this.add('moved-to', moved.revision, change.new, change.old, isBlock);
  }

  private piece(piece: Piece, at: number, isBlock: boolean): void {
    const [old, now, change] = [spanOn('old', piece), spanOn('new', piece), this.changes.get(piece.revision)];
    const oldText = this.comparison.old.text.slice(old.start, old.end);
    if (oldText !== this.comparison.new.text.slice(now.start, now.end)) this.written.add(change);
    const kind = change?.kind;
    if (kind === 'join' && oldText.includes('\n')) this.add('joined', piece.revision, point(at), change?.old ?? old);
    if (kind !== 'edit' && kind !== 'insertion' && kind !== 'deletion' && kind !== 'renumbering') return;
    const [gone, come] =
      kind === 'renumbering' ? (['old-number', 'new-number'] as const) : (['deleted', 'inserted'] as const);
    if (isBlock ? oldText.trim() : oldText) this.add(gone, piece.revision, point(at), old, isBlock);
    if (!isPoint(now)) this.add(come, piece.revision, now, point(old.end));
  }

  /** A sign at each break that a split made. */
  private seams({ new: now, pieces }: Passage): void {
    const split = pieces.map(({ revision }) => this.changes.get(revision)).find((change) => change?.kind === 'split');
    for (const block of split ? this.comparison.new.blocks.slice(now.start, now.end - 1) : []) {
      this.add('split', split?.index ?? null, point(block.end), point(split?.old.start ?? 0));
    }
  }

  private add(kind: MarkKind, revision: number | null, { start, end }: Span, old: Span, block = false): void {
    const change = this.changes.get(revision);
    if (!change) return;
    const isSign = kind === 'split' || kind === 'joined';
    const text = isSign ? SIGNS[kind] : start === end ? this.comparison.old.text.slice(old.start, old.end) : '';
    // One edit is several pieces where a delimiter was cut out of it.
    const last = this.marks.at(-1);
    if (!isSign && last?.change === change && last.kind === kind && last.end === start && last.old.end === old.start) {
      [last.end, last.old.end, last.text] = [end, old.end, last.text + text];
    } else this.marks.push({ kind, start, end, text, old: { start: old.start, end: old.end }, block, change });
  }
}
