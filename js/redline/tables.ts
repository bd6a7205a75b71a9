// Tables by column: which column is which, those that came, went or moved, and values that changed column.

import { type ChangeSet, opposite, type Passage, spanOn } from '../base/change-set.js';
import type { Match, Span } from '../base/types.js';
import { SIDES, type Side } from './model.js';
import { MAX_NAME, quote } from './quote.js';
import type { Versions } from './version.js';

/** A cell's index in an old row and in a new one. One side lacks it if its column came or went. */
export type Column = Record<Side, number | null>;

/** Several edits that a reader takes for one. */
export interface Finding {
  /** A 'column' came, went or moved. A 'cell' gave its value to another. A 'value' changed in a column that moved. */
  about: 'column' | 'cell' | 'value';
  kind: 'insertion' | 'deletion' | 'move' | 'edit';
  text: string;
  /** Where to show it: the row as a new block, the index of a column, and the cells that it is about. */
  block: number;
  column: number;
  cells: Record<Side, Span | undefined>;
  revisions: number[];
  /** For a 'value', the move of its column. */
  partOf?: Finding;
}

/** Two versions of a row, with the edits of each column. */
interface RowPair extends Record<Side, number> {
  edits: number[][];
  /** Its restyling, if it only gained or lost empty cells. */
  widening?: number | undefined;
}

/** Two versions of a table. Only rows of its full width have a place in it. */
interface Grid {
  columns: Column[];
  rows: RowPair[];
  lengths?: number[];
}

/** What stands in a cell that has nothing to say: a dash, a nought or nothing. */
const BLANK = /^[^\p{L}\p{N}\p{So}\ufffc]*(?:0[.,]?0*)?$/u;

export class Tables {
  readonly findings: Finding[] = [];
  /** By the number of the table on each side. */
  private readonly grids = { old: new Map<number | undefined, Grid>(), new: new Map<number | undefined, Grid>() };
  /** These three are by the index of a new block. */
  private readonly rows = new Map<number, RowPair>();
  private readonly findingsOfRow = new Map<number, Finding[]>();
  private readonly plainDividers = new Set<number>();
  /** The revisions that are part of a finding. */
  private readonly explained = new Set<number>();
  /** The grids in which a column came, went or moved. */
  private readonly recut = new Set<Grid | undefined>();

  /** The change set is asked for only if a table has an edited row. */
  constructor(
    private readonly versions: Versions,
    matches: readonly Match[],
    changeSet: () => ChangeSet,
  ) {
    const isFull = (side: Side, blocks: number[]) =>
      blocks.length === 1 && versions[side].isFullRow(blocks[0] as number);
    const paired = matches.filter((match) => isFull('old', match.old) && isFull('new', match.new));
    const set = paired.some((match) => match.kind === 'edited' || this.isOnlyWidened(match)) ? changeSet() : undefined;
    const restylings = new Map<number, number>();
    for (const [index, { kind, new: span }] of set?.revisions.entries() ?? []) {
      if (kind === 'restyling') restylings.set(versions.new.blockAt(span.start), index);
    }
    const passages = new Map<number, Passage>();
    for (const passage of set?.passages ?? []) {
      if (SIDES.every((side) => passage[side].end - passage[side].start === 1))
        passages.set(passage.new.start, passage);
    }
    // Edited rows go first and so decide a table's columns: only their passages say which cell became which.
    for (const isEdited of [true, false]) {
      for (const match of paired.filter(({ kind }) => isEdited === (kind === 'edited'))) {
        const [old = 0, now = 0] = [match.old[0], match.new[0]];
        const widening = this.isOnlyWidened(match) ? restylings.get(now) : undefined;
        this.addRow({ old, new: now, edits: [], widening }, passages.get(now), set);
      }
    }
    for (const grid of this.grids.new.values()) {
      this.findColumns(grid);
      for (const row of grid.rows) if (row.edits.length > 0) this.findMovedValues(grid, row);
    }
    if (set && this.recut.size > 0) for (const passage of passages.values()) this.takeDivider(passage, set);
  }

  /** The columns of both versions of a row's table. Undefined if it has no other version, or the row is narrower. */
  columns(side: Side, block: number): readonly Column[] | undefined {
    const version = this.versions[side];
    return version.isFullRow(block) ? this.grids[side].get(version.block(block).table)?.columns : undefined;
  }

  /** The room that each of those columns asks for, in whichever version has the longer cells. */
  lengths(side: Side, block: number): readonly number[] {
    const grid = this.grids[side].get(this.versions[side].block(block).table);
    if (!grid) return [];
    const length = (its: Side, column: Column) =>
      this.versions[its].columnLength(grid.rows[0]?.[its] ?? 0, column[its] ?? -1);
    grid.lengths ??= grid.columns.map((column) => Math.max(length('old', column), length('new', column)));
    return grid.lengths;
  }

  /** Whether both versions of a row fit those columns. This and the rest take the index of a new block. */
  isAligned(block: number): boolean {
    return this.rows.has(block);
  }

