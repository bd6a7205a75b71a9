// The white space between two passages, by the rules of src/changes/gaps.rs.

import { gapBefore, isLikeWord, kept, type Passage, type Side } from '../base/change-set.js';
import { lineEndOf } from '../base/saving.js';
import type { Comparison, Doc, Span } from '../base/types.js';
import type { Holds } from './decide.js';

const gapText = (doc: Doc, block: number) => textIn(doc, gapBefore(doc, block));
const textIn = ({ text }: Doc, { start, end }: Span) => text.slice(start, end);

/** A gap up to its last line end, and the indent after that. */
function parted(gap: string): [breaks: string, indent: string] {
  const end = Math.max(...['\r', '\n', '\ufeff'].map((last) => gap.lastIndexOf(last))) + 1;
  return [gap.slice(0, end), gap.slice(end)];
}

/** Items of a list, and blocks of a quotation, may stand closer than other blocks do. */
function containerOf({ text, blocks }: Doc, index: number): 'quotation' | 'list' | undefined {
  const block = blocks[index];
  return block && block.start < block.end && text[block.start] === '>'
    ? 'quotation'
    : block?.kind === 'item'
      ? 'list'
      : undefined;
}

function isInList(doc: Doc, block: number): boolean {
  return block >= 0 && (doc.blocks[block]?.kind === 'item' || parted(gapText(doc, block))[1] !== '');
}

/** Markdown reads a block that is indented this far as code, unless it is in a list. */
const CODE_INDENT = 4;

/** The version whose spacing is kept, and how it ends its lines. */
interface Layout {
  side: Side;
  lineEnd: string;
}

export function layoutOf(docs: Comparison, side: Side): Layout {
  return { side, lineEnd: lineEndOf(docs[side].text) ?? '\n' };
}

/** With no `left` it is the start of the text, and with no `right` its end. */
export function gap(
  docs: Comparison,
  left: Passage | undefined,
  right: Passage | undefined,
  { side: layout, lineEnd }: Layout,
  holds: Holds,
): (Span & { side: Side }) | string {
  const isInTable = right !== undefined && holds(right.continuesTable);
  const indentOn = (side: Side) => parted(gapText(docs[side], startOf(side)))[1];
  const sides = (passage?: Passage): Side[] =>
    (passage?.moved?.side ?? layout) === 'old' ? ['old', 'new'] : ['new', 'old'];
  const has = (passage: Passage | undefined, side: Side) => !passage || passage[side].start < passage[side].end;
  const endOf = (side: Side) => left?.[side].end ?? 0;
  const startOf = (side: Side) => right?.[side].start ?? docs[side].blocks.length;
  const met = sides(right).find((side) => has(left, side) && has(right, side) && endOf(side) === startOf(side));
  const side = met ?? (right ? undefined : layout);
  const decidedIndent = right?.indent === undefined ? undefined : indentOn(holds(kept(right.indent)) ? 'new' : 'old');
  if (side && (decidedIndent === undefined || decidedIndent === indentOn(side)))
    return { side, ...gapBefore(docs[side], startOf(side)) };
  if (side) return parted(gapText(docs[side], startOf(side)))[0] + decidedIndent;

  const ownSide = (passage?: Passage) => sides(passage).find((own) => has(passage, own)) ?? layout;
  const [leftDoc, end] = [docs[ownSide(left)], endOf(ownSide(left))];
  const [rightDoc, start] = [docs[ownSide(right)], startOf(ownSide(right))];
  const { format, blocks } = docs[layout];
  const [ownBreaks, usualIndent] = parted(gapText(rightDoc, start));
  const ownIndent = decidedIndent ?? usualIndent;
  const isItem = rightDoc.format === 'markdown' && rightDoc.blocks[start]?.kind === 'item';
  const hasLeftList = isInList(rightDoc, start - 1) && !isInList(leftDoc, end - 1);
  const indent = isItem && hasLeftList && ownIndent.length >= CODE_INDENT ? '' : ownIndent;
  if (!left) return (blocks.length === 0 ? ownBreaks : parted(gapText(docs[layout], 0))[0]) + indent;

  // At an end of its text a passage has no neighbour to learn from.
  const leading = start === 0 ? '' : ownBreaks;
  const trailing = end === leftDoc.blocks.length ? '' : parted(gapText(leftDoc, end))[0];
  if (isInTable && !isLikeWord(docs[layout])) return lineEnd + indent;
  const container = containerOf(leftDoc, end - 1);
  if (container && container === containerOf(rightDoc, start)) {
    if (container === containerOf(rightDoc, start - 1)) return leading + indent;
    if (container === containerOf(leftDoc, end)) return trailing + indent;
  }
  const lines = (breaks: string) => breaks.split(lineEnd.slice(-1)).length - 1;
  const wider = lines(trailing) > lines(leading) ? trailing : leading;
  const least = wider === '' || format === 'markdown' ? 2 : 1;
  return (lines(wider) < least ? lineEnd.repeat(least) : wider) + indent;
}
