import { oneOf, optional, text } from '../base/arguments.js';
import type { Change, Diff, DiffOptions, DiffPart, Equivalence } from '../base/types.js';
import { call } from '../runtime/engine.js';
import { equivalenceChecks } from './equivalence.js';
import { trimmable } from './trim.js';

/** Shorter texts are copied whole in less time than it takes to find their common ends. */
const MIN_TRIMMED_LENGTH = 4096;

const checkOptions = optional<DiffOptions>({
  unit: oneOf('line', 'sentence', 'word', 'char'),
  algorithm: oneOf('patience', 'minimal'),
  ...equivalenceChecks,
});

interface CoreOptions extends Pick<DiffOptions, 'unit' | 'algorithm'> {
  equivalence?: Equivalence;
}

/** The options in the core's shape. Undefined if all are defaults, which spares the core from reading any. */
function coreOptions(options: unknown): CoreOptions | undefined {
  if (options === undefined) return undefined;
  const { unit = 'word', algorithm = 'patience', ...equivalence } = checkOptions('options', options);
  if (Object.values(equivalence).some((value) => value !== false)) return { unit, algorithm, equivalence };
  return unit === 'word' && algorithm === 'patience' ? undefined : { unit, algorithm };
}

/** Diffs two texts that began `shift` units into the caller's. */
export function diffInCore(oldText: string, newText: string, options: CoreOptions | undefined, shift: number): Diff {
  return call([oldText, newText], (engine) => {
    let at = engine.core.diff(options) / Uint32Array.BYTES_PER_ELEMENT;
    const { words } = engine;
    const count = words[at++] as number;
    const approximate = words[at++] === 1;
    const next = () => (words[at++] as number) + shift;
    const changes: Change[] = [];
    while (changes.length < count) changes.push({ oldStart: next(), oldEnd: next(), newStart: next(), newEnd: next() });
    return { changes, approximate };
  });
}

/** Finds what changed between two texts, as offsets into each. */
export function diff(oldText: string, newText: string, options?: DiffOptions): Diff {
  text('oldText', oldText);
  text('newText', newText);
  const settings = coreOptions(options);
  if (settings?.equivalence || Math.min(oldText.length, newText.length) < MIN_TRIMMED_LENGTH) {
    return diffInCore(oldText, newText, settings, 0);
  }
  const { head, tail } = trimmable(oldText, newText);
  const middle = (whole: string) => whole.slice(head, whole.length - tail);
  return diffInCore(middle(oldText), middle(newText), settings, head);
}

/**
 * The result of `diff` as runs of text, like those of the npm package `diff`. A removed run comes before the one
 * added in its place. Kept runs are taken from the new text, which matters only with an equivalence option.
 */
export function diffParts(oldText: string, newText: string, options?: DiffOptions): DiffPart[] {
  const parts: DiffPart[] = [];
  const push = (value: string, added: boolean, removed: boolean) => {
    if (value) parts.push({ value, added, removed });
  };
  let position = 0;
  for (const { oldStart, oldEnd, newStart, newEnd } of diff(oldText, newText, options).changes) {
    push(newText.slice(position, newStart), false, false);
    push(oldText.slice(oldStart, oldEnd), false, true);
    push(newText.slice(newStart, newEnd), true, false);
    position = newEnd;
  }
  push(newText.slice(position), false, false);
  return parts;
}
