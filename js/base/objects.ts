import type { Mark } from './types.js';

/** Stands in a text for a picture, another object or a reference to a note. A mark on it says which. */
export const OBJECT = '\ufffc';

/** In the order in which a document lists its notes. */
export const NOTE_KINDS = ['footnote', 'endnote'];

export function isNoteReference({ type, value = '' }: Mark): boolean {
  return type === 'object' && NOTE_KINDS.includes(value);
}
