// Turns the core's words into results. src/wasm/wire/ gives the layout.

import { ABOUTS, BLOCK_KINDS, FORMATS, MARK_TYPES, MATCH_KINDS, MOVE_LEVELS } from '../../build/enums.js';
import type { Block, Change, Comparison, Doc, Edit, Mark, Match, Move, Reference, Span } from '../base/types.js';
import type { Engine } from '../runtime/engine.js';
import { withStructure } from './structure.js';

/** Reads one reply, in order. The members of each object literal are in the order of their words. */
export class Reader {
  private readonly engine: Engine;
  private readonly values: unknown[];
  private readonly words: Uint32Array;
  private readonly strings: string;
  private at: number;
  private stringStart = 0;

  constructor(engine: Engine, reply: unknown[]) {
    this.engine = engine;
    this.words = engine.words;
    this.at = (reply.pop() as number) / Uint32Array.BYTES_PER_ELEMENT;
    this.strings = engine.fromCore((reply.pop() as string | undefined) ?? '');
    this.values = reply;
  }

  /** `warnings` are those from before the core saw the text. */
  doc({ text, warnings }: Pick<Doc, 'text' | 'warnings'>): Doc {
    return this.structure({
      format: this.choice(FORMATS),
      text,
      blocks: this.list(this.block),
      marks: this.list(this.mark),
      warnings: [...warnings, ...this.warnings()],
    });
  }

  structure(doc: Doc): Doc {
    return withStructure(doc, [this.word(), this.word()], this.string() ?? '');
  }

  comparison(oldDoc: Doc, newDoc: Doc): Comparison {
    const comparison: Comparison = {
      old: oldDoc,
      new: newDoc,
      matches: this.list(this.match),
      moves: this.list(this.move),
      references: this.references(),
      summary: {
        edited: this.word(),
        inserted: this.word(),
        deleted: this.word(),
        moved: this.word(),
        renumbered: this.word(),
        restyled: this.word(),
        split: this.word(),
        joined: this.word(),
      },
      approximate: this.flag(),
    };
    const added = this.warnings().filter((warning) => !newDoc.warnings.includes(warning));
    if (added.length > 0) comparison.new = { ...newDoc, warnings: [...newDoc.warnings, ...added] };
    return comparison;
  }

  private block(): Block {
    const block: Block = {
      start: this.word(),
      end: this.word(),
      kind: this.choice(BLOCK_KINDS),
      label: this.string(),
      bodyStart: this.word(),
      level: this.word(),
    };
    const table = this.optional();
    const cells = this.list(this.span);
    if (block.kind === 'row') block.cells = cells;
    if (table !== null) block.table = table;
    return block;
  }

  private mark(): Mark {
    const mark: Mark = { start: this.word(), end: this.word(), type: this.choice(MARK_TYPES) };
    const value = this.string();
    if (value !== null) mark.value = value;
    return mark;
  }

  private match(): Match {
    const match: Match = {
      kind: this.choice(MATCH_KINDS),
      old: this.indexes(),
      new: this.indexes(),
      moved: this.flag(),
      renumbered: this.flag(),
      restyled: this.flag(),
      changes: this.list(this.edit),
    };
    const restylings = this.list(this.change);
    if (restylings.length > 0) match.restylings = restylings;
    return match;
  }

  private change(): Change {
    return { oldStart: this.word(), oldEnd: this.word(), newStart: this.word(), newEnd: this.word() };
  }

  private move(): Move {
    return { level: this.choice(MOVE_LEVELS), old: this.span(), new: this.span(), changes: this.list(this.edit) };
  }

  private edit(): Edit {
    return {
      oldStart: this.word(),
      oldEnd: this.word(),
      newStart: this.word(),
      newEnd: this.word(),
      about: this.choice(ABOUTS),
    };
  }

  private references(): Reference[] {
    const references = this.shortList<Reference>();
    for (const reference of references) reference.shouldBe &&= this.engine.fromCore(reference.shouldBe);
    return references;
  }

  private indexes(): number[] {
    const first = this.word();
    const count = this.word();
    if (count <= 1) return count === 1 ? [first] : [];
    return Array.from({ length: count }, (_, index) => first + index);
  }

  span(): Span {
    return { start: this.word(), end: this.word() };
  }

  private warnings(): string[] {
    return this.shortList<string>().map((warning) => this.engine.fromCore(warning));
  }

  /** A list that serde made. A string in it that quotes a text still needs `fromCore`. */
  private shortList<T>(): T[] {
    return this.flag() ? (this.values.shift() as T[]) : [];
  }

  string(): string | null {
    const lengthWithEnd = this.word();
    if (lengthWithEnd === 0) return null;
    const start = this.stringStart;
    this.stringStart += lengthWithEnd;
    return this.strings.slice(start, this.stringStart - 1);
  }

  list<T>(readItem: (this: Reader) => T): T[] {
    const length = this.word();
    if (length === 0) return [];
    // Most lists are short, and pushing would give each room for seventeen.
    const items = new Array<T>(length);
    for (let at = 0; at < length; at++) items[at] = readItem.call(this);
    return items;
  }

  choice<T>(choices: readonly T[]): T {
    return choices[this.word()] as T;
  }

  optional(): number | null {
    const word = this.word();
    return word === 0 ? null : word - 1;
  }

  flag(): boolean {
    return this.word() === 1;
  }

  word(): number {
    return this.words[this.at++] as number;
  }
}
