import { ALGORITHMS, UNITS } from '../../build/enums.js';
import { oneOf, optional, text } from '../base/arguments.js';
import type { Change, Diff, DiffOptions, DiffPart } from '../base/types.js';
import { call } from '../runtime/runtime.js';
import { equivalenceChecks, forgives } from './equivalence.js';
import { trimmable } from './trim.js';

/** Shorter texts are copied whole in less time than it takes to find their common ends. */
const MIN_TRIMMED_LENGTH = 4096;

const checkOptions = optional<DiffOptions>({
  unit: oneOf(...UNITS),
  algorithm: oneOf(...ALGORITHMS),
  ...equivalenceChecks,
});

/** Diffs two texts that began `shift` units into the caller's. */
export function diffInCore(oldText: string, newText: string, options: DiffOptions, shift: number): Diff {
  return call('diff', [oldText, newText], (engine) => {
    const address = engine.core.diff(
      UNITS.indexOf(options.unit ?? 'word'),
      ALGORITHMS.indexOf(options.algorithm ?? 'patience'),
      options.ignoreCase ?? false,
      options.ignoreWhitespace ?? false,
      options.ignoreLineEndings ?? false,
      options.ignoreTypography ?? false,
      options.numericTolerance,
    );
    let at = address / Uint32Array.BYTES_PER_ELEMENT;
    const { words } = engine;
    const count = words[at++] as number;
    const approximate = words[at++] === 1;
    const changes = new Array<Change>(count);
    for (let index = 0; index < count; index++) {
      changes[index] = {
        oldStart: (words[at++] as number) + shift,
        oldEnd: (words[at++] as number) + shift,
        newStart: (words[at++] as number) + shift,
        newEnd: (words[at++] as number) + shift,
      };
    }
    return { changes, approximate };
  });
}

/** Finds what changed between two texts, as offsets into each. */
export function diff(oldText: string, newText: string, options?: DiffOptions): Diff {
  text('oldText', oldText);
  text('newText', newText);
  const settings = options === undefined ? {} : checkOptions('options', options);
  if (forgives(settings) || Math.min(oldText.length, newText.length) < MIN_TRIMMED_LENGTH) {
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