  findingsIn(block: number): readonly Finding[] {
    return this.findingsOfRow.get(block) ?? [];
  }

  /** Whether a column came, went or moved in the table of this row or divider. */
  hasChangedColumns(block: number): boolean {
    const row = this.versions.new.structure.frame(block).part === 'divider' ? block - 1 : block;
    return this.recut.has(this.grids.new.get(this.versions.new.block(row).table));
  }

  /** Whether it is a divider that has only kept up with its table's columns. */
  isPlainDivider(block: number): boolean {
    return this.plainDividers.has(block);
  }

  /** Whether its restyling is only an empty cell that came or went with a column. */
  isWidenedWithColumn(block: number): boolean {
    return this.explained.has(this.rows.get(block)?.widening ?? -1);
  }

  /** Whether it changed, but only by its part of a column that is announced in another row. */
  onlyFollowsColumns(block: number, { changes, restyled, moved, old: [old = 0] }: Match): boolean {
    if (this.findingsIn(block).length > 0) return false;
    if (restyled) return this.isWidenedWithColumn(block);
    const edits = this.rows.get(block)?.edits.flat() ?? [];
    const isExplained = edits.length >= changes.length && edits.every((edit) => this.explained.has(edit));
    // An empty cell under a heading that came or went is no edit.
    const isWidened = this.versions.old.block(old).cells?.length !== this.versions.new.block(block).cells?.length;
    const hasFollowed = edits.length > 0 || (isWidened && !moved && this.hasChangedColumns(block));
    return (hasFollowed && isExplained) || this.isPlainDivider(block);
  }

  /** The names of the columns in which it has edits that no finding explains. */
  editedColumns(block: number): string[] {
    const edits = this.rows.get(block)?.edits ?? [];
    return ((edits.length > 0 && this.columns('new', block)) || []).flatMap(({ new: cell }, index) =>
      cell !== null && edits[index]?.some((edit) => !this.explained.has(edit))
        ? this.versions.new.columnName(block, cell)
        : [],
    );
  }

  private isOnlyWidened({ kind, old, new: now, restylings }: Match): boolean {
    if (kind !== 'unchanged' || restylings?.length !== 1) return false;
    return this.versions.old.block(old[0] ?? 0).cells?.length !== this.versions.new.block(now[0] ?? 0).cells?.length;
  }

  private addRow(row: RowPair, passage: Passage | undefined, set: ChangeSet | undefined): void {
    const [before, after] = [this.versions.old.block(row.old), this.versions.new.block(row.new)];
    const byPosition = before.cells?.length === after.cells?.length ? after.cells : undefined;
    const columns: Column[] | undefined =
      passage?.cells?.map(([old = null, now = null]) => ({ old, new: now })) ??
      byPosition?.map((_, at) => ({ old: at, new: at }));
    let grid = this.grids.new.get(after.table);
    if (!grid && columns) {
      grid = { columns, rows: [] };
      this.grids.new.set(after.table, grid);
      if (!this.grids.old.has(before.table)) this.grids.old.set(before.table, grid);
    }
    const fits = (column: Column, at: number) =>
      column.old === grid?.columns[at]?.old && column.new === grid.columns[at].new;
    if (!grid || columns?.length !== grid.columns.length || !columns.every(fits)) return;
    grid.rows.push(row);
    this.rows.set(row.new, row);
    if (!passage) return;
    const edits = new Set(passage.pieces.map(({ revision }) => revision ?? -1));
    const places = { old: placesOf(columns, 'old'), new: placesOf(columns, 'new') };
    for (const index of edits) {
      const revision = set?.revisions[index];
      if (revision?.kind !== 'edit') continue;
      const side = this.versions.new.text(revision.new).trim() ? 'new' : 'old';
      const at = places[side][this.versions[side].cellAt(row[side], revision[side].start)] ?? 0;
      row.edits[at] ??= [];
      row.edits[at].push(index);
    }
  }

  private cell(side: Side, row: RowPair, column: Column | undefined): Span | undefined {
    return this.versions[side].block(row[side]).cells?.[column?.[side] ?? -1];
  }

  private value(side: Side, row: RowPair, column: Column | undefined): string {
    const cell = this.cell(side, row, column);
    return cell ? this.versions[side].text(cell).trim() : '';
  }

  private quoted(side: Side, row: RowPair, column: Column | undefined, most?: number): string {
    const cell = this.cell(side, row, column);
    return cell ? quote(this.versions[side].words(cell), most) : '';
  }

  private add(finding: Finding): void {
    this.findings.push(finding);
    this.findingsOfRow.set(finding.block, [...this.findingsIn(finding.block), finding]);
    for (const revision of finding.revisions) this.explained.add(revision);
  }

