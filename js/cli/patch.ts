// A unified diff of two files, in the bytes that `patch` will look for wherever that can be done.

import { createPatch } from '../index.js';
import { encodingsOf, MARKED_UTF_8, UTF_8, WINDOWS_1252 } from './encoding.js';
import type { Input } from './input.js';

export interface Patch {
  text: string;
  bytes: Uint8Array;
  warnings: string[];
}

export function patchOf(before: Input, after: Input, context: number | undefined): Patch {
  const inputs = [before, after];
  const encodings = inputs.map(encodingsOf);
  const between = (textOf: (input: Input) => string) =>
    createPatch(textOf(before), textOf(after), { context, oldName: before.name, newName: after.name });
  const warnings = inputs.flatMap(({ name, warnings }) => warnings.map((warning) => `${name}: ${warning}`));

  if (encodings.every((its) => its.includes(UTF_8) || its.includes(MARKED_UTF_8))) {
    const text = between(({ bytes }) => bytes.toString());
    return { text, bytes: UTF_8.encode(text), warnings };
  }
  const text = between((input) => input.text);
  const bytes = encodings.every((its) => its.includes(WINDOWS_1252)) ? WINDOWS_1252.encode(text) : undefined;
  if (!bytes) warnings.push('The patch covers only the text of these files, as UTF-8, and may not apply to the files.');
  return { text, bytes: bytes ?? UTF_8.encode(text), warnings };
}
