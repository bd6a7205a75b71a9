// The calls that the benchmarks of growth and of memory make.
import { applyPatch, checkBase, compare, createPatch, type DiffOptions, diff, merge } from 'anchorline';
import type { Versions } from './shapes.js';

/** Does what is not to be measured, and returns the call. That says whether its result is approximate. */
export type Call = (versions: Versions) => () => boolean;

const diffWith =
  (options: DiffOptions): Call =>
  ({ base, ours }) =>
  () =>
    diff(base, ours, options).approximate;

export const CALLS = {
  line: diffWith({ unit: 'line' }),
  sentence: diffWith({ unit: 'sentence' }),
  word: diffWith({ unit: 'word' }),
  char: diffWith({ unit: 'char' }),
  ignoring: diffWith({ ignoreCase: true, ignoreWhitespace: true, ignoreTypography: true }),
  compare: (versions) => () => compare(versions.base, versions.ours).approximate,
  merge: (versions) => () => merge(versions).approximate,
  checkBase:
    ({ base, ours, theirs }) =>
    () =>
      checkBase({ shipped: base, working: ours, correction: theirs }).approximate,
  applyPatch: ({ base, ours }) => {
    const patch = createPatch(base, ours);
    return () => {
      if (applyPatch(base, patch).length !== ours.length) throw new Error('the patch gave another text');
      return false;
    };
  },
} satisfies Record<string, Call>;

/** The entries that the command line names, or all of them if it names none. */
export function chosen<T>(entries: Record<string, T>, names: readonly string[]): [string, T][] {
  const named = Object.entries(entries).filter(([name]) => names.includes(name));
  return named.length > 0 ? named : Object.entries(entries);
}

export function checkNames(names: readonly string[], known: readonly string[]): void {
  const unknown = names.find((name) => !known.includes(name));
  if (unknown === undefined) return;
  console.error(`There is no input or call "${unknown}". Choose from: ${known.join(', ')}`);
  process.exit(1);
}
