// The viewer's list of changes, placed in the current text.

import type { Side } from '../base/change-set.js';
import type { Comparison, Revision, Span } from '../base/types.js';
import { listChanges } from '../redline/changes.js';
import { Redline } from '../redline/redline.js';
import { textOf, write } from '../revisions/write.js';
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

/** The current text with these revisions undone. */
export const without = (comparison: Comparison, rejected: number[]) =>
  textOf(comparison, write(comparison, ownChangeSet(comparison), rejected, true));

/** `written` revisions change some text. `unsure` ones have a piece, such as a cell's "|", that other decisions may leave out. */
function writers(comparison: Comparison): Record<'written' | 'unsure', Set<number>> {
  const differs = (of: (side: Side, text: string) => string) =>
    of('old', comparison.old.text) !== of('new', comparison.new.text);
  const [written, unsure] = [new Set<number>(), new Set<number>()];
  for (const passage of ownChangeSet(comparison).passages) {
    const indent = (side: Side, text: string) => {
      const [{ blocks }, { start }] = [comparison[side], passage[side]];
      return text.slice(blocks[start - 1]?.end, blocks[start]?.start).replace(/^.*[\r\n\ufeff]/s, '');
    };
    if (passage.indent !== undefined && differs(indent)) written.add(passage.indent);
    for (const piece of passage.pieces) {
      const own = (side: Side, text: string) => text.slice(piece[`${side}Start`], piece[`${side}End`]);
      if (piece.revision === null || !differs(own)) continue;
      written.add(piece.revision);
      if (piece.when !== undefined && !piece.role && !piece.moved) unsure.add(piece.revision);
    }
  }
  return { written, unsure };
}

export function list(comparison: Comparison, changes: readonly LiveChange[]): Listed[] {
  const marksOf = new Map(changes.map(({ index, marks }) => [index, marks]));
  const references = new Map<number, Span>(comparison.references.map((each) => [each.start, each]));
  const listed = listChanges(new Redline(comparison, ownChangeSet)).map((entry) => {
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
  // Formatting may lie in another change's text, and a number may follow from several changes together.
  const { written, unsure } = writers(comparison);
  const follows = ({ change: { kind, oldText, newText }, revisions, marks }: Listed) => {
    // A block with nothing to see is spacing to a reviewer. Alone at the start, a U+FEFF would not even come back as one.
    if ((kind === 'insertion' || kind === 'deletion') && !oldText && !newText) return true;
    const isAmong = (some: Set<number>) => revisions.some((index) => some.has(index));
    if (marks.length === 0 || ((kind === 'edit' || kind === 'restyling') && !isAmong(written))) return true;
    // Writing the text out for every entry would take too long.
    const isInDoubt = kind === 'renumbering' || (kind === 'edit' && isAmong(unsure));
    return isInDoubt && without(comparison, revisions) === comparison.new.text;
  };
  const decidable = listed.filter(({ change }) => change.isDecidable);
  const followers = decidable.filter(follows);
  // With nothing else to decide one stays, and takes all along, so that a review can end.
  if (followers.length === decidable.length) followers.shift();
  for (const { change } of followers) change.isDecidable = false;
  return listed;
}
