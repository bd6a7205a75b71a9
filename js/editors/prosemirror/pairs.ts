// Follows the blocks and cells that the engine paired, and finds the hunks within and between them.

import { type Both, type ChangeSet, type Passage, SIDES, type Side } from '../../base/change-set.js';
import type { CompareOptions, Span } from '../../base/types.js';
import { compareWith } from '../../calls/compare.js';
import { type Hunk, HunkList } from './hunks.js';
import { type Line, type Reading, read } from './read.js';
import { childrenOf, holdsText, isRow, span, type Token } from './tokens.js';
import { addWordingHunks, type Compared } from './wording.js';
import { addGapHunks, addOpeningHunks, gapsAround } from './wrappers.js';

/** Blocks that are versions of one another. A split or a join has several on one side. */
export interface Pair extends Both<Line[]>, Pick<Passage, 'pieces' | 'cells' | 'moved'> {}

const extent = (lines: readonly Line[]) => span((lines[0] as Line).start, (lines.at(-1) as Line).end);
const inside = ({ start, end }: Span) => span(start + 1, end - 1);

export function tokenOf({ node, start, end, isText }: Line): Token {
  return { kind: 'whole', node, start: start - Number(isText), end: end + Number(isText) };
}

/** To the engine a rule and a paragraph can be versions of one block, but no edit turns one node into the other. */
function areCompatible({ old, new: now }: Pair): boolean {
  if (old.every(({ isText }) => isText) && now.every(({ isText }) => isText)) return true;
  return old.length + now.length === 2 && old[0]?.node.type === now[0]?.node.type;
}

function pairsOf({ passages, readings }: Compared): Pair[] {
  const pairs: Pair[] = [];
  for (const passage of passages) {
    const { pieces, cells, moved } = passage;
    const lines = (side: Side) => readings[side].lines.slice(passage[side].start, passage[side].end);
    const [old, now] = [lines('old'), lines('new')];
    if (old.length === 0 || now.length === 0 || moved?.side === 'old') continue;
    if (old.length === 1 || now.length === 1) pairs.push({ old, new: now, pieces, cells, moved });
    else for (const [i, line] of old.entries()) pairs.push({ old: [line], new: [now[i] as Line], pieces: [], moved });
  }
  return pairs.filter(areCompatible);
}

/** A cell is only text in its row. The blocks in two cells are paired by comparing the cells as documents. */
function addCellHunks(hunks: HunkList, compared: Compared, pair: Pair, old: Token, now: Token): void {
  if (old.node.eq(now.node)) return;
  if (old.node.isAtom || now.node.isAtom || old.node.isTextblock !== now.node.isTextblock) {
    hunks.add('node', old, now);
    return;
  }
  addOpeningHunks(hunks, old, now);
  const [before, after] = [old, now].map(({ node, start }) =>
    node.childCount === 1 ? childrenOf(node, start + 1).find((child) => holdsText(child.node)) : undefined,
  );
  if (old.node.isTextblock) addWordingHunks(hunks, compared, { old: inside(old), new: inside(now) }, pair.pieces);
  else if (before && after) addCellHunks(hunks, compared, pair, before, after);
  else {
    const readings = { old: read(old.node), new: read(now.node) };
    const within = (cell: Span, { start, end }: Span) => span(cell.start + 1 + start, cell.start + 1 + end);
    for (const hunk of findHunks(readings, { ...compared.options, detectMoves: false }).hunks) {
      const link = typeof hunk.link === 'string' ? `${now.start} ${hunk.link}` : hunk.link;
      hunks.add(hunk.kind, within(old, hunk.old), within(now, hunk.new), link);
    }
  }
}

function addRowHunks(hunks: HunkList, compared: Compared, pair: Pair, rows: Both<Token>): void {
  addOpeningHunks(hunks, rows.old, rows.new);
  const at = { old: rows.old.start + 1, new: rows.new.start + 1 };
  const cells = { old: childrenOf(rows.old.node, at.old), new: childrenOf(rows.new.node, at.new) };
  const table = hunks.docs.new.resolve(rows.new.start).start();
  // Rows whose text is the same come without a list of cells.
  const count = Math.max(cells.old.length, cells.new.length);
  for (const [a, b] of pair.cells ?? Array.from({ length: count }, (_, index) => [index, index])) {
    const cell = { old: cells.old[a ?? -1], new: cells.new[b ?? -1] };
    // A column comes and goes as one, or the table would be ragged.
    const column = cell.old ? `${table} old ${a}` : `${table} new ${b}`;
    if (cell.old && cell.new) addCellHunks(hunks, compared, pair, cell.old, cell.new);
    else hunks.add('node', cell.old ?? span(at.old), cell.new ?? span(at.new), column);
    for (const side of SIDES) at[side] = cell[side]?.end ?? at[side];
  }
}

export function addPairHunks(hunks: HunkList, compared: Compared, pair: Pair): void {
  const [old, now] = [pair.old[0] as Line, pair.new[0] as Line];
  const isSame = old.isText ? old.node.content.eq(now.node.content) : old.node.eq(now.node);
  if (isSame && pair.old.length === pair.new.length) return;
  if (old.isText) {
    const whole = { old: extent(pair.old), new: extent(pair.new) };
    addWordingHunks(hunks, compared, whole, pair.pieces, { old: old.labelLength, new: now.labelLength });
  } else if (isRow(old.node) && !old.node.isAtom) {
    addRowHunks(hunks, compared, pair, { old: tokenOf(old), new: tokenOf(now) });
  } else hunks.add('node', old, now);
}

/** In the hunks, a block that moved is still a deletion and an insertion. */
export function findHunks(
  readings: Both<Reading>,
  options: CompareOptions,
): { compared: Compared; pairs: Pair[]; hunks: Hunk[] } {
  const docs = { old: readings.old.root, new: readings.new.root };
  const comparison = compareWith(readings.old.doc, readings.new.doc, { ...options, inEditor: true });
  const compared = { ...(comparison.changeSet as ChangeSet), comparison, readings, options };
  const pairs = pairsOf(compared);
  const staying = pairs.filter(({ moved }) => !moved);
  const hunks = new HunkList(docs);
  const anchors = { old: staying.map(({ old }) => extent(old)), new: staying.map((pair) => extent(pair.new)) };
  if (docs.new.inlineContent) {
    const whole = { old: extent(readings.old.lines), new: extent(readings.new.lines) };
    addWordingHunks(hunks, compared, whole, staying[0]?.pieces ?? []);
  } else {
    const gaps = { old: gapsAround(docs.old, anchors.old), new: gapsAround(docs.new, anchors.new) };
    for (const [index, old] of gaps.old.entries()) {
      const from = { old: anchors.old[index - 1]?.end ?? 0, new: anchors.new[index - 1]?.end ?? 0 };
      addGapHunks(hunks, { old, new: gaps.new[index] as Token[] }, from);
      const pair = staying[index];
      if (pair) addPairHunks(hunks, compared, pair);
    }
  }
  return { compared, pairs, hunks: hunks.all() };
}
