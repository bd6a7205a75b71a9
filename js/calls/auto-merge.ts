import { text } from '../base/arguments.js';
import { merge } from './merge.js';

type Input = string | null | undefined;

/** A merge that never stops for a conflict. Null if any input is null or undefined. */
export function autoMerge(source: Input, target: Input, base: Input): string | null {
  if ([source, target, base].some((input) => input === null || input === undefined)) return null;
  const texts = { ours: text('source', source), theirs: text('target', target), base: text('base', base) };
  return merge(texts, { onConflict: 'auto' }).text;
}
