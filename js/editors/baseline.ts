import type { CompareOptions, Doc } from '../base/types.js';
import { compare } from '../calls/compare.js';
import { Draft } from './draft.js';
import { Redline } from './redline.js';

/** The original of a live redline. */
export class Baseline {
  private original: string | Doc;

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
    return new Redline(comparison);
  }

  draft({ comparison, marks }: Redline): Draft {
    return Draft.of(comparison, marks, this.options);
  }
}
