// A comparison as rows. Laying out the rows is cheap; a row's text is set only when it is asked for.

import { firstPast } from '../base/bisect.js';
import { spanOn } from '../base/change-set.js';
import type { Change, Comparison, Match, Move, Reference, Span } from '../base/types.js';
import { viewBlock, writtenLabel } from './block-view.js';
import { type BlockView, type Note, type Row, type Segment, SIDES, type Side } from './model.js';
import { unseenEdit } from './objects.js';
import { layRows } from './rows.js';
import type { Stroke } from './segments.js';
import { Version } from './version.js';
import { weave } from './weave.js';
import { cite, matchNotes, moveNote, referenceNote, type Versions } from './words.js';

function segmentsOf(views: readonly BlockView[]): Segment[] {
  return views.flatMap(({ cells }) => cells.flatMap(({ segments }) => segments));
}

/** The segments, which are in order, that lie in a span. */
function segmentsIn(segments: readonly Segment[], { start, end }: Span): Segment[] {
  const firstFrom = (offset: number) =>
    firstPast(segments.length, (index) => (segments[index] as Segment).start >= offset);
  return segments.slice(firstFrom(start), firstFrom(end));
}

export class Redline {
  readonly rows: readonly Row[];
  readonly versions: Versions;
  /** For each side, the row that holds each block. */
  private readonly rowOfBlock: Record<Side, number[]> = { old: [], new: [] };
  /** For each side, the first row of each block move. */
  private readonly firstRowOfMove = { old: new Map<number, Row>(), new: new Map<number, Row>() };

  constructor(readonly comparison: Comparison) {
    this.versions = { old: new Version(comparison, 'old'), new: new Version(comparison, 'new') };
    this.rows = layRows(comparison.matches, this.versions.old, this.versions.new);
    for (const [index, row] of this.rows.entries()) {
      for (const side of ['old', 'new'] as const) {
        for (const block of row[side]) this.rowOfBlock[side][block] = index;
        const firstRows = this.firstRowOfMove[side];
        if (row.move !== null && row[side].length > 0 && !firstRows.has(row.move)) firstRows.set(row.move, row);
      }
    }
  }

  /** The index of the row that shows this place in one version. */
  rowAt(side: Side, offset: number): number {
    return this.rowOfBlock[side][this.versions[side].blockAt(offset)] ?? 0;
  }

  /** What a row covers of one version, or null if it has no part there. */
  span(row: Row, side: Side): Span | null {
    const { blocks } = this.versions[side].doc;
    const [first, last] = [blocks[row[side][0] ?? -1], blocks[row[side].at(-1) ?? -1]];
    return first && last ? { start: first.start, end: last.end } : null;
  }

  /** Whether the row shows any change but a renumbering. */
  isChanged(row: Row): boolean {
    const { kind, moved, restyled } = this.match(row);
    return kind !== 'unchanged' || moved || restyled;
  }

  /** Whether the row shows something, such as a header, that the other version's format cannot hold. */
  isUncompared(row: Row): boolean {
    if (row.kind !== 'paired' || (row.old.length > 0 && row.new.length > 0)) return false;
    return SIDES.some((side) => row[side].some((block) => this.versions[side].block(block).kind !== 'markup'));
  }

  /** What to say about one side of a row. Blocks that moved together are announced once. */
  notes(row: Row, side: Side): Note[] {
    if (row[side].length === 0) return [];
    if (this.isUncompared(row)) return [{ kind: 'uncompared', text: 'not compared', side, index: null }];
    const notes = side === 'new' ? matchNotes(this.versions, this.match(row)) : [];
    const opensMove = row.move !== null && this.firstRowOfMove[side].get(row.move) === row;
    return opensMove ? [this.moveNote(row.move as number, side), ...notes] : notes;
  }

  /** One version's part of a row. */
  blockViews(row: Row, side: Side): BlockView[] {
    const match = this.match(row);
    const views = row[side].flatMap((block) => this.blockView(match, side, block) ?? []);
    const [first] = views;
    if (first && side === 'new' && match.renumbered && (first.kind !== 'row' || first.label)) {
      first.formerLabel = writtenLabel(this.versions.old, match.old[0] ?? 0);
    }
    return views;
  }

