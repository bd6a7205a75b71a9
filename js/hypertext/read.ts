// Writes a page's lines as a Doc, laid out as that of a Word file is.

import { first, last } from '../base/lists.js';
import type { Block, Doc, Mark, Span } from '../base/types.js';
import { parse } from '../calls/parse.js';
import { type Leaf, type Line, linesOf, type Row } from './lines.js';
import { isNumbered } from './lists.js';
import type { Element } from './tree.js';

/** Longer than any label, with enough words after it for `parse` to judge. */
const LABEL_REACH = 80;
const MAY_BE_LABELLED = /^[\p{L}\p{N}(（§]/u;

export interface Reading {
  body: Element;
  doc: Doc;
  /** In order. The markers of lists, and what parts blocks and cells, have none. */
  leaves: Leaf[];
}

const isRow = (part: Line | Row) => 'cells' in part;

export function read(body: Element): Reading {
  const parts = linesOf(body);
  const writer = new Writer();
  const typed = outline(parts);
  for (const [index, part] of parts.entries()) {
    if (index > 0) writer.text += '\n\n';
    const { level, label, bodyStart, start } = typed[index] as Block;
    if (isRow(part)) writer.row(part, level);
    else writer.block(part, level, label, label ? bodyStart - start - hashes(part).length : 0);
  }
  const { text, blocks, marks, leaves } = writer;
  return { body, doc: { format: 'html', text, blocks, marks, warnings: [] }, leaves };
}

const hashes = ({ rank }: Line) => (rank > 0 ? `${'#'.repeat(rank)} ` : '');

/**
 * The core alone knows a typed label, and judges it by those around it. So it is given each part's first words, as one
 * block of Markdown.
 */
function outline(parts: readonly (Line | Row)[]): Block[] {
  const heads = parts.map((part) => {
    if (isRow(part) || part.isCode) return 'x';
    let head = '';
    for (const { text } of part.leaves) if (head.length < LABEL_REACH) head += text.slice(0, LABEL_REACH - head.length);
    const isTyped = MAY_BE_LABELLED.test(head) && !isNumbered(part.item);
    return hashes(part) + (isTyped ? head.replace(/[\p{Cc}\u2028\u2029\\`*_<[|]/gu, ' ') : 'x');
  });
  const { blocks } = parse(heads.join('\n\n'), { format: 'markdown' });
  let [start, index] = [0, 0];
  return heads.map((head) => {
    while ((blocks[index + 1]?.start ?? Infinity) <= start) index++;
    start += head.length + '\n\n'.length;
    return blocks[index] as Block;
  });
}

class Writer {
  text = '';
  readonly blocks: Block[] = [];
  readonly marks: Mark[] = [];
  readonly leaves: Leaf[] = [];
  /** The latest of each name, which the next leaf may lengthen. */
  private readonly open = new Map<string, Mark>();

  block(line: Line, level: number, typedLabel: string | null, typedLength: number): void {
    const { rank, isCode, depth, item } = line;
    const { start, end } = this.line(line);
    const label = typedLabel ?? (item && !isCode && isNumbered(item) ? item.marker : null);
    this.blocks.push({
      kind: isCode ? 'code' : rank > 0 ? 'heading' : item || label ? 'item' : 'paragraph',
      start,
      end,
      label,
      bodyStart: Math.min(end, first(line.leaves).start + typedLength),
      level: rank > 0 ? rank - 1 : level + Math.max(0, depth - Number(item !== undefined)),
    });
  }

  row({ table, cells }: Row, level: number): void {
    const spans = cells.map((lines, column): Span => {
      if (column > 0) this.text += '\t';
      const start = this.text.length;
      for (const line of lines) {
        if (line !== lines[0]) this.text += '\n';
        const { start, end } = this.line(line);
        // Within a cell a line is no block, so only marks can say what kind it is.
        if (line.isCode) this.marks.push({ type: 'code', start, end });
        for (const [name, level] of [
          ['heading', line.rank],
          ['list', line.depth],
        ] as const)
          if (level > 0)
            this.marks.push({ type: 'format', start: first(line.leaves).start, end, value: `${name} level: ${level}` });
      }
      return { start, end: this.text.length };
    });
    const [{ start }, { end }] = [first(spans), last(spans)];
    this.blocks.push({ kind: 'row', start, end, label: null, bodyStart: start, level, cells: spans, table });
  }

  private line({ leaves, item, isCode }: Line): Span {
    const start = this.text.length;
    if (item && !isCode && first(leaves).text) this.text += `${item.marker} `;
    for (const leaf of leaves) {
      leaf.start = this.text.length;
      this.text += leaf.text;
      leaf.end = leaf.start + (leaf.text.length || 1);
      this.leaves.push(leaf);
      if (leaf.text) this.mark(leaf);
    }
    return { start, end: this.text.length };
  }

  private mark({ start, end, looks, line }: Leaf): void {
    for (const [name, { type, value }] of looks) {
      if (type === 'code' && line.isCode) continue;
      const latest = this.open.get(name);
      if (latest?.end === start && latest.value === value && name !== 'object') latest.end = end;
      else
        this.open.set(
          name,
          this.marks[this.marks.push({ type, start, end, ...(value !== undefined && { value }) }) - 1] as Mark,
        );
    }
  }
}
