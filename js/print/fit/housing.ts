// Finds a slot of the model for words that it does not have: that of the words they replace, or that of their neighbours.

import { first, last, runs, sum } from '../../base/lists.js';
import { size } from '../../base/spans.js';
import type { Matching } from './matching.js';
import type { Slot } from './model.js';
import type { Piece } from './pieces.js';

/** New words are taken for an edit of missing ones if they are no more than twice as many, and this many letters more. */
const EDIT_SLACK = 30;

/** So many letters of a slot have nothing drawn for them. */
interface Missing {
  slot: Slot;
  length: number;
}

function replace(pieces: Piece[], slot: Slot | undefined): void {
  for (const piece of pieces) Object.assign(piece, { slot, lot: 'edited', isFrame: slot?.isLabel });
}

function join(pieces: Piece[], neighbour: Piece | undefined): void {
  for (const piece of pieces) piece.slot = neighbour?.slot;
}

/** `stretch` is all new, and `before` and `after` are the model's. */
export function house(matching: Matching, stretch: Piece[], before?: Piece, after?: Piece): void {
  // "(c)" became "(d)".
  if (before?.slot?.isLabel && before.slot === after?.slot) {
    replace(stretch, before.slot);
    return;
  }
  const missing = missingBetween(matching, before, after);
  const lines = runs(stretch, (run, next) => last(run).segment === next.segment);

  // What ends the segment of `before`.
  if (first(stretch).segment === before?.segment) {
    const [head, own] = [lines.shift() as Piece[], missing[0]?.slot];
    const isEnclosed = before.segment === after?.segment;
    if (own && own.block === before.slot?.block && (own === before.slot || isEnclosed))
      replace(head, missing.shift()?.slot);
    else join(head, before.isFrame && isEnclosed ? after : before);
  }
  // What starts the segment of `after`. Only one word can be a label.
  if (lines.length > 0 && last(stretch).segment === after?.segment) {
    const [tail, own] = [lines.pop() as Piece[], missing.at(-1)?.slot];
    const isOneWord = !matching.printed.sighting({ start: first(tail).start, end: last(tail).end }).text.includes(' ');
    const hasLabel = first(tail).isFrame || own?.isLabel;
    if (own && own.block === after.slot?.block && (isOneWord || !hasLabel)) replace(tail, missing.pop()?.slot);
    else join(tail, after);
  }
  if (lines.length > 0 && missing.length > 0) houseWhole(lines, missing, after);
}

/** Segments that are all new, such as a changed cell or label. */
function houseWhole(lines: Piece[][], missing: Missing[], after: Piece | undefined): void {
  const isEdit = (pieces: Piece[], { slot, length }: Missing) => {
    const opensBlock = first(pieces).isFrame && !slot.isLabel && length < size(slot);
    return !opensBlock && sum(pieces, size) <= 2 * length + EDIT_SLACK;
  };
  const [all, { slot }] = [lines.flat(), last(missing)];
  if (lines.length === missing.length && lines.every((line, at) => isEdit(line, missing[at] as Missing))) {
    for (const [at, line] of lines.entries()) replace(line, missing[at]?.slot);
  } else if (slot.isLabel) {
    if (slot.block === after?.slot?.block && last(lines).every(({ isFrame }) => isFrame)) replace(last(lines), slot);
  } else if (missing.length === 1 && isEdit(all, first(missing))) {
    const isOneBlock = all.every(({ segment }) => segment.block === first(all).segment.block);
    if (isOneBlock || sum(all, size) <= EDIT_SLACK) replace(all, slot);
  }
}

/** The model's letters that nothing is drawn for, straight after one piece or else straight before another. */
function missingBetween(matching: Matching, before: Piece | undefined, after: Piece | undefined): Missing[] {
  const { model, range } = matching;
  let start = before ? (matching.next[before.end - 1] as number) : range.start;
  let end = start;
  while (matching.isFree(end)) end++;
  if (start === end) {
    start = end = after ? (matching.home[after.start] as number) : range.end;
    while (matching.isFree(start - 1)) start--;
  }
  const missing: Missing[] = [];
  for (let at = start; at < end; at = last(missing).slot.end) {
    const slot = model.slot(at);
    missing.push({ slot, length: Math.min(end, slot.end) - at });
  }
  return missing;
}
