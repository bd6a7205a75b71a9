// Turns the core's words into results. src/wasm/wire/ gives the layout.

import type {
  BaseCheck,
  Block,
  Comparison,
  Doc,
  Edit,
  Mark,
  Match,
  Merge,
  Move,
  Reference,
  Span,
} from '../base/types.js';
import type { Instance } from '../runtime/runtime.js';
import {
  ABOUTS,
  BLOCK_KINDS,
  FORMATS,
  MARK_TYPES,
  MATCH_KINDS,
  MOVE_LEVELS,
  REFERENCE_STATUSES,
  STEPS,
  VERDICTS,
} from './enums.js';

/** Reads one reply, in order. The members of each object literal are in the order of their words. */
export class Reader {
  private readonly words: Uint32Array;
  private readonly strings: string;
  private at: number;
  private stringStart = 0;

  constructor(instance: Instance, [address, strings]: unknown[]) {
    this.words = instance.words;
    this.at = (address as number) / Uint32Array.BYTES_PER_ELEMENT;
    this.strings = instance.fromCore(strings as string);
  }

  /** `warnings` are those from before the core saw the text. */
  doc({ text, warnings }: Pick<Doc, 'text' | 'warnings'>): Doc {
    return {
      format: this.choice(FORMATS),
      text,
      blocks: this.list(this.block),
      marks: this.list(this.mark),
      warnings: [...warnings, ...this.list(this.warning)],
    };
  }

  comparison(oldDoc: Doc, newDoc: Doc): Comparison {
    const comparison: Comparison = {
      old: oldDoc,
      new: newDoc,
      matches: this.list(this.match),
      moves: this.list(this.move),
      references: this.list(this.reference),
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
    const added = this.list(this.warning).filter((warning) => !newDoc.warnings.includes(warning));
    if (added.length > 0) comparison.new = { ...newDoc, warnings: [...newDoc.warnings, ...added] };
    return comparison;
  }

  merge(): Merge {
    return {
      text: this.strings,
      conflicts: this.list(() => ({ base: this.span(), ours: this.span(), theirs: this.span(), merged: this.span() })),
      review: this.list(this.span),
      approximate: this.flag(),
    };
  }

  baseCheck(toShipped: number, toWorking: number): BaseCheck {
    return {
      verdict: this.choice(VERDICTS),
      toShipped,
      toWorking,
      drift: this.list(this.drift),
      rebased: this.flag() ? this.merge() : null,
      nextSteps: this.list(() => this.choice(STEPS)),
      approximate: this.flag(),
    };
  }

  private drift(): BaseCheck['drift'][number] {
    return {
      oldStart: this.word(),
      oldEnd: this.word(),
      newStart: this.word(),
      newEnd: this.word(),
      inCorrection: this.flag(),
    };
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
    const table = this.word();
    const cells = this.list(this.span);
    if (block.kind === 'row') block.cells = cells;
    if (table > 0) block.table = table - 1;
    return block;
  }

  private mark(): Mark {
    const mark: Mark = { start: this.word(), end: this.word(), type: this.choice(MARK_TYPES) };
    const value = this.string();
    if (value !== null) mark.value = value;
    return mark;
  }

  private match(): Match {
    return {
      kind: this.choice(MATCH_KINDS),
      old: this.indexes(),
      new: this.indexes(),
      moved: this.flag(),
      renumbered: this.flag(),
      restyled: this.flag(),
      changes: this.list(this.edit),
    };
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

  private reference(): Reference {
    return { start: this.word(), end: this.word(), status: this.choice(REFERENCE_STATUSES), shouldBe: this.string() };
  }

  private indexes(): number[] {
    const first = this.word();
    const count = this.word();
    return count === 1 ? [first] : Array.from({ length: count }, (_, index) => first + index);
  }

  private span(): Span {
    return { start: this.word(), end: this.word() };
  }

  private warning(): string {
    return this.string() ?? '';
  }

  private string(): string | null {
    const lengthWithEnd = this.word();
    if (lengthWithEnd === 0) return null;
    const start = this.stringStart;
    this.stringStart += lengthWithEnd;
    return this.strings.slice(start, this.stringStart - 1);
  }

  private list<T>(readItem: (this: Reader) => T): T[] {
    const items: T[] = [];
    for (let left = this.word(); left > 0; left--) items.push(readItem.call(this));
    return items;
  }

  private choice<T>(choices: readonly T[]): T {
    return choices[this.word()] as T;
  }

  private flag(): boolean {
    return this.word() === 1;
  }

  private word(): number {
    return this.words[this.at++] as number;
  }
}
