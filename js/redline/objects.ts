// What a document holds but its text does not spell out: pictures, other objects, references to notes, targets of links.

import { isNoteReference, OBJECT } from '../base/objects.js';
import type { Span } from '../base/types.js';
import type { Side } from './model.js';
import { markEdit, typedRestyling, WEIGHT } from './restylings.js';
import { spaceEdit } from './space.js';
import type { Version, Versions } from './version.js';

export type ObjectKind = 'picture' | 'object';

export function objectAt(version: Version, offset: number): ObjectKind | 'note' | null {
  if (version.doc.text[offset] !== OBJECT) return null;
  if (version.markAt(offset, 'picture')) return 'picture';
  const mark = version.markAt(offset, 'object');
  return mark ? (isNoteReference(mark) ? 'note' : 'object') : null;
}

/** Nothing is ever fetched, and an SVG could hold more than a picture. */
const INLINE_PICTURE = /^data:image\/(?:png|jpeg|gif|webp|bmp);base64,/;

export function pictureAt(version: Version, offset: number): string | undefined {
  const url = version.doc.pictures?.[version.markAt(offset, 'picture')?.value ?? ''];
  return typeof url === 'string' && INLINE_PICTURE.test(url) ? url : undefined;
}

/** A stretch of the text, with "[picture]", "[object]" or "[note 2]" where it has one. */
export function spelledOut(version: Version, { start, end }: Span): string {
  const text = version.doc.text.slice(start, end);
  if (!text.includes(OBJECT)) return text;
  return text.replaceAll(OBJECT, (character, at: number) => {
    const kind = objectAt(version, start + at);
    if (kind === 'note') return `[note ${version.noteNumber(start + at)}]`;
    return kind ? `[${kind}]` : character;
  });
}

/** The same as a reader sees it. Only Markdown has syntax, and it has no objects. */
export function wordsOf(version: Version, span: Span): string {
  return version.doc.format === 'markdown' ? version.words(span) : spelledOut(version, span);
}

/** The kind of the first object in a stretch that holds objects and no words. */
export function objectsAlone(version: Version, { start, end }: Span): ObjectKind | null {
  const text = version.doc.text.slice(start, end);
  const kind = /^\s*\ufffc[\s\ufffc]*$/.test(text) ? objectAt(version, start + text.indexOf(OBJECT)) : null;
  return kind === 'note' ? null : kind;
}

/** Explains an edit whose two sides would otherwise look the same, or nearly so. */
export function unseenEdit(
  versions: Versions,
  spans: Record<Side, Span>,
): { about: ObjectKind | 'link' | 'space' | 'meaning' | 'formatting'; text: string } | null {
  const space = spaceEdit(versions, spans);
  if (space) return { about: 'space', text: space };
  const typed = typedRestyling(versions, spans);
  if (typed) return { about: 'meaning', text: typed };
  const kind = objectsAlone(versions.new, spans.new);
  if (kind && objectsAlone(versions.old, spans.old)) return { about: kind, text: `${kind} changed` };
  if (spelledOut(versions.old, spans.old) !== spelledOut(versions.new, spans.new)) return null;
  const target = (side: Side) => versions[side].markAt(spans[side].start, 'link')?.value;
  const [before, after] = [target('old'), target('new')];
  if (before && after && before !== after) return { about: 'link', text: `link changed: ${before} → ${after}` };
  const marks = markEdit(versions, spans);
  return marks && { about: marks.weight === WEIGHT.meaning ? 'meaning' : 'formatting', text: marks.text };
}
