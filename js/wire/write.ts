// Lays out what a caller hands back, for the core. src/wasm/wire/ gives the layout.

import { BLOCK_KINDS, FORMATS, MARK_TYPES } from '../../build/enums.js';
import type { Doc } from '../base/types.js';

export class Writer {
  readonly words: number[] = [];
  /** For serde, in order. */
  readonly values: unknown[] = [];
  /** They go to the core as one more text. */
  strings = '';

  /** Leaves out the text, which goes as the call's texts do. */
  doc({ format, blocks, marks, warnings }: Doc): void {
    const { words } = this;
    words.push(FORMATS.indexOf(format), blocks.length);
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

  flag(flag: boolean): void {
    this.words.push(Number(flag));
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
