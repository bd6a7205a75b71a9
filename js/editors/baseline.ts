import type { CompareOptions, Doc } from '../base/types.js';
import { compare } from '../calls/compare.js';
import { commonEnds } from '../calls/trim.js';
import { preview } from './preview.js';
import { Redline } from './redline.js';
import type { LiveMark } from './types.js';

/** A longer edit than this is a cut or a paste, and so may be half of a move. An emoji can take this many units. */
const KEYSTROKE_UNITS = 12;

/** The original of a live redline. */
export class Baseline {
  private original: string | Doc;
  private last: Redline | undefined;
  /** The text that was last compared or previewed. */
  private seen = '';

  constructor(
    readonly text: string,
    private readonly options: CompareOptions,
  ) {
    this.original = text;
  }

  compare(current: string): Redline {
    const comparison = compare(this.original, current, this.options);
    // Where the format is guessed, each text is read in the light of the other, so no reading can be kept.
    if ((this.options.format ?? 'auto') !== 'auto') this.original = comparison.old;
    this.seen = comparison.new.text;
    this.last = new Redline(comparison);
    return this.last;
  }

  /** Marks to draw after a keystroke, at the cost of one block. Null if it takes a full comparison. */
  preview(current: string): LiveMark[] | null {
    const { prefix, suffix } = commonEnds(this.seen, current);
    if (!this.last || Math.max(this.seen.length, current.length) - prefix - suffix > KEYSTROKE_UNITS) return null;
    this.seen = current;
    return preview(this.last, current, this.options);
  }
}
