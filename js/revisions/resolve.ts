// Accepting and rejecting the parts of a comparison.

import { list, reject } from '../base/arguments.js';
import type { Comparison, Revision } from '../base/types.js';
import { checkComparison } from '../calls/shapes.js';
import type { Passage, Piece, Side, Slot } from './model.js';
import { gapBefore, plan } from './plan.js';

/** Everything in a comparison that can be accepted or rejected, in reading order. */
export function revisions(comparison: Comparison): Revision[] {
  return plan(checkComparison('comparison', comparison)).revisions;
}

/** The new text with these revisions, by index, undone. Rejecting none gives the new text, and all the old. */
export function resolve(comparison: Comparison, rejected: readonly number[]): string {
  const { slots, revisions, spacing } = plan(checkComparison('comparison', comparison));
  const undone = new Set<Revision | null>(
    Array.from(list('rejected', rejected), (index, at) => {
      const revision = typeof index === 'number' ? revisions[index] : undefined;
      return revision ?? reject(`rejected[${at}]`, `the index of one of the ${revisions.length} revisions`, index);
    }),
  );
  const chosen = (revision: Revision | null): Side => (undone.has(revision) ? 'old' : 'new');

  const read = (piece: Piece): string => {
    if (!('move' in piece)) return piece[chosen(piece.revision)];
    return chosen(piece.move) === piece.side ? piece.before + piece.content.map(read).join('') + piece.after : '';
  };
  const parts: string[] = [];
  let last: Neighbour = { old: [-1, -1], new: [-1, -1] };
  const write = (slot: Slot): void => {
    if ('move' in slot) {
      if (chosen(slot.move) === slot.side) slot.content.forEach(write);
      return;
    }
    const body = slot.body.map(read).join('');
    const isWhole = (slot.old && slot.new) || (slot.revision && slot[chosen(slot.revision)]);
    if (!isWhole && !body.trim()) return;
    parts.push(between(comparison, last, slot, chosen(spacing)), ...slot.frame.map(read));
    parts.push(slot.revision && !isWhole ? body.trim() : body);
    last = slot;
  };
  slots.forEach(write);
  const end = (side: Side) => [comparison[side].blocks.length, comparison[side].blocks.length] as const;
  return parts.join('') + between(comparison, last, { old: end('old'), new: end('new') }, chosen(spacing));
}

type Neighbour = Pick<Passage, Side>;

/** The white space that two passages had between them, or, if they never met, the more of what each had there. */
function between(comparison: Comparison, left: Neighbour, right: Neighbour, preferred: Side): string {
  const sides = [preferred, preferred === 'old' ? 'new' : 'old'] as const;
  const met = sides.find((side) => left[side] && left[side][1] + 1 === right[side]?.[0]);
  if (met) return gapBefore(comparison[met], right[met]?.[0] ?? 0);

  const gaps = (passage: Neighbour, block: (first: number, last: number) => number) =>
    sides.flatMap((side) => {
      const at = passage[side] && block(...passage[side]);
      if (at === null) return [];
      return { text: gapBefore(comparison[side], at), isEdge: at === 0 || at === comparison[side].blocks.length };
    });
  const [trailing, leading] = [gaps(left, (_, last) => last + 1), gaps(right, (first) => first)];
  if (left.new?.[1] === -1) return gapBefore(comparison[preferred], 0);
  if (right.new?.[0] === comparison.new.blocks.length)
    return gapBefore(comparison[preferred], comparison[preferred].blocks.length);
  const breaks = (text: string) => text.split('\n').length;
  const [after, before] = [trailing, leading].map((own) => own.find(({ isEdge }) => !isEdge)?.text);
  if (after === undefined || before === undefined) return before ?? after ?? '\n\n';
  return breaks(after) > breaks(before) ? after : before;
}
