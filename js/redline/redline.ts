// A comparison as rows. Laying out the rows is cheap; a row's text is set only when it is asked for.

import { firstPast } from '../base/bisect.js';
import { type ChangeSet, type Credit, spanOn, spansOf } from '../base/change-set.js';
import { count } from '../base/count.js';
import { flatMap } from '../base/lists.js';
import type { Change, Comparison, Match, Move, Reference, Span } from '../base/types.js';
import { alignCells, viewBlock, writtenLabel } from './block-view.js';
import { cite } from './cite.js';
import { Threads } from './comments.js';
import { Credits } from './credits.js';
import { LayoutDifferences } from './layout.js';
import { type BlockView, type Cell, type Note, type Row, type Segment, SIDES, type Side, STYLE } from './model.js';
import { unseenEdit } from './objects.js';
import { quote } from './quote.js';
import { bulletOf, type Restyling, restylingsOf, WEIGHT } from './restylings.js';
import { layRows } from './rows.js';
import type { Accent, Stroke } from './segments.js';
import { spaceEdit } from './space.js';
import { placesOf, Tables } from './tables.js';
import { Version, type Versions } from './version.js';
import { weave } from './weave.js';
import { matchNotes, moveNote, referenceNote, summaryLine } from './words.js';

const remark = (kind: Note['kind'], text: string, side: Side = 'new'): Note => ({ kind, text, side, index: null });
const restylingNote = ({ text, weight, isOfBlock }: Restyling): Note => ({
  ...remark('restyled', isOfBlock ? `restyled: ${text}` : text),
  isWeighty: weight === WEIGHT.meaning,
});

function segmentsOf(views: readonly BlockView[]): Segment[] {
  return flatMap(views, ({ cells }) => flatMap(cells, ({ segments }) => segments));
}

/** How many of the segments, which are in order, start before an offset. */
function countBefore(segments: readonly Segment[], offset: number): number {
  return firstPast(segments.length, (index) => (segments[index] as Segment).start >= offset);
}

function segmentsIn(segments: readonly Segment[], { start, end }: Span): Segment[] {
  return segments.slice(countBefore(segments, start), countBefore(segments, end));
}

export class Redline {
  readonly rows: readonly Row[];
  readonly versions: Versions;
  /** Whether rows are set with their differences of layout. */
  showsLayout = false;
  /** For each side, the row that holds each block. */
  private readonly rowOfBlock: Record<Side, number[]> = { old: [], new: [] };
  /** For each side, the first row of each block move. */
  private readonly firstRowOfMove = { old: new Map<number, Row>(), new: new Map<number, Row>() };
  private readonly restyled = new Map<Match, Restyling[]>();
  private readonly made: {
    changeSet?: ChangeSet;
    tables?: Tables;
    layout?: LayoutDifferences;
    credits?: Credits;
    threads?: Threads;
  } = {};

  /** The change set is fetched when it is first needed, so that a long text can be painted before that. */
  constructor(
    readonly comparison: Comparison,
    private readonly fetchChangeSet: (comparison: Comparison) => ChangeSet,
    private readonly fetchCredits: (comparison: Comparison, changeSet: ChangeSet) => Credit[] = () => [],
  ) {
    this.versions = { old: new Version(comparison, 'old'), new: new Version(comparison, 'new') };
    this.rows = layRows(comparison.matches, this.versions.old, this.versions.new);
    for (const [index, row] of this.rows.entries()) {
      for (const side of SIDES) {
        for (const block of row[side]) this.rowOfBlock[side][block] = index;
        const firstRows = this.firstRowOfMove[side];
        if (row.move !== null && row[side].length > 0 && !firstRows.has(row.move)) firstRows.set(row.move, row);
      }
    }
  }

  get changeSet(): ChangeSet {
    this.made.changeSet ??= this.fetchChangeSet(this.comparison);
    return this.made.changeSet;
  }

  get tables(): Tables {
    this.made.tables ??= new Tables(this.versions, this.comparison.matches, () => this.changeSet);
    return this.made.tables;
  }

  get layout(): LayoutDifferences {
    this.made.layout ??= new LayoutDifferences(this.versions, this.comparison.matches, this.changeSet, this.tables);
    return this.made.layout;
  }

  get threads(): Threads {
    this.made.threads ??= new Threads(this.versions.new);
    return this.made.threads;
  }

  get credits(): Credits {
    this.made.credits ??= new Credits(
      this,
      this.comparison.new.trackedChanges?.length ? this.fetchCredits(this.comparison, this.changeSet) : [],
    );
    return this.made.credits;
  }

  get summary(): string {
    const [line, { untrackedCount }] = [summaryLine(this.comparison, this.layout.count), this.credits];
    return untrackedCount > 0 ? `${line}; ${count(untrackedCount, 'change')} made without tracking` : line;
  }

