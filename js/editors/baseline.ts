import { compare } from '../compare.js';
import type { CompareOptions, Doc } from '../types.js';
import { Redline } from './redline.js';

/** The original of a live redline. It is read by the first comparison, and kept for the rest. */
export class Baseline {
  readonly text: string;

  constructor(
    private original: string | Doc,
    private readonly options: CompareOptions,
  ) {
    this.text = typeof original === 'string' ? original : original.text;
  }

  compare(current: string | Doc): Redline {
    const comparison = compare(this.original, current, this.options);
    this.original = comparison.old;
    return new Redline(comparison);
  }
}
