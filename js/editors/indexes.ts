// An application names a change by its index in the list that it was last given, and the text may have been edited
// since. If it saw [A, B] and typing has made that [X, A, B], index 1 must be refused: it would decide A and not B.

import type { EditorChange } from './types.js';

type List = readonly EditorChange[];

/** Not its place, which every edit above it shifts. */
const IDENTITY = ['kind', 'summary', 'oldText', 'newText'] as const;

/** Whether an index names the same change in both lists, or none in either. */
export function indexHolds(given: List, now: List, index: number): boolean {
  return IDENTITY.every((name) => given[index]?.[name] === now[index]?.[name]);
}

export function everyIndexHolds(given: List, now: List): boolean {
  return given.length === now.length && given.every((_, index) => indexHolds(given, now, index));
}
