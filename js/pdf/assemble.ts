// Writes the parts out as a Doc. Labels and the outline come from the core, as they would for plain text.

import type { Block, Doc, Mark, Span } from '../base/types.js';
import { parse } from '../calls/parse.js';
import { addStructure } from '../calls/structure.js';
import { findHeadings } from './headings.js';
import type { Joiner } from './joiner.js';
import { separator } from './lines.js';
import { first } from './lists.js';
import type { Fragment, Line, Part } from './model.js';
import { opensItem } from './wording.js';

export function assemble(parts: Part[], joiner: Joiner, bodySize: number): Doc {
  const writer = new Writer(joiner);
  let table = -1;
  const blocks = parts.map((part, index): Block => {
    const isSameTable = part.kind === 'row' && parts[index - 1]?.kind === 'row';
    if (index > 0) writer.write(isSameTable ? '\n' : '\n\n');
    const start = writer.length;
    const block: Block = { start, end: start, kind: part.kind, label: null, bodyStart: start, level: 0 };
    if (part.kind === 'row') {
      if (!isSameTable) table++;
      block.table = table;
      block.cells = part.cells.map((cell, column) => {
        if (column > 0) writer.write('\t');
        return writer.lines(cell);
      });
    } else if (part.kind === 'note') {
      writer.write(part.lines.length > 0 ? `${part.label} ` : part.label);
      block.label = part.label;
      block.bodyStart = writer.lines(part.lines).start;
    } else {
      writer.lines(withBullet(part.lines));
    }
    block.end = writer.length;
    return block;
  });

  const text = writer.text();
  outline(blocks, readAsText(text, blocks, parts), findHeadings(parts, bodySize));
  const marks = writer.marks.sort((a, b) => a.start - b.start);
  return addStructure({ format: 'pdf', text, blocks, marks, warnings: [] });
}

/** Word's second bullet is the letter o. */
function withBullet(lines: Line[]): Line[] {
  const head = first(lines);
  if (!head.text.startsWith('o\t')) return lines;
  return lines.with(0, { ...head, fragments: head.fragments.with(0, { ...first(head.fragments), text: '◦' }) });
}

/** Gives each block its kind, label and level. Both maps are by index. */
function outline(blocks: Block[], readings: Map<number, Block>, headings: Map<number, number>): void {
  /** For each rank of heading, the shallowest label, so that `1.1` lies under a `1.` in the same type. */
  const outermost = new Map<number, number>();
  // The level just under the last heading, as it is here and as the core has it.
  let [under, base] = [0, 0];
  for (const [index, block] of blocks.entries()) {
    const [reading, rank] = [readings.get(index), headings.get(index)];
    if (!reading) {
      block.level = block.kind === 'note' ? 0 : Math.max(under, blocks[index - 1]?.level ?? 0);
      continue;
    }
    block.label = reading.label;
    block.bodyStart += reading.bodyStart;
    if (rank === undefined) {
      const isGuessedHeading = reading.kind === 'heading' && headings.size === 0;
      block.kind = isGuessedHeading ? 'heading' : reading.bodyStart > 0 ? 'item' : 'paragraph';
      base = Math.min(base, reading.level);
      block.level = under + reading.level - base;
    } else {
      if (reading.label) outermost.set(rank, Math.min(outermost.get(rank) ?? Infinity, reading.level));
      block.kind = 'heading';
      block.level = rank + (reading.label ? reading.level - (outermost.get(rank) ?? 0) : 0);
      [under, base] = [block.level + 1, Infinity];
    }
  }
}

/** What the core makes of each paragraph, by index, with `bodyStart` counted from the paragraph's start. */
function readAsText(text: string, blocks: Block[], parts: Part[]): Map<number, Block> {
  const indexes = new Map<number, number>();
  let prose = '';
  for (const [index, { start, end }] of blocks.entries()) {
    const part = parts[index];
    if (part?.kind !== 'paragraph') continue;
    // A tab after a bare number tells the core that it is a label.
    const opening = part.lines[0]?.text ?? '';
    const tab = opensItem(opening) ? opening.indexOf('\t') : -1;
    const own = text.slice(start, end);
    indexes.set(prose.length, index);
    prose += `${own[tab] === ' ' ? `${own.slice(0, tab)}\t${own.slice(tab + 1)}` : own}\n\n`;
  }
  const readings = new Map<number, Block>();
  for (const block of parse(prose, { format: 'text' }).blocks) {
    const index = indexes.get(block.start);
    if (index !== undefined && !block.cells)
      readings.set(index, { ...block, bodyStart: block.bodyStart - block.start });
  }
  return readings;
}

class Writer {
  readonly marks: Mark[] = [];
  length = 0;
  private readonly pieces: string[] = [];
  /** The marks that the last fragment had, which the next may extend. */
  private open: Partial<Record<'bold' | 'italic', Mark>> = {};

  constructor(private readonly joiner: Joiner) {}

  text(): string {
    return this.pieces.join('');
  }

  write(text: string): void {
    this.pieces.push(text);
    this.length += text.length;
  }

  lines(lines: Line[]): Span {
    const start = this.length;
    this.open = {};
    for (const [index, { fragments, text }] of lines.entries()) {
      const below = lines[index + 1];
      const joint = below && this.joiner.between(text, below.text);
      for (const [at, fragment] of fragments.entries()) {
        const before = fragments[at - 1];
        if (before && separator(before, fragment)) this.write(' ');
        const losesHyphen = joint === 'unhyphenate' && at === fragments.length - 1;
        this.fragment(fragment, losesHyphen ? fragment.text.slice(0, -1) : fragment.text);
      }
      if (joint === 'space') this.write(' ');
    }
    return { start, end: this.length };
  }

  private fragment(fragment: Fragment, text: string): void {
    const start = this.length;
    this.write(fragment.callsNote ? '\ufffc' : text);
    const end = this.length;
    if (start === end) return;
    if (fragment.callsNote) this.marks.push({ start, end, type: 'object', value: fragment.callsNote });
    for (const type of ['bold', 'italic'] as const) {
      const mark = fragment[type] ? (this.open[type] ?? { start, end, type }) : undefined;
      if (mark && mark !== this.open[type]) this.marks.push(mark);
      if (mark) mark.end = end;
      this.open[type] = mark;
    }
  }
}
