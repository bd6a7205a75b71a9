// Lets each PDF of a pair settle its guesses by the other version.

import type { Doc } from '../base/types.js';
import { fitted, type Version } from '../print/fit.js';
import { printOf } from '../print/model.js';
import { diff } from './diff.js';
import { addStructure } from './structure.js';

const diffLines = (one: string, other: string) => diff(one, other, { unit: 'line' }).changes;

/** Undefined unless one of them is a PDF as it was read. */
export function fitPair(docs: readonly [Doc, Doc]): [Doc, Doc] | undefined {
  let [old, now] = docs.map((doc): Version => ({ doc, print: printOf(doc) })) as [Version, Version];
  if (!old.print && !now.print) return undefined;
  // Of two PDFs, each may have guessed right where the other did not. The first learns, and the second then follows it.
  if (old.print) old = fitted(old.doc, old.print, now, diffLines);
  if (now.print) now = fitted(now.doc, now.print, old, diffLines);
  return [old, now].map(({ doc, print }) => (print ? addStructure(doc) : doc)) as [Doc, Doc];
}