  /** The indexes of the rows that show a difference of layout. */
  layoutRows(): number[] {
    return this.showsLayout ? this.layout.blocks.flatMap((block) => this.rowOfBlock.new[block] ?? []) : [];
  }

  restylings(match: Match): readonly Restyling[] {
    if (!match.restyled) return [];
    const [first = 0] = match.new;
    if (this.versions.new.isFullRow(first) && this.tables.isWidenedWithColumn(first)) return [];
    const places = this.restyled.get(match) ?? restylingsOf(this.versions, match);
    this.restyled.set(match, places);
    return places;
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
    if (this.isUncompared(row)) return [remark('uncompared', 'not compared', side)];
    const notes = side === 'new' ? this.notesOnBlocks(this.match(row)) : [];
    const opensMove = row.move !== null && this.firstRowOfMove[side].get(row.move) === row;
    if (opensMove) notes.unshift(this.moveNote(row.move as number, side));
    return side === 'new' || row.new.length === 0 ? [...notes, ...this.credits.notes(row, side)] : notes;
  }

  /** One version's part of a row. */
  blockViews(row: Row, side: Side): BlockView[] {
    const match = this.match(row);
    const views = row[side].map((block) => this.blockView(match, side, block)).filter((view) => view !== null);
    const first = views[0];
    if (first && side === 'new' && match.renumbered && (first.kind !== 'row' || first.label)) {
      first.formerLabel = writtenLabel(this.versions.old, match.old[0] ?? 0);
    }
    // Most bullets are drawn alike, which would hide a change of them.
    if (first && this.restylings(match)[0]?.isOfBlock) {
      const [old, now] = SIDES.map((its) => bulletOf(this.versions[its], match[its][0] ?? 0));
      const [bullet, label] = [side === 'old' ? old : now, this.versions[side].block(match[side][0] ?? 0).label];
      if (old && now && old !== now) first.label = label ? `${bullet} ${label}` : (bullet as string);
    }
    return views;
  }

