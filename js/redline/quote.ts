import { shortened } from '../frontends/shortened.js';

/** Enough of a passage to know it by. */
export const MAX_QUOTED = 60;
/** Enough of a name, such as a column's, to tell it from its neighbours. */
export const MAX_NAME = 24;

/** The start of a text on one line. */
export function quote(text: string, most = MAX_QUOTED): string {
  const start = text.trimStart().slice(0, 4 * most);
  return shortened(start.replace(/\s+/g, ' ').trim(), most);
}