  /** The row as one text. Where moved text arrives, it also shows the words that it lost on the way. */
  inline(row: Row): BlockView[] {
    if (row.new.length === 0) return this.blockViews(row, 'old');
    const match = this.match(row);
    const views = this.blockViews(row, 'new');
    const removed = new Map<Change, Segment[]>();
    const collect = (changes: readonly Change[], oldSegments: Segment[]) => {
      for (const change of changes) removed.set(change, segmentsIn(oldSegments, spanOn('old', change)));
    };
    if (match.changes.length > 0) {
      const all = segmentsOf(match.old.flatMap((block) => this.blockView(match, 'old', block) ?? []));
      // A sentence that left a moved block is shown, with its note, in the row that the block left.
      const lost = () => all.filter(({ state }) => state === 'changed').map((segment) => ({ ...segment, notes: [] }));
      collect(match.changes, match.moved ? lost() : all);
    }
    for (const { index } of row.new.flatMap((block) => this.versions.new.sentenceMoves.get(block) ?? [])) {
      const { old, changes } = this.comparison.moves[index] as Move;
      const strokes = changes.map((change) => ({ ...spanOn('old', change), state: 'changed' as const }));
      const source = changes.length > 0 && viewBlock(this.versions.old, this.versions.old.blockAt(old.start), strokes);
      if (source) collect(changes, segmentsOf([source]));
    }
    const changes = [...removed.keys()].sort((a, b) => a.newStart - b.newStart);
    weave(views, changes, (change) => removed.get(change) ?? [], this.comparison.old.text);
    return views;
  }

  /** The references that need attention, each with the clause that it stands in. */
  flaggedReferences(): { place: string; written: string; note: Note }[] {
    const version = this.versions.new;
    return this.comparison.references.flatMap((reference, index) => {
      const note = referenceNote(reference, index);
      if (!note || note.kind === 'retargeted') return [];
      const written = version.doc.text.slice(reference.start, reference.end);
      return { place: cite(version, version.blockAt(reference.start)), written, note };
    });
  }

  match(row: Row): Match {
    return this.comparison.matches[row.match] as Match;
  }

  private moveNote(index: number, side: Side): Note {
    const move = this.comparison.moves[index] as Move;
    const rowAt = (end: Side) => this.rowAt(end, move[end].start);
    const into = (end: Side) =>
      move[end].start - this.versions[end].block(this.versions[end].blockAt(move[end].start)).start;
    return moveNote(this.versions, move, index, side, (rowAt('new') - rowAt('old') || into('new') - into('old')) > 0);
  }

  private blockView(match: Match, side: Side, block: number): BlockView | null {
    const version = this.versions[side];
    const view = viewBlock(version, block, this.strokes(match, side, block));
    if (!view) return null;
    const { start, end } = version.block(block);
    const segments = segmentsOf([view]);
    const annotate = (span: Span, note: Note | null) => {
      if (note && span.end <= end) segmentsIn(segments, { start: 0, end: span.end }).at(-1)?.notes.push(note);
    };
    for (const found of version.references.get(block) ?? []) {
      annotate(found, referenceNote(this.comparison.references[found.index] as Reference, found.index));
    }
    for (const found of version.sentenceMoves.get(block) ?? []) annotate(found, this.moveNote(found.index, side));
    for (const change of side === 'new' ? match.changes : []) {
      const spans = { old: spanOn('old', change), new: spanOn('new', change) };
      const unseen = spans.new.start >= start && unseenEdit(this.versions, spans);
      if (unseen) annotate(spans.new, { kind: 'unseen-edit', text: unseen.text, side, index: null });
    }
    return view;
  }

  private strokes(match: Match, side: Side, block: number): Stroke[] {
    const { start, end } = this.versions[side].block(block);
    const edits = (changes: readonly Change[]) =>
      changes
        .map((change): Stroke => ({ ...spanOn(side, change), state: 'changed' }))
        .filter((stroke) => stroke.start <= end && stroke.end >= start);
    const isOneSided = match.kind === 'inserted' || match.kind === 'deleted';
    const whole: Stroke[] = isOneSided || match.moved ? [{ start, end, state: isOneSided ? 'changed' : 'moved' }] : [];
    const sentences = (this.versions[side].sentenceMoves.get(block) ?? []).flatMap((found): Stroke[] => [
      { start: found.start, end: found.end, state: 'moved' },
      ...edits((this.comparison.moves[found.index] as Move).changes),
    ]);
    return [...whole, ...edits(match.changes), ...sentences];
  }
}
