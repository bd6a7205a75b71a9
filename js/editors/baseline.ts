import type { CompareOptions, Doc } from '../base/types.js';
import { compare } from '../calls/compare.js';
import { Draft } from './draft.js';
import { LiveRedline } from './redline.js';

/** The original of a live redline. */
export class Baseline {
  private original: string | Doc;

  constructor(
    readonly text: string,
    private readonly options: CompareOptions,
  ) {
    this.original = text;
  }

  compare(current: string): LiveRedline {
    const comparison = compare(this.original, current, this.options);
    // Where the format is guessed, each text is read in the light of the other, so no reading can be kept.
    if ((this.options.format ?? 'auto') !== 'auto') this.original = comparison.old;
    return new LiveRedline(comparison);
  }

  draft({ comparison, marks }: LiveRedline): Draft {
    return Draft.of(comparison, marks, this.options);
  }
}
