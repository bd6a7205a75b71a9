import { NOTE_KINDS, OBJECT } from '../base/objects.js';
import type { Doc } from '../base/types.js';

/** A document's text with a word in place of each U+FFFC, which no font shows as anything useful. */
export function plainText({ text, marks }: Doc): string {
  const names = new Map<number, string>();
  for (const { start, type, value = '' } of marks) {
    if (type === 'picture' || type === 'object') names.set(start, NOTE_KINDS.includes(value) ? value : type);
  }
  return text.replaceAll(OBJECT, (character, at: number) => (names.has(at) ? `[${names.get(at)}]` : character));
}
