// Writes the parts out as a Doc. Labels and the outline come from the core, as they would for plain text.

import { first } from '../base/lists.js';
import type { Block, Doc } from '../base/types.js';
import { parse } from '../calls/parse.js';
import { findHeadings } from './headings.js';
import type { Line, Note, Part, Row, Running } from './model.js';
import type { RunWriter } from './runs.js';
import { opensItem } from './wording.js';

export function assemble(all: Part[], writer: RunWriter, bodySize: number): Doc {
  // A page's number with nothing beside it says nothing.
  const isBareNumber = (part: Part) =>
    part.kind === 'running' && first(part.copies).fragments.every(({ role }) => role === 'page number');
  for (const line of (all.filter(isBareNumber) as Running[]).flatMap(({ copies }) => copies))
    writer.leaveOut(line, undefined, true);
  const parts = all.filter((part) => !isBareNumber(part));

  let table = -1;
  const blocks = parts.map((part, index): Block => {
    const isSameTable = part.kind === 'row' && parts[index - 1]?.kind === 'row';
    if (index > 0) writer.write(isSameTable ? '\n' : '\n\n');
    const start = writer.length;
    const block: Block = { start, end: start, kind: part.kind, label: null, bodyStart: start, level: 0 };
    if (part.kind === 'row')
      Object.assign(block, { table: isSameTable ? table : ++table, cells: writeRow(part, writer) });
    else if (part.kind === 'note') Object.assign(block, { label: part.label, bodyStart: writeNote(part, writer) });
    else if (part.kind === 'running') writeRunning(part, writer);
    else writer.lines(withBullet(part.lines));
    block.end = writer.length;
    return block;
  });

  const text = writer.text();
  outline(blocks, readAsText(text, blocks, parts), findHeadings(parts, bodySize));
  return { format: 'pdf', text, blocks, marks: writer.marks, warnings: [] };
}

function writeRow({ cells }: Row, writer: RunWriter) {
  return cells.map((cell, column) => {
    if (column > 0) writer.write('\t');
    return writer.lines(cell);
  });
}

/** Gives the start of its body. */
function writeNote({ label, marker, lines }: Note, writer: RunWriter): number {
  writer.label(marker, label);
  if (lines.length > 0) writer.write(' ');
  return writer.lines(lines, { follows: marker }).start;
}

/** The text has it once, and each copy has its place there. */
function writeRunning({ copies }: Running, writer: RunWriter): void {
  const before = writer.runs.length;
  const whole = writer.lines(copies.slice(0, 1), { isRunning: true });
  const written = writer.runs.slice(before);
  for (const line of copies.slice(1)) writer.placeCopy(writer.leaveOut(line, undefined, true), written, whole);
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
      block.level =
        block.kind === 'note' || block.kind === 'running' ? 0 : Math.max(under, blocks[index - 1]?.level ?? 0);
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
