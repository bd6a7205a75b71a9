import type { Pair, Triple, Unit, Workload } from './workloads.js';

/**
 * Something to time. It has a loader for each task that it can do, so that a process loads only the
 * library it measures. The loaded function is what is timed: from strings to the library's own result.
 */
export interface Subject {
  name: string;
  /** The function gives the number of characters deleted plus inserted. */
  diff?: () => Promise<(texts: Pair, unit: Unit) => number>;
  /** The only unit that its diff has, if it has just one. */
  unit?: Unit;
  /** The function gives the number of conflicts. */
  merge?: () => Promise<(texts: Triple) => number>;
}

export function canRun(subject: Subject, workload: Workload): boolean {
  if (workload.task === 'merge') return subject.merge !== undefined;
  return subject.diff !== undefined && (subject.unit ?? workload.unit) === workload.unit;
}

export function sum<T>(items: Iterable<T>, measure: (item: T) => number): number {
  let total = 0;
  for (const item of items) total += measure(item);
  return total;
}
