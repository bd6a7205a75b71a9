// What to mark on one version's pages, as stretches of its text.

import type { Revision, Span } from '../../base/types.js';
import type { Side } from '../../redline/model.js';
import type { Attributes } from '../../redline/tree.js';
import type { Model, Stop } from '../model.js';

export interface Highlight extends Span {
  attributes: Attributes;
}

/** A caret has the colour of the words that the other version has there. */
const CHANGED = { old: 'cut', new: 'added' };
const MISSING = { old: 'added caret', new: 'cut caret' };
const MOVED = { old: 'went', new: 'came' };

/** A revision takes in the white space beside its words. */
function trimmed(text: string, { start, end }: Span): Span {
  const words = text.slice(start, end).trimStart();
  return words
    ? { start: end - words.length, end: end - words.length + words.trimEnd().length }
    : { start, end: start };
}

function spansOf({ redline, comparison }: Model, revision: Revision, side: Side): Span[] {
  const row = revision.kind === 'restyling' && redline.rows[redline.rowAt('new', revision.new.start)];
  const places = row ? redline.restylings(redline.match(row)).map((place) => place[side]) : [];
  const worded = places.filter(({ start, end }) => start < end);
  return (worded.length > 0 ? worded : [revision[side]]).map((span) => trimmed(comparison[side].text, span));
}

function lookOf({ kind }: Revision, side: Side, isEmpty: boolean): string {
  if (kind === 'move') return MOVED[side];
  if (kind === 'edit' || kind === 'insertion' || kind === 'deletion') return (isEmpty ? MISSING : CHANGED)[side];
  return `${kind === 'renumbering' ? 'recounted' : 'reset'}${isEmpty ? ' caret' : ''}`;
}

/** Moves come first, so that the edits within them lie on top. */
export function highlightsOf(model: Model, side: Side): Highlight[] {
  const isMove = ([, { kind }]: [number, Revision]) => Number(kind === 'move');
  const revisions = [...model.revisions.entries()].filter(([, { kind }]) => kind !== 'spacing');
  const changes = revisions
    .sort((a, b) => isMove(b) - isMove(a))
    .flatMap(([index, revision]) =>
      spansOf(model, revision, side).map((span) => ({
        ...span,
        attributes: { class: lookOf(revision, side, span.start === span.end), 'data-revision': String(index) },
      })),
    );
  const references = (side === 'new' ? model.comparison.references : [])
    .filter(({ status }) => status !== 'followed')
    .map(({ start, end }) => ({ start, end, attributes: { class: 'flagged', 'data-reference': String(start) } }));
  return [...references, ...changes];
}

/** Where a change starts in one version. A reference has a place only in the new one. */
export function spanOfStop(model: Model, { entry }: Stop, side: Side): Span | undefined {
  const revision = model.revisions[entry.revisions[0] ?? -1];
  if (revision) return spansOf(model, revision, side)[0];
  return side === entry.side ? { start: entry.offset, end: entry.offset + 1 } : undefined;
}
