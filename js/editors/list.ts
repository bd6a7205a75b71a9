// The viewer's list of changes, placed in the current text.

import type { Comparison, Revision, Span } from '../base/types.js';
import { listChanges } from '../redline/changes.js';
import { Redline } from '../redline/redline.js';
import { ownChangeSet } from './marks.js';
import type { EditorChange, LiveChange, LiveMark } from './types.js';

/** A line of the list, with what decides it and what shows it. */
export interface Listed {
  change: EditorChange;
  /** Indexes into `revisions(comparison)`. */
  revisions: number[];
  /** In order. A reference has none. */
  marks: LiveMark[];
}

export function list(comparison: Comparison, changes: readonly LiveChange[]): Listed[] {
  const marksOf = new Map(changes.map(({ index, marks }) => [index, marks]));
  const references = new Map<number, Span>(comparison.references.map((each) => [each.start, each]));
  return listChanges(new Redline(comparison, ownChangeSet)).map((entry) => {
    const { kind, about, isWeighty, place, summary, oldText, newText, revisions, cause, offset } = entry;
    const marks = revisions.flatMap((index) => marksOf.get(index) ?? []).sort((a, b) => a.start - b.start);
    const shown: Span[] = marks.filter((mark) => mark.kind !== 'moved-from');
    if (kind === 'reference') shown.push(references.get(offset) as Span);
    else if (shown.length === 0)
      shown.push((ownChangeSet(comparison).revisions[revisions[0] as number] as Revision).new);
    const [from, to] = [(shown[0] as Span).start, shown.reduce((last, { end }) => Math.max(last, end), 0)];
    const isDecidable = kind !== 'reference' && cause === undefined;
    const change = { kind, about, isWeighty, place, summary, oldText, newText, from, to, isDecidable };
    return { change, revisions, marks };
  });
}
