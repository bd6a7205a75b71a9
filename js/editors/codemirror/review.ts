// The exact redline of an editor's state. It needs no view.

import { type EditorState, StateField, type Text } from '@codemirror/state';
import { Baseline } from '../baseline.js';
import type { LiveRedline } from '../redline.js';
import type { EditorChange } from '../types.js';
import { originalField, settings } from './original.js';

/** One text and its original. They are compared when that is first asked for, and only once. */
export class Review {
  private made: LiveRedline | null | undefined;

  constructor(
    readonly baseline: Baseline,
    private readonly doc: Text,
    readonly onError: (error: unknown) => void,
    /** The list that the application last got. The states of one editor share this. */
    readonly given: { changes?: EditorChange[] | undefined },
  ) {}

  /** Null if the comparison failed. */
  get redline(): LiveRedline | null {
    if (this.made !== undefined) return this.made;
    try {
      this.made = this.baseline.compare(this.doc.toString());
    } catch (error) {
      this.made = null;
      this.onError(error);
    }
    return this.made;
  }
}

function begin(state: EditorState, given = {}): Review {
  const { options = {}, onError = console.error } = state.facet(settings) ?? {};
  // The editor counts a line end as one unit, whatever it was, so the original is read as the editor would read it.
  const original = state.toText(state.field(originalField)).toString();
  return new Review(new Baseline(original, options), state.doc, onError, given);
}

export const reviewField = StateField.define<Review>({
  create: begin,
  update(review, { startState, state, docChanged, newDoc }) {
    const isRebased =
      startState.field(originalField, false) !== state.field(originalField) ||
      startState.facet(settings) !== state.facet(settings);
    if (isRebased) return begin(state, review.given);
    return docChanged ? new Review(review.baseline, newDoc, review.onError, review.given) : review;
  },
});

/** The changes in this very state, as the viewer lists them. Empty if it has no redline. */
export function getChanges(state: EditorState): EditorChange[] {
  const review = state.field(reviewField, false);
  if (!review) return [];
  review.given.changes = review.redline?.changes ?? [];
  return [...review.given.changes];
}
