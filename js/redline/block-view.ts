// Sets one block: its label, its place in the outline and its text.

import type { Block } from '../base/types.js';
import { withoutBlockSyntax } from './markdown.js';
import type { BlockView } from './model.js';
import { Canvas, type Stroke } from './segments.js';
import type { Version } from './version.js';

const RULE = /^(?:[-*_=][ \t]*){3,}$/;
const TABLE_DIVIDER = /^[\s|:+=-]+$/;
const BULLET = /^[-+*•:](?=\s|$)/;
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/gu;
/** Latin names and code are common in Arabic prose, and the reverse is rare, so this is well under a half. */
const MIN_RIGHT_TO_LEFT_SHARE = 0.25;

export function hasRightToLeft(text: string): boolean {
  return text.search(RIGHT_TO_LEFT) >= 0;
}

function readsRightToLeft(text: string): boolean {
  if (!hasRightToLeft(text)) return false;
  const count = (pattern: RegExp) => text.length - text.replace(pattern, '').length;
  return count(RIGHT_TO_LEFT) >= MIN_RIGHT_TO_LEFT_SHARE * count(/\p{L}/gu);
}

function prefixOf({ doc }: Version, block: Block): string {
  return doc.text.slice(block.start, block.bodyStart);
}

/** Markdown sets a definition off from its term with a colon, and a page with an indent. */
function isDefinition(version: Version, block: Block): boolean {
  return prefixOf(version, block).trimStart().startsWith(':');
}

export function writtenLabel(version: Version, index: number): string {
  const block = version.block(index);
  // Word's automatic number stands before a row's first cell. Any other is inside it.
  const isInCell = block.cells?.length && (version.doc.format !== 'docx' || block.cells[0]?.start === block.start);
  if (block.kind === 'code' || block.kind === 'markup' || isInCell) return '';
  const prefix = prefixOf(version, block);
  const shown = version.doc.format === 'markdown' ? withoutBlockSyntax(prefix) : prefix;
  const label = shown.trim().replace(BULLET, '').trim().replace(/\s+/g, ' ');
  return label || block.label || (block.kind === 'item' && !isDefinition(version, block) ? '•' : '');
}

export function headingRank(version: Version, index: number): number {
  if (version.doc.format === 'docx') return version.block(index).level + 1;
  return /^[\s>]*(#+)/.exec(prefixOf(version, version.block(index)))?.[1]?.length ?? version.depth(index) + 2;
}

function isDivider(version: Version, index: number): boolean {
  const [above, block] = [version.doc.blocks[index - 1], version.doc.blocks[index]];
  if (above?.kind !== 'row' || block?.kind !== 'markup') return false;
  const source = version.doc.text.slice(block.start, block.end);
  return source.includes('|') && TABLE_DIVIDER.test(source);
}

/** Null for markup that leaves nothing to see. */
export function viewBlock(version: Version, index: number, strokes: readonly Stroke[]): BlockView | null {
  const block = version.block(index);
  const { kind, start, end } = block;
  const isEdited = strokes.some((stroke) => stroke.start > start || stroke.end < end);
  if (!isEdited && isDivider(version, index)) return null;

  const canvas = new Canvas(version, index, strokes);
  const parts = block.cells?.length ? block.cells : [{ start: block.bodyStart, end }];
  const widths = version.columnWidths(block);
  const cells = parts.map((part, column) => ({
    ...part,
    segments: canvas.segments(part),
    width: widths[column] ?? 100,
  }));
  const shown = cells.map(({ segments }) => segments.map(({ text }) => text).join('')).join('');
  const label = writtenLabel(version, index);
  if (kind !== 'row' && !label && !shown.trim() && strokes.length === 0) return null;

  const isRule = kind === 'markup' && !isEdited && RULE.test(version.doc.text.slice(start, end));
  return {
    side: version.side,
    block: index,
    kind: isRule ? 'rule' : kind,
    depth:
      kind === 'heading' ? headingRank(version, index) : version.depth(index) + Number(isDefinition(version, block)),
    isQuoted: /^\s*>/.test(prefixOf(version, block)),
    isRightToLeft: kind !== 'code' && readsRightToLeft(shown),
    label,
    formerLabel: null,
    cells,
    isTableHead: isDivider(version, index + 1),
  };
}
