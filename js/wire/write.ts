// Lays out what a caller hands back, for the core. src/wasm/wire/ gives the layout.

import { ABOUTS, BLOCK_KINDS, FORMATS, MARK_TYPES, MATCH_KINDS, MOVE_LEVELS } from '../../build/enums.js';
import type { Comparison, Doc, Edit } from '../base/types.js';

export class Writer {
  readonly words: number[] = [];
  /** For serde, in order. */
  readonly values: unknown[] = [];
  /** They go to the core as one more text. */
  strings = '';

  /** Leaves out the text, which goes as the call's texts do. `beside` is the format of the other version. */
  doc({ format, blocks, marks, warnings }: Doc, beside?: Doc['format']): void {
    const { words } = this;
    // The core knows HTML as a Word file. Beside a real one, only its wording can be compared.
    const rules = format !== 'html' ? format : beside === 'docx' ? 'text' : 'docx';
    words.push(FORMATS.indexOf(rules), blocks.length);
    for (const { start, end, kind, label, bodyStart, level, table = -1, cells = [] } of blocks) {
      words.push(start, end, BLOCK_KINDS.indexOf(kind), this.string(label), bodyStart, level, table + 1, cells.length);
      for (const cell of cells) words.push(cell.start, cell.end);
    }
    words.push(marks.length);
    for (const { start, end, type, value } of [...marks].sort((a, b) => a.start - b.start)) {
      words.push(start, end, MARK_TYPES.indexOf(type), this.string(value));
    }
    this.shortList(warnings);
  }

  /** Only what a change set is made from. */
  comparison({ matches, moves }: Comparison): void {
    const { words } = this;
    const range = (blocks: number[]) => [blocks[0] ?? 0, (blocks.at(-1) ?? -1) + 1];
    words.push(matches.length);
    for (const { kind, old, new: now, moved, renumbered, restyled, changes, restylings = [] } of matches) {
      words.push(MATCH_KINDS.indexOf(kind), ...range(old), ...range(now));
      for (const flag of [moved, renumbered, restyled]) this.flag(Boolean(flag));
      this.edits(changes);
      words.push(restylings.length);
      for (const { oldStart, oldEnd, newStart, newEnd } of restylings) words.push(oldStart, oldEnd, newStart, newEnd);
    }
    words.push(moves.length);
    for (const { level, old, new: now, changes } of moves) {
      words.push(MOVE_LEVELS.indexOf(level), old.start, old.end, now.start, now.end);
      this.edits(changes);
    }
  }

  flag(flag: boolean): void {
    this.words.push(Number(flag));
  }

  private edits(edits: readonly Edit[]): void {
    this.words.push(edits.length);
    for (const { oldStart, oldEnd, newStart, newEnd, about } of edits) {
      this.words.push(oldStart, oldEnd, newStart, newEnd, ABOUTS.indexOf(about));
    }
  }

  /** A list that goes by serde. An empty one costs nothing. */
  private shortList(items: readonly unknown[]): void {
    this.flag(items.length > 0);
    if (items.length > 0) this.values.push(items);
  }

  /** Returns the string's word. */
  private string(value: string | null | undefined): number {
    if (value == null) return 0;
    this.strings += `${value}\n`;
    return value.length + 1;
  }
}
