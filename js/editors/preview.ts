// The redline after a keystroke, found by comparing only the block that was typed in.

import { firstPast } from '../base/bisect.js';
import type { Block, CompareOptions, Comparison } from '../base/types.js';
import { compare } from '../calls/compare.js';
import { commonEnds } from '../calls/trim.js';
import { inDrawingOrder } from './marks.js';
import { Redline } from './redline.js';
import type { LiveMark } from './types.js';

const shifted = (mark: LiveMark, by: number): LiveMark => ({ ...mark, start: mark.start + by, end: mark.end + by });

/**
 * The marks for `text`, if it differs from the text of `last` only within a line of one block.
 * They are for drawing until the next full comparison, which alone can see that the block now has another match.
 */
export function preview(last: Redline, text: string, options: CompareOptions): LiveMark[] | null {
  const { text: before, blocks } = last.comparison.new;
  const { prefix, suffix } = commonEnds(before, text);
  const index = firstPast(blocks.length, (at) => (blocks[at] as Block).end >= prefix);
  const block = blocks[index];
  if (!block || prefix <= block.bodyStart || before.length - suffix > block.end) return null;
  if ([before, text].some((each) => each.slice(prefix, each.length - suffix).includes('\n'))) return null;

  const growth = text.length - before.length;
  const [ahead, behind]: [LiveMark[], LiveMark[]] = [[], []];
  let inserted: LiveMark | undefined;
  for (const mark of last.marks) {
    const { start, end, change } = mark;
    if (change.kind === 'edit' && start >= block.bodyStart && end <= block.end) continue;
    if (end <= block.bodyStart) ahead.push(mark);
    else if (start >= block.end) behind.push(shifted(mark, growth));
    else if (change.kind === 'insertion' && mark.block) inserted = mark;
    else if (mark.kind === 'moved-to' && mark.block) ahead.push({ ...mark, end: end + growth });
    else return null;
  }
  const own = inserted
    ? [{ ...inserted, end: inserted.end + growth }]
    : edits(last.comparison, index, text.slice(block.bodyStart, block.end + growth), options);
  return own && [...ahead, ...own, ...behind].sort(inDrawingOrder);
}

/** The edits in a block whose words are now `body`. Null if there is more to it than edits. */
function edits(comparison: Comparison, index: number, body: string, options: CompareOptions): LiveMark[] | null {
  const match = comparison.matches.find((each) => each.new[0] === index);
  if (match?.old.length !== 1 || match.new.length !== 1) return null;
  const [old, now] = [comparison.old.blocks[match.old[0] as number] as Block, comparison.new.blocks[index] as Block];
  // Code and rows do not read the same out of their surroundings, and a sentence that left is not in this block.
  if (now.kind === 'code' || now.kind === 'row') return null;
  if (
    comparison.moves.some(
      ({ level, old: from }) => level === 'sentence' && from.start < old.end && old.start < from.end,
    )
  )
    return null;

  const format = comparison.new.format === 'markdown' ? 'markdown' : 'text';
  const { marks } = new Redline(
    compare(comparison.old.text.slice(old.bodyStart, old.end), body, { ...options, format }),
  );
  if (marks.some(({ change }) => change.kind !== 'edit')) return null;
  return marks.map((mark) => ({
    ...shifted(mark, now.bodyStart),
    old: { start: mark.old.start + old.bodyStart, end: mark.old.end + old.bodyStart },
  }));
}