  private findColumns(grid: Grid): void {
    const { columns, rows } = grid;
    const [top] = rows.sort((a, b) => a.new - b.new) as [RowPair];
    const heading = (side: Side, at: number) => this.versions[side].heading(top[side], columns[at]?.[side] ?? 0);
    const only = (side: Side) => [...columns.keys()].filter((at) => columns[at]?.[opposite(side)] === null);
    const cells = (row: RowPair, from: number, to: number) => ({
      old: this.cell('old', row, columns[from]),
      new: this.cell('new', row, columns[to]),
    });
    const editsOf = (row: RowPair, from: number, to: number) => [...(row.edits[from] ?? []), ...(row.edits[to] ?? [])];
    const report = (from: number, to: number) => {
      const [side, at] = to < 0 ? (['old', from] as const) : (['new', to] as const);
      const kind = to < 0 ? 'deletion' : from < 0 ? 'insertion' : 'move';
      const name = heading(side, at) ? `“${quote(heading(side, at), MAX_NAME)}”` : (columns[at]?.[side] ?? 0) + 1;
      const text = `column ${name} ${{ deletion: 'deleted', insertion: 'inserted', move: 'moved' }[kind]}`;
      const widenings = rows.flatMap(({ widening = -1 }) =>
        widening < 0 || this.explained.has(widening) ? [] : widening,
      );
      const revisions = [...rows.flatMap((row) => editsOf(row, from, to)), ...widenings];
      if (revisions.length === 0) return;
      const whole: Finding = {
        about: 'column',
        kind,
        text,
        block: top.new,
        column: to < 0 ? from : to,
        cells: cells(top, from, to),
        revisions,
      };
      this.add(whole);
      this.recut.add(grid);
      for (const row of kind === 'move' ? rows : []) {
        const values = [this.value('old', row, columns[from]), this.value('new', row, columns[to])];
        const own = editsOf(row, from, to);
        if (own.length === 0 || values[0] === values[1]) continue;
        const change = `${this.quoted('old', row, columns[from]) || 'empty'} → ${this.quoted('new', row, columns[to]) || 'empty'}`;
        const text = `${quote(heading(side, at), MAX_NAME)}: ${change}`;
        const place = { block: row.new, column: to, cells: cells(row, from, to) };
        this.add({ about: 'value', kind: 'edit', text, ...place, revisions: own, partOf: whole });
      }
    };
    const gone = new Set(only('old'));
    const goneByHeading = new Map([...gone].map((from) => [heading('old', from), from]));
    for (const to of only('new')) {
      const from = (heading('new', to) ? goneByHeading.get(heading('new', to)) : undefined) ?? -1;
      report(gone.delete(from) ? from : -1, to);
    }
    for (const from of gone) report(from, -1);
  }

  /** Only if nothing else became of either cell: in "50 → 100" beside a deleted 100, the loss of 50 must be told. */
  private findMovedValues({ columns }: Grid, row: RowPair): void {
    const value = (side: Side, at: number) => this.value(side, row, columns[at]);
    const meant = (side: Side, at: number) => value(side, at).replace(BLANK, '');
    const waiting = new Map<string, number>();
    for (const [at, column] of columns.entries()) {
      if (!row.edits[at] || column.old === null || column.new === null) continue;
      const [was, is] = [meant('old', at), meant('new', at)];
      if (was === is) continue;
      const other = waiting.get(`${is}\0${was}`);
      if (other === undefined) {
        waiting.set(`${was}\0${is}`, at);
        continue;
      }
      waiting.delete(`${is}\0${was}`);
      const [from, to] = is ? [other, at] : [at, other];
      const name = (index: number) => this.versions.new.columnName(row.new, columns[index]?.new ?? 0);
      const quoted = (index: number) => this.quoted('old', row, columns[index], MAX_NAME);
      const moved = (a: number, b: number) => `${quoted(a)} moved from ${name(a)} to ${name(b)}`;
      this.add({
        about: 'cell',
        kind: 'edit',
        text: was && is ? `${moved(from, to)}, and ${quoted(at)} the other way` : moved(from, to),
        block: row.new,
        column: to,
        cells: { old: this.cell('old', row, columns[from]), new: this.cell('new', row, columns[to]) },
        revisions: [...(row.edits[other] ?? []), ...(row.edits[at] ?? [])],
      });
    }
  }

  /** A divider's edits go with the column that caused them, unless it also aligns another column differently. */
  private takeDivider({ new: { start: block }, pieces }: Passage, { revisions }: ChangeSet): void {
    if (this.versions.new.structure.frame(block).part !== 'divider') return;
    const cause = this.findingsIn(block - 1).find(({ about }) => about === 'column');
    const isAlike = pieces.every((piece) => {
      const texts = SIDES.map((side) => this.versions[side].text(spanOn(side, piece)));
      const [before, after] = texts.map((text) => text.replace(/\s/g, '').replace(/-+/g, '-'));
      return !before || !after || before === after;
    });
    if (!cause || !isAlike) return;
    this.plainDividers.add(block);
    const owners = new Set(pieces.map(({ revision }) => revision ?? -1));
    cause.revisions.push(...[...owners].filter((index) => revisions[index]?.kind === 'edit'));
  }
}

/** For each cell of one side, the index of its column. */
export function placesOf(columns: readonly Column[], side: Side): number[] {
  return [...columns.keys()].filter((at) => columns[at]?.[side] !== null);
}
