// Turns a caller's document into words for the core. src/wasm/wire/ gives the layout.

import type { Doc } from '../base/types.js';
import { BLOCK_KINDS, FORMATS, MARK_TYPES } from './enums.js';

export function writeDoc({ format, blocks, marks }: Doc): { words: Uint32Array; strings: string } {
  let strings = '';
  const string = (value: string | null | undefined) => {
    if (value == null) return 0;
    strings += `${value}\n`;
    return value.length + 1;
  };
  const words = [FORMATS.indexOf(format), blocks.length];
  for (const { start, end, kind, label, bodyStart, level, table = -1, cells = [] } of blocks) {
    words.push(start, end, BLOCK_KINDS.indexOf(kind), string(label), bodyStart, level, table + 1, cells.length);
    for (const cell of cells) words.push(cell.start, cell.end);
  }
  words.push(marks.length);
  const inOrder = [...marks].sort((a, b) => a.start - b.start);
  for (const { start, end, type, value } of inOrder) words.push(start, end, MARK_TYPES.indexOf(type), string(value));
  return { words: new Uint32Array(words), strings };
}
