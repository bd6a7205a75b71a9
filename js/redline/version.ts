// One side of a comparison, indexed by block.

import { firstPast } from '../base/bisect.js';
import { isNoteReference, NOTE_KINDS } from '../base/objects.js';
import type { Block, Comparison, Doc, Mark, Span } from '../base/types.js';
import { structureOf } from '../stored/doc.js';
import type { Structure, Syntax } from '../wire/structure.js';
import type { Side } from './model.js';
import { MAX_NAME, quote } from './quote.js';
import { syntaxIn, wordsIn } from './readable.js';

/** A column's share of the width grows with its longest cell, up to a cell of about one line. */
const MAX_COLUMN_LENGTH = 60;
/** Added to each column's length, so that a narrow one beside wide ones still holds a long word. */
const COLUMN_MARGIN = 30;

export interface Indexed extends Span {
  index: number;
}

/** Notes, headers and footers belong to no clause, whichever they follow in the text. */
export function isApart({ kind }: Pick<Block, 'kind'>): boolean {
  return kind === 'note' || kind === 'running';
}

export type Versions = Record<Side, Version>;

export const hasPdf = (...docs: Doc[]) => docs.some(({ format }) => format === 'pdf');

export class Version {
  readonly doc: Doc;
  readonly marks: Map<number, Mark[]>;
  readonly blockMoves: Map<number, Indexed[]>;
  readonly sentenceMoves: Map<number, Indexed[]>;
  readonly references: Map<number, Indexed[]>;
  readonly structure: Structure;

  private readonly columnLengths = new Map<number | undefined, number[]>();
  private readonly heads = new Map<number | undefined, number>();
  private noteNumbers: Map<number, string> | undefined;
  /** The syntax of the block last asked about. A long one may have thousands of edits. */
  private syntax: { index: number; all: Syntax[] } | undefined;
  private tops: number[] | undefined;
  private labels: Set<string | undefined> | undefined;

  constructor(
    comparison: Pick<Comparison, Side | 'moves' | 'references'>,
    readonly side: Side,
  ) {
    this.doc = comparison[side];
    const moves = comparison.moves.map((move, index) => ({ ...move[side], level: move.level, index }));
    const references = side === 'new' ? comparison.references : [];
    this.marks = this.byBlock(this.doc.marks);
    this.blockMoves = this.byBlock(moves.filter(({ level }) => level === 'block'));
    this.sentenceMoves = this.byBlock(moves.filter(({ level }) => level === 'sentence'));
    this.references = this.byBlock(references.map(({ start, end }, index) => ({ start, end, index })));
    this.structure = structureOf(this.doc, (index) => this.marksIn(index));

    this.measureTables();
  }

  block(index: number): Block {
    return this.doc.blocks[index] as Block;
  }

  text({ start, end }: Span): string {
    return this.doc.text.slice(start, end);
  }

  /** A stretch as a reader sees it, without Markdown's syntax. */
  words(span: Span): string {
    if (this.doc.format !== 'markdown') return this.text(span);
    const words = [];
    for (let at = this.blockAt(span.start); (this.doc.blocks[at]?.start ?? Infinity) < span.end; at++) {
      words.push(wordsIn(this.doc.text, this.block(at), this.syntaxOf(at), span));
    }
    return words.filter(Boolean).join(' ');
  }

  /** The piece of Markdown's syntax that a span lies in, such as a link's target. */
  syntaxAround({ start, end }: Span): Span | undefined {
    const index = this.blockAt(start);
    const block = this.doc.blocks[index];
    const last = block && syntaxIn(block, this.syntaxOf(index), { start, end: Math.max(end, start + 1) }).at(-1);
    return last && last.end >= end ? last : undefined;
  }

  /** The first block that ends after `offset`, or else the last. */
  blockAt(offset: number): number {
    return firstPast(Math.max(0, this.doc.blocks.length - 1), (index) => this.block(index).end > offset);
  }

  /** The part of a span that is in a block, with offsets from the block's start. */
  within(index: number, span: Span): Span {
    const { start, end } = this.block(index);
    const clamp = (offset: number) => Math.min(Math.max(offset, start), end) - start;
    return { start: clamp(span.start), end: clamp(span.end) };
  }

  /** A block's marks, with offsets from its start. */
  marksIn(index: number): Mark[] {
    return (this.marks.get(index) ?? []).map((mark) => ({ ...mark, ...this.within(index, mark) }));
  }

