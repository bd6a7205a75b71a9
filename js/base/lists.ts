// Small operations on lists, which may be too long to spread into Math.max.

export const first = <T>(items: readonly T[]): T => items[0] as T;
export const last = <T>(items: readonly T[]): T => items.at(-1) as T;

/** For what runs on every block: V8's own `flatMap` takes several times as long. */
export function flatMap<T, U>(items: readonly T[], expand: (item: T) => readonly U[]): U[] {
  const all: U[] = [];
  for (const item of items) for (const part of expand(item)) all.push(part);
  return all;
}

export function most<T>(items: readonly T[], measure: (item: T) => number): number {
  return items.reduce((best, item) => Math.max(best, measure(item)), -Infinity);
}

export function least<T>(items: readonly T[], measure: (item: T) => number): number {
  return -most(items, (item) => -measure(item));
}

export function sum<T>(items: readonly T[], measure: (item: T) => number): number {
  return items.reduce((total, item) => total + measure(item), 0);
}

export function share<T>(items: readonly T[], test: (item: T, index: number) => boolean): number {
  return items.filter(test).length / Math.max(1, items.length);
}

export function groupBy<T, K>(items: readonly T[], key: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) {
    const name = key(item);
    if (!groups.get(name)?.push(item)) groups.set(name, [item]);
  }
  return groups;
}

/** Cuts a list wherever an item does not belong with the run before it. */
export function runs<T>(items: readonly T[], belongs: (run: T[], item: T) => boolean): T[][] {
  const all: T[][] = [];
  for (const item of items) {
    const run = all.at(-1);
    if (run && belongs(run, item)) run.push(item);
    else all.push([item]);
  }
  return all;
}

/** The value with the most weight behind it, or the first such. */
export function commonest<T, K>(items: readonly T[], value: (item: T) => K, weight: (item: T) => number = () => 1) {
  const totals = [...groupBy(items, value)].map(([key, group]) => ({ key, total: sum(group, weight) }));
  return totals.sort((a, b) => b.total - a.total)[0]?.key;
}
