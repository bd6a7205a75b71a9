// What the three editor plugins draw and act on. Offsets are in the current text unless they are called old.

import type { CompareOptions, Revision, Span } from '../base/types.js';
import type { ChangeEntry } from '../redline/entry.js';

/** One thing to accept or reject: a revision, and the marks that show it. */
export interface LiveChange {
  kind: Exclude<Revision['kind'], 'spacing'>;
  old: Span;
  new: Span;
  /** Its place in `revisions(comparison)`. */
  index: number;
  /** In order, and never empty. */
  marks: LiveMark[];
}

export type MarkKind =
  'deleted' | 'moved-from' | 'old-number' | 'split' | 'joined' | 'inserted' | 'moved-to' | 'new-number' | 'restyled';

/** A range to colour or, if it is empty, a point at which to show `text`. */
export interface LiveMark extends Span {
  kind: MarkKind;
  /** What a point shows: words that are gone, or a sign. Empty for a range. */
  text: string;
  /** The part of the original that it stands for. Empty for what is new. */
  old: Span;
  /** Whole blocks. Such a point is at the start of the block that follows, or else at the end of the text. */
  block: boolean;
  change: LiveChange;
}

export interface Replacement extends Span {
  text: string;
}

/** A line of the viewer's list of changes, placed in an editor. */
export interface EditorChange
  extends Pick<ChangeEntry, 'kind' | 'about' | 'isWeighty' | 'place' | 'summary' | 'oldText' | 'newText'> {
  /** Its range in the editor's own offsets or positions. For what is gone it is empty, where that is shown. */
  from: number;
  to: number;
  /** False for a reference, and for what only follows from another change and goes the way of that one. */
  isDecidable: boolean;
}

export interface RedlineOptions extends CompareOptions {
  /** Told the list of `getChanges` once the redline is first drawn, and then whenever that list is another. */
  onChanges?: (changes: EditorChange[]) => void;
  /** Whether the change that is picked, by a click or a step, shows buttons to accept and reject it. Default false. */
  controls?: boolean;
  /** Told when a comparison fails. The editor goes on working, without a redline. Default: `console.error`. */
  onError?: (error: unknown) => void;
}
