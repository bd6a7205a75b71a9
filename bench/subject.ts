import type { Pair, Triple, Unit } from './workloads.js';

/**
 * Something to time. It has a loader for each task that it can do, so that a process loads only the
 * library it measures. The loaded function is what is timed: from strings to the library's own result.
 */
export interface Subject {
  name: string;
  /** The function gives the number of characters deleted plus inserted. */
  diff?: () => Promise<(texts: Pair, unit: Unit) => number>;
  /** The function gives the number of conflicts. */
  merge?: () => Promise<(texts: Triple) => number>;
}

export function sum<T>(items: Iterable<T>, measure: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += measure(item);
  return total;
}
