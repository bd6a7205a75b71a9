// What a line's own words say about where blocks begin and end, for a reader that lays out the lines itself.

import { call } from '../runtime/runtime.js';

/** src/document/wording.rs describes the members. */
interface LineReading {
  endsSentence: boolean;
  endsItem: boolean;
  isLabel: boolean;
  labelForm: number | null;
  couldOpenSentence: boolean;
}

export function wording(line: string): LineReading {
  return call('core', [line], ({ core }) => core.wording());
}
