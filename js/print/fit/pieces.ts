// Cuts a segment wherever its letters stop being the model's, or go on in another part of it.

import type { Span } from '../../base/types.js';
import { DROPPED, type Matching, OPEN } from './matching.js';
import type { Slot } from './model.js';
import type { Segment } from './printed.js';

/** Drawn letters in a row that are in one segment and have one lot. */
export interface Piece extends Span {
  segment: Segment;
  /** 'same' letters are the model's. 'edited' ones stand where the model has others, and 'added' ones where it has none. */
  lot: 'same' | 'edited' | 'added';
  /** The part of the model that they are in, if that is known. */
  slot: Slot | undefined;
  /** They are a label or a bullet. */
  isFrame: boolean;
  cell: number;
}

export function piecesOf({ printed, model, home, next, allowed }: Matching, segment: Segment): Piece[] {
  const pieces: Piece[] = [];
  for (let at = segment.start, due = OPEN; at < segment.end; at++) {
    const own = home[at] as number;
    const piece = pieces.at(-1);
    if (own === DROPPED) {
      if (piece) piece.end++;
      continue;
    }
    const slot = own === OPEN ? undefined : model.slot(own);
    const isFrame = slot ? slot.isLabel || allowed.get(at) === 'bullet' : printed.isInFrame(at);
    const goesOn =
      piece && piece.slot === slot && piece.isFrame === isFrame && (!slot || own === due || own === home[at - 1]);
    if (goesOn) piece.end++;
    else
      pieces.push({ start: at, end: at + 1, segment, lot: slot ? 'same' : 'added', slot, isFrame, cell: segment.cell });
    due = next[at] as number;
  }
  return pieces;
}
