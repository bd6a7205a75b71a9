// A redline as plain data, for anything that draws one.

import type { Side } from '../base/change-set.js';
import type { Block, Span } from '../base/types.js';

export { SIDES, type Side } from '../base/change-set.js';

/**
 * One step down the page. A moved match has two rows, one where it left and one where it arrived.
 * A 'paired' row lacks a side if the other version's format cannot hold such a block.
 */
export interface Row {
  kind: 'paired' | 'deleted' | 'inserted' | 'left' | 'arrived';
  /** Indexes into the comparison's matches and moves. */
  match: number;
  move: number | null;
  /** The blocks that stand here in each version. */
  old: readonly number[];
  new: readonly number[];
}

/** The version that a row shows when the two are woven into one text: the new, unless only the old has it. */
export const shownSide = (row: Row): Side => (row.new.length > 0 ? 'new' : 'old');

/** A remark in a reviewer's words. It is no part of either text. */
export interface Note {
  kind:
    | 'moved'
    | 'split'
    | 'joined'
    | 'restyled'
    | 'unseen-edit'
    | 'column'
    | 'layout'
    | 'uncompared'
    | 'author'
    | 'untracked'
    | 'stale'
    | 'dangling'
    | 'retargeted';
  text: string;
  /** It is drawn as a caution, though others of its kind are not. */
  isWeighty?: boolean;
  /** An index into `revisions(comparison)`, if it stands for several edits. */
  revision?: number | undefined;
  /** The version it speaks of, and so which end of a move it is. */
  side: Side;
  /** An index into the comparison's moves or references, if it is about one. */
  index: number | null;
}

/**
 * Bits of `Segment.style`. 'picture' is the words that describe one, and 'object' a placeholder that names one.
 * 'quiet' is markup that has to be shown, such as a link's changed target. 'restyled' and 'layout' mark the
 * place of such a difference.
 */
export const STYLE = {
  bold: 1,
  italic: 2,
  underline: 4,
  code: 8,
  link: 16,
  picture: 32,
  quiet: 64,
  object: 128,
  noteReference: 256,
  superscript: 1 << 9,
  subscript: 1 << 10,
  strike: 1 << 11,
  highlight: 1 << 12,
  invisible: 1 << 13,
  restyled: 1 << 14,
  layout: 1 << 15,
  commented: 1 << 16,
} as const;

/** A run of one version's text that looks the same throughout. */
export interface Segment extends Span {
  side: Side;
  /** Reflowed and without Markdown's delimiters, so its length need not be the span's. Each LF is to be shown. */
  text: string;
  /** What to show for it, if it is white space that was edited. */
  signs?: string;
  /** What to show for it, if it is a picture that the document holds: a `data:` URL. */
  picture?: string;
  style: number;
  /** A change is a deletion on the old side and an insertion on the new. */
  state: 'kept' | 'changed' | 'moved';
  /** What to say straight after it. */
  notes: Note[];
  /** An index into `revisions(comparison)`, where whoever draws it has looked that up. */
  revision?: number | undefined;
}

/** A block, ready to draw. */
export interface BlockView {
  side: Side;
  block: number;
  kind: Block['kind'] | 'rule';
  /** A heading's rank from 1, or else how many steps it is indented. */
  depth: number;
  isQuoted: boolean;
  isRightToLeft: boolean;
  /** Its number or bullet, with the punctuation that it was written with. */
  label: string;
  /** The number it had before, if that was another. Empty if it had none. */
  formerLabel: string | null;
  /** One for each cell of a table's row, or else just one. */
  cells: Cell[];
  isTableHead: boolean;
}

export interface Cell extends Span {
  segments: Segment[];
  /** The percentage of the table's width that its column takes. */
  width: number;
  /** It keeps the place of a column that only the other version has. */
  isAbsent?: boolean;
  /** What to say of it as a whole, or of its column. */
  notes?: Note[];
}
