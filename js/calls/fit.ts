// Lets each PDF of a pair settle its guesses by the other version.

import type { Doc } from '../base/types.js';
import { fitted, type Version } from '../print/fit.js';
import { printOf } from '../print/model.js';
import { diff } from './diff.js';
import { addStructure } from './structure.js';

const diffLines = (one: string, other: string) => diff(one, other, { unit: 'line' }).changes;

/** Undefined unless one of them is a PDF as it was read. */
export function fitPair(docs: readonly [Doc, Doc]): [Doc, Doc] | undefined {
  const pair = docs.map((doc): Version => ({ doc, print: printOf(doc) })) as [Version, Version];
  if (pair.every(({ print }) => !print)) return undefined;
  // Of two PDFs, each may have guessed right where the other did not. One learns, and the other then follows it.
  // A single page cannot show that a footer recurs, so it learns first.
  const order =
    pair[1].print?.pages.length === 1 && pair[0].print?.pages.length !== 1 ? ([1, 0] as const) : ([0, 1] as const);
  for (const side of order) {
    const { doc, print } = pair[side];
    if (print) pair[side] = fitted(doc, print, pair[1 - side] as Version, diffLines);
  }
  return pair.map(({ doc, print }) => (print ? addStructure(doc) : doc)) as [Doc, Doc];
}
