// Both versions as one structure, from which any choice of revisions can be written out.

import type { Revision } from '../base/types.js';

export type Side = 'old' | 'new';

/** Text that reads `old` if its revision is rejected, and `new` otherwise. Without one, they are the same. */
export interface Choice {
  old: string;
  new: string;
  revision: Revision | null;
}

/** One end of a moved sentence. It stands at the old end if the move is rejected. */
export interface SentenceEnd {
  side: Side;
  move: Revision;
  /** The white space that comes and goes with it. */
  before: string;
  after: string;
  content: Piece[];
}

export type Piece = Choice | SentenceEnd;

/** The first and the last of some consecutive blocks. */
export type Blocks = readonly [number, number];

/** A match. It is left out when it has just one side and nothing of its body remains. */
export interface Passage {
  old: Blocks | null;
  new: Blocks | null;
  /** The insertion or deletion, if it has just one side. */
  revision: Revision | null;
  frame: Piece[];
  body: Piece[];
}

/** One end of a move of blocks. */
export interface MoveEnd {
  side: Side;
  move: Revision;
  content: Slot[];
}

export type Slot = Passage | MoveEnd;

export interface Plan {
  slots: Slot[];
  revisions: Revision[];
  /** Whether or not it is among `revisions`. */
  spacing: Revision;
}
