// The change set as plain data. src/changes makes it, and says what each part is for.

import type { Change, Doc, Revision, Span } from './types.js';

export const SIDES = ['old', 'new'] as const;
export type Side = (typeof SIDES)[number];
export type Both<T> = Record<Side, T>;

export const opposite = (side: Side): Side => (side === 'old' ? 'new' : 'old');
export const both = <T>(of: (side: Side) => T): Both<T> => ({ old: of('old'), new: of('new') });

/**
 * Something that depends on the decisions. From the lowest bit: whether it is negated, whether it is a formula, and
 * the index of a formula or a revision. A revision holds unless it is rejected.
 */
export type Condition = number;

export const NEGATED = 1;
export const FORMULA = 2;
export const INDEX_SHIFT = 2;

export const formula = (index: number): Condition => (index << INDEX_SHIFT) | FORMULA;
export const kept = (revision: number): Condition => revision << INDEX_SHIFT;

/** The first three formulas of every change set. */
export const NEVER = formula(0);
export const SPACING_KEPT = formula(1);
export const MENDING = formula(2);
export const ALWAYS = NEVER | NEGATED;

export interface ChangeSet {
  /** A digest of the comparison and of the rest of this, by which an altered one is known. */
  seal: number;
  /** The same for the texts. One that was made with no engine has none. */
  textSums?: Record<Side, [number, number]>;
  revisions: Revision[];
  /** In an order that agrees with both versions. */
  passages: Passage[];
  /** Revisions that only follow from another, which is not one of them. */
  consequences: { revision: number; cause: number }[];
  /** Each holds if any of its terms does. */
  formulas: Condition[][];
  numbers: Numbers;
}

/** One match, or a run of blocks that are the same in both versions. One that moved has a passage at each end. */
export interface Passage {
  /** Ranges of blocks. */
  old: Span;
  new: Span;
  /** The insertion or deletion, if one side alone has it. */
  revision: number | null;
  when: Condition;
  continuesTable: Condition;
  pieces: Piece[];
  /** The restyling that decides its indent. Otherwise that is spacing. */
  indent?: number;
  moved?: MoveEnd;
  /** For two rows that differ, the cells that are versions of one another. */
  cells?: [old: number | null, now: number | null][];
}

export interface MoveEnd {
  revision: number;
  side: Side;
}

/** A stretch of the old text, and what the new one has for it. */
export interface Piece extends Change {
  /** Null if both read the same. */
  revision: number | null;
  /** Whether the new side is the one to write. Default: `revision` is not rejected. */
  isNew?: Condition;
  /** Whether it is written at all. Default: always. */
  when?: Condition;
  /** It is part of a moved sentence, so its other side is at the other end. */
  moved?: MoveEnd;
  /** A delimiter, which must touch the words that it encloses. */
  role?: 'opens' | 'closes';
  /** Text that only a mix of the versions needs. Its spans are empty. */
  filler?: string;
}

export interface Numbers {
  /** A label is counted or, with none, a series starts anew. */
  events: { when: Condition; series: number; count: Count | null }[];
  rewrites: Rewrite[];
  forms: { places: { before: string; series: number; script: number }[]; after: string }[];
  /** The numerals of each script, by value. Plain digits have an empty list. */
  scripts: (string | null)[][];
}

export interface Count {
  label: number;
  runsOn: boolean;
  parents: number[];
  after: number | null;
  step: number | null;
  first: number;
}

/** A label or a reference, to be written afresh by the first reading that applies. */
export interface Rewrite extends Record<Side, Span | null> {
  readings: { when: Condition; names: { label: number; form: number }[] }[];
}

/** Who made a revision, as the new document's tracked changes tell. */
export type Credit = Required<Pick<Revision, 'authors' | 'untracked'>>;

/** HTML is read into a Doc that is laid out as a Word file's is, and goes by the same rules. */
export const isLikeWord = ({ format }: Doc) => format === 'docx' || format === 'html';

/** Its text is the file itself. Any other format holds more than its text. */
export const isSource = ({ format }: Doc) => format === 'text' || format === 'markdown';

export function spanOn(side: Side, { oldStart, oldEnd, newStart, newEnd }: Change): Span {
  return side === 'old' ? { start: oldStart, end: oldEnd } : { start: newStart, end: newEnd };
}

export const spansOf = (change: Change): Both<Span> => ({ old: spanOn('old', change), new: spanOn('new', change) });

/** What stands before a block, or after the last. */
export function gapBefore({ text, blocks }: Doc, block: number): Span {
  return { start: blocks[block - 1]?.end ?? 0, end: blocks[block]?.start ?? text.length };
}
