// Marks the new page's tree, and weaves the old one into it.

import { firstPast } from '../base/bisect.js';
import { type Both, type ChangeSet, SIDES, type Side, spanOn } from '../base/change-set.js';
import { first, last } from '../base/lists.js';
import type { Block, Change, Comparison, Span } from '../base/types.js';
import { fillColumns } from './columns.js';
import { isObject } from './elements.js';
import { differences } from './gaps.js';
import { cutAround, leafAt, stretchOf } from './leaves.js';
import { endsLine, type Leaf, type Line } from './lines.js';
import { type Fate, fateOf, mark, markElement } from './mark.js';
import type { Reading } from './read.js';
import { restore } from './restore.js';
import { type Slot, slotsIn } from './slots.js';
import { ancestorsOf, type Element, isElement } from './tree.js';

const FATES = { old: ['deleted', 'moved-from'], new: ['inserted', 'moved-to'] } as const;

export function weave(readings: Both<Reading>, comparison: Comparison, changeSet: ChangeSet): void {
  const { gaps, gapsInMoves, moved, recounted } = differences(readings, comparison, changeSet);
  const restyled = restyledIn(comparison);
  for (const side of SIDES) {
    const own = [...gaps, ...gapsInMoves].map((gap) => gap[side]);
    cutAround(readings[side], [...own, ...moved[side], ...(side === 'new' ? restyled.words : [])]);
  }

  const bodies = { old: readings.old.body, new: readings.new.body };
  const tables = new Set<Element>();
  const fill = (gap: Both<Span>, fates: Both<(leaf: Leaf) => Fate>, isAllowed: (slot: Slot) => boolean) => {
    if (
      SIDES.every(
        (side) => leafAt(readings[side].leaves, gap[side].start) === leafAt(readings[side].leaves, gap[side].end),
      )
    )
      return;
    const stretches = { old: stretchOf(readings.old, gap.old), new: stretchOf(readings.new, gap.new) };
    if (stretches.old.leaves.length > 0) restore(stretches, slotsIn(stretches, bodies).filter(isAllowed), fates.old);
    const { leaves, nodes, before, after } = stretches.new;
    // Only what takes in the end of a line can be a cell or a row.
    if (SIDES.some((side) => stretches[side].leaves.some(endsLine))) {
      const around = [before, after].flatMap((leaf) => (leaf ? ancestorsOf(leaf.node) : []));
      for (const own of around) if (own.tagName === 'table') tables.add(own);
    }
    mark([...nodes.keys()], new Map(leaves.map((leaf) => [leaf.node, fates.new(leaf)])), 'inserted');
  };
  const fates = { old: fatesOn('old', moved.old), new: fatesOn('new', moved.new) };
  for (const gap of gaps) fill(gap, fates, () => true);
  // The other end of a move has all its old words, so these must go wherever this end does.
  const isInMove = ({ parent }: Slot) => [parent, ...ancestorsOf(parent)].some((own) => fateOf(own) === 'moved-to');
  for (const gap of gapsInMoves) fill(gap, { old: () => 'deleted', new: () => 'inserted' }, isInMove);

  for (const table of tables) fillColumns(table);

  for (const line of [...recounted, ...wordlesslyEdited(readings, comparison)]) {
    const own = line.item?.element ?? line.container;
    if (own.tagName === 'body')
      restyleWords(readings.new, { start: first(line.leaves).start, end: last(line.leaves).start });
    else if (!fateOf(own)) markElement(own, 'restyled');
  }
  for (const block of restyled.blocks) restyleBlock(readings.new, block);
  for (const words of restyled.words) restyleWords(readings.new, words);
}

/** The lines of edits that have no words to mark: within a cell, a bullet that came, or a paragraph that was split. */
function wordlesslyEdited(readings: Both<Reading>, { matches }: Comparison): Line[] {
  const hasWords = (side: Side, edit: Change) => {
    const [{ leaves }, { start, end }] = [readings[side], spanOn(side, edit)];
    return (
      start < end &&
      leaves.slice(leafAt(leaves, start), leafAt(leaves, end) + 1).some((leaf) => leaf.text && leaf.start < end)
    );
  };
  return matches
    .flatMap(({ changes }) => changes.filter((edit) => SIDES.every((side) => !hasWords(side, edit))))
    .flatMap(({ newStart }) => readings.new.leaves[leafAt(readings.new.leaves, newStart)]?.line ?? []);
}

function fatesOn(side: Side, moved: readonly Span[]): (leaf: Leaf) => Fate {
  const spans = [...moved].sort((a, b) => a.start - b.start);
  // A sentence can move out of a block that moved, so one span may lie in another.
  let reach = 0;
  const reaches = spans.map(({ end }) => (reach = Math.max(reach, end)));
  return ({ start }) => {
    const index = firstPast(spans.length, (at) => (spans[at] as Span).start > start);
    return FATES[side][(reaches[index - 1] ?? 0) > start ? 1 : 0];
  };
}

/** A block that was split or joined counts as restyled: it has no other mark than the break that came or went. */
function restyledIn(comparison: Comparison): { blocks: Block[]; words: Span[] } {
  const [blocks, words]: [Block[], Span[]] = [[], []];
  for (const match of comparison.matches) {
    const [was] = match.old.map((index) => comparison.old.blocks[index] as Block);
    const own = match.new.map((index) => comparison.new.blocks[index] as Block);
    const [is] = own;
    if (!was || !is) continue;
    let isWhole = match.old.length !== match.new.length;
    for (const place of match.restylings ?? []) {
      const isFrame = place.oldEnd <= was.bodyStart && place.newEnd <= is.bodyStart;
      const isAll = !is.cells && place.newStart <= is.bodyStart && place.newEnd >= is.end;
      // The frame of a row is its empty cells, and those are marked themselves.
      if (isAll || (isFrame && !(was.cells && is.cells))) isWhole = true;
      else if (!isFrame) words.push(spanOn('new', place));
    }
    if (isWhole) blocks.push(...own);
  }
  return { blocks, words };
}

function restyleBlock(reading: Reading, block: Block): void {
  const [leaf] = stretchOf(reading, block).leaves;
  if (!leaf) return;
  const { container } = leaf.line;
  const [whole] = stretchOf(reading, { start: block.start, end: block.end + 1 }).nodes.keys();
  // Words that lie beside other blocks in their container have no element of their own.
  const isOwn =
    whole === container || ancestorsOf(container).includes(whole as Element) || leaf.line.item?.element === container;
  if (!isOwn) restyleWords(reading, block);
  else if (!fateOf(container)) markElement(container, 'restyled');
}

function restyleWords(reading: Reading, span: Span): void {
  const { leaves, nodes } = stretchOf(reading, span);
  const unmarked = [...nodes.keys()].filter((node) => !isElement(node) || !fateOf(node));
  const [only, other] = unmarked;
  if (only && !other && isElement(only) && (isObject(only) || only.childNodes.length > 0))
    markElement(only, 'restyled');
  else mark(unmarked, new Map(leaves.map(({ node }) => [node, 'restyled'])), 'restyled');
}