  markAt(offset: number, type: Mark['type']): Mark | undefined {
    const marks = this.marks.get(this.blockAt(offset));
    return marks?.find((mark) => mark.type === type && mark.start <= offset && offset < mark.end);
  }

  /** The number to show for the reference to a note at this offset. */
  noteNumber(offset: number): string {
    this.noteNumbers ??= this.numberNotes();
    return this.noteNumbers.get(offset) ?? '';
  }

  parent(index: number): number | undefined {
    return this.structure.parents[index];
  }

  /** With or without a full stop after it. */
  hasLabel(label: string): boolean {
    this.labels ??= new Set(this.doc.blocks.map((block) => block.label?.replace(/\.$/, '')));
    return this.labels.has(label);
  }

  /** Whether a heading is the only one that lies in no other. */
  isTitle(index: number): boolean {
    const isTop = (at: number) => this.block(at).kind === 'heading' && this.parent(at) === undefined;
    this.tops ??= [...this.doc.blocks.keys()].filter(isTop);
    return this.tops.length === 1 && this.tops[0] === index;
  }

  /** How much room a column of a row's table asks for. */
  columnLength(row: number, cell: number): number {
    return this.columnLengths.get(this.block(row).table)?.[cell] ?? 0;
  }

  /** Whether the block is a row with a cell in every column of its table. */
  isFullRow(index: number): boolean {
    const { table, cells } = this.block(index);
    return Boolean(cells?.length) && cells?.length === this.columnLengths.get(table)?.length;
  }

  /** The first cell of a row that reaches `offset`, or else the last. */
  cellAt(row: number, offset: number): number {
    const { cells = [] } = this.block(row);
    return firstPast(Math.max(0, cells.length - 1), (index) => (cells[index] as Span).end >= offset);
  }

  /** The first row of a block's table that has all its columns. */
  headOf(row: number): number | undefined {
    return this.heads.get(this.block(row).table);
  }

  isHead(row: number): boolean {
    return this.headOf(row) === row;
  }

  /** What stands at the top of a cell's column. */
  heading(row: number, cell: number): string {
    const span = this.doc.blocks[this.headOf(row) ?? -1]?.cells?.[cell];
    return span ? this.words(span).trim() : '';
  }

  /** Its heading or, in the head itself and where there is none, its number. */
  columnName(row: number, cell: number): string {
    return (!this.isHead(row) && quote(this.heading(row, cell), MAX_NAME)) || `column ${cell + 1}`;
  }

  /** The name of the column at an offset. Empty outside the full rows of a table with several columns. */
  columnAt(offset: number): string {
    const row = this.blockAt(offset);
    const isNamed = this.isFullRow(row) && this.block(row).cells?.length !== 1;
    return isNamed ? this.columnName(row, this.cellAt(row, offset)) : '';
  }

  byBlock<T extends Span>(items: readonly T[]): Map<number, T[]> {
    const found = new Map<number, T[]>();
    for (const item of items) {
      for (let index = this.blockAt(item.start); (this.doc.blocks[index]?.start ?? Infinity) < item.end; index++) {
        const others = found.get(index);
        if (others) others.push(item);
        else found.set(index, [item]);
      }
    }
    return found;
  }

  private syntaxOf(index: number): Syntax[] {
    if (this.syntax?.index !== index)
      this.syntax = { index, all: [...this.structure.syntax(index)].sort((a, b) => a.start - b.start) };
    return this.syntax.all;
  }

  /** References and notes come in the same order. If they don't pair off, the references are counted instead. */
  private numberNotes(): Map<number, string> {
    const references = this.doc.marks.filter(isNoteReference).sort((a, b) => a.start - b.start);
    const counted = NOTE_KINDS.flatMap((kind) =>
      references.filter(({ value }) => value === kind).map(({ start }, index) => ({ start, count: `${index + 1}` })),
    );
    const labels = this.doc.blocks.flatMap(({ kind, label }) => (kind === 'note' && label ? label : []));
    const pairsOff = labels.length === counted.length;
    return new Map(counted.map(({ start, count }, index) => [start, (pairsOff && labels[index]) || count]));
  }

  private measureTables(): void {
    this.doc.blocks.forEach(({ table, cells }, index) => {
      if (!cells) return;
      const lengths = this.columnLengths.get(table) ?? [];
      if (cells.length > lengths.length) this.heads.set(table, index);
      cells.forEach(({ start, end }, column) => {
        lengths[column] = Math.max(lengths[column] ?? 0, Math.min(end - start, MAX_COLUMN_LENGTH) + COLUMN_MARGIN);
      });
      this.columnLengths.set(table, lengths);
    });
  }
}