  /** The row as one text. Where moved text arrives, it also shows the words that it lost on the way. */
  inline(row: Row): BlockView[] {
    if (row.new.length === 0) return this.blockViews(row, 'old');
    const match = this.match(row);
    const views = this.blockViews(row, 'new');
    const arrivals = flatMap(row.new, (block) => this.versions.new.sentenceMoves.get(block) ?? []);
    if (match.changes.length === 0 && arrivals.length === 0) return views;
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
    for (const { index } of arrivals) {
      const { old, changes } = this.comparison.moves[index] as Move;
      const strokes = changes.map((change) => ({ ...spanOn('old', change), state: 'changed' as const }));
      const source = changes.length > 0 && viewBlock(this.versions.old, this.versions.old.blockAt(old.start), strokes);
      if (source) collect(changes, segmentsOf([source]));
    }
    const changes = [...removed.keys()].sort((a, b) => a.newStart - b.newStart);
    const cells = views.flatMap((view) => view.cells);
    const weaveIn = (own: typeof cells, edits: Change[]) =>
      weave(own, edits, (change) => removed.get(change) ?? [], this.comparison.old.text);
    const byColumn = this.byColumn(match, changes);
    if (byColumn) for (const [at, cell] of cells.entries()) weaveIn([cell], byColumn[at] ?? []);
    else weaveIn(cells, changes);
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

  /** What a row lost belongs in the column that had it, wherever the edit is placed in the new text. */
  private byColumn({ old: [old = 0], new: [now = 0] }: Match, changes: readonly Change[]): Change[][] | undefined {
    const columns = this.versions.new.isFullRow(now) && this.tables.isAligned(now) && this.tables.columns('new', now);
    if (!columns) return undefined;
    const places = { old: placesOf(columns, 'old'), new: placesOf(columns, 'new') };
    const sorted = columns.map((): Change[] => []);
    for (const change of changes) {
      // A sentence that moved here has its old words in another block.
      const [side, block] =
        this.versions.old.blockAt(change.oldStart) === old ? (['old', old] as const) : (['new', now] as const);
      sorted[places[side][this.versions[side].cellAt(block, spanOn(side, change).start)] ?? 0]?.push(change);
    }
    return sorted;
  }

  /** What has no place among the words of a match's new blocks. */
  private notesOnBlocks(match: Match): Note[] {
    const notes = [
      ...matchNotes(this.versions, match),
      ...this.restylings(match)
        .filter(({ isOfBlock }) => isOfBlock)
        .map(restylingNote),
    ];
    if (!this.showsLayout) return notes;
    const { layout } = this;
    const unplaced = this.layoutIn(match).filter((pair) => !this.isAmongWords(pair.new));
    const said = [...flatMap(match.new, (block) => layout.around(block)), ...unplaced.map((pair) => layout.said(pair))];
    return [...notes, ...said.map((text) => remark('layout', text))];
  }

  private layoutIn({ new: [first] }: Match): Record<Side, Span>[] {
    return this.showsLayout && first !== undefined ? this.layout.within(first) : [];
  }

  /** Whether a place in the new text is drawn as words, unlike a bullet, a rule or the line under a table's head. */
  private isAmongWords({ end }: Span): boolean {
    const index = this.versions.new.blockAt(end - 1);
    const { kind, bodyStart, cells } = this.versions.new.block(index);
    return (
      kind !== 'markup' && end > (cells?.find((cell) => cell.start < cell.end)?.start ?? (cells ? Infinity : bodyStart))
    );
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
    const { kind, start, end } = version.block(block);
    if (kind === 'markup' && match.kind === 'edited' && this.tables.isPlainDivider(match.new[0] ?? -1)) return null;
    const touches = (spans: Record<Side, Span>) => spans[side].start <= end && spans[side].end >= start;
    const restylings = this.restylings(match).filter((place) => !place.isOfBlock && touches(place));
    const layout = this.layoutIn(match).filter((pair) => touches(pair) && this.isAmongWords(pair.new));
    const accents: Accent[] = [];
    const accent = (span: Span, style: number) => accents.push({ start: span.start, end: span.end, style });
    for (const place of restylings) accent(place[side], STYLE.restyled);
    for (const pair of layout) accent(pair[side], STYLE.layout);
    if (side === 'new') for (const comment of this.threads.over(block)) accent(comment, STYLE.commented);
    const view = viewBlock(version, block, this.strokes(match, side, block), accents);
    if (!view) return null;
    const columns = kind === 'row' && this.tables.columns(side, block);
    if (columns) alignCells(view, columns, this.tables.lengths(side, block));
    // Most blocks have no note, and their segments are then never listed.
    let listed: Segment[] | undefined;
    const segments = () => (listed ??= segmentsOf([view]));
    const lastBefore = (offset: number) => segments()[countBefore(segments(), offset) - 1];
    const annotate = (span: Span, note: Note | null) => {
      if (note && span.end <= end) (lastBefore(span.end) ?? segments()[0])?.notes.push(note);
    };
    for (const found of version.references.get(block) ?? []) {
      annotate(found, referenceNote(this.comparison.references[found.index] as Reference, found.index));
    }
    for (const found of version.sentenceMoves.get(block) ?? []) annotate(found, this.moveNote(found.index, side));
    for (const mark of version.marks.get(block) ?? []) {
      // Hidden text is not among the words, and nothing else would say that it came or went with them.
      const isHidden = mark.type === 'aside' && mark.value?.startsWith('hidden text');
      if (!isHidden || lastBefore(mark.end)?.state !== 'changed') continue;
      annotate(mark, remark('unseen-edit', quote(mark.value ?? ''), side));
    }
    if (side === 'old') return view;
    for (const { about, text, column, revisions } of columns ? this.tables.findingsIn(block) : []) {
      const cell = view.cells[column] as Cell;
      cell.notes = [
        ...(cell.notes ?? []),
        { ...remark('column', text), isWeighty: about !== 'column', revision: revisions[0] },
      ];
    }
    const arrived = flatMap(
      version.sentenceMoves.get(block) ?? [],
      ({ index }) => (this.comparison.moves[index] as Move).changes,
    );
    for (const spans of [...match.changes, ...arrived].map(spansOf)) {
      const unseen = spans.new.start >= start && unseenEdit(this.versions, spans);
      // In code the signs say enough, and a remark on each line would break up its shape.
      if (!unseen || spans.new.end > end || (unseen.about === 'space' && kind === 'code')) continue;
      // Straight after its edit, it would stand inside the box or before the struck words.
      annotate(unseen.about === 'meaning' ? { start, end } : spans.new, remark('unseen-edit', unseen.text));
    }
    for (const place of restylings) annotate(place.new, restylingNote(place));
    for (const pair of layout) annotate(pair.new, remark('layout', this.layout.said(pair)));
    return view;
  }

  private strokes(match: Match, side: Side, block: number): Stroke[] {
    const { start, end } = this.versions[side].block(block);
    const strokes: Stroke[] = [];
    const addEdits = (changes: readonly Change[]) => {
      for (const change of changes) {
        const own = spanOn(side, change);
        if (own.start > end || own.end < start) continue;
        const showsSpace = spaceEdit(this.versions, spansOf(change)) !== null;
        strokes.push({ start: own.start, end: own.end, state: 'changed', showsSpace });
      }
    };
    if (match.kind === 'inserted' || match.kind === 'deleted') strokes.push({ start, end, state: 'changed' });
    else if (match.moved) strokes.push({ start, end, state: 'moved' });
    addEdits(match.changes);
    for (const sentence of this.versions[side].sentenceMoves.get(block) ?? []) {
      strokes.push({ start: sentence.start, end: sentence.end, state: 'moved' });
      addEdits((this.comparison.moves[sentence.index] as Move).changes);
    }
    return strokes;
  }
}
