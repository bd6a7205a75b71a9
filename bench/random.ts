/** A source of numbers in [0, 1). */
export type Random = () => number;

/** A counter passed through an integer mixer: the same seed gives the same numbers on any machine. */
export function seeded(seed: number): Random {
  let counter = Math.imul(seed, 0x2c1b3c6d);
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let x = Math.imul(counter ^ (counter >>> 16), 0x85ebca6b);
    x = Math.imul(x ^ (x >>> 13), 0xc2b2ae35);
    return ((x ^ (x >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** A whole number from `low` to `high`, both included. */
export function between(random: Random, low: number, high: number): number {
  return low + Math.floor(random() * (high - low + 1));
}

export function pick<T>(random: Random, items: readonly T[]): T {
  return at(items, between(random, 0, items.length - 1));
}

/** Draws from `items`, the nth with probability proportional to 1/n. */
export function zipf<T>(random: Random, items: readonly T[]): () => T {
  let total = 0;
  const cumulative = items.map((_, i) => (total += 1 / (i + 1)));
  return () => {
    const target = random() * total;
    let low = 0;
    let high = items.length - 1;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (at(cumulative, middle) < target) low = middle + 1;
      else high = middle;
    }
    return at(items, low);
  };
}

export function shuffle<T>(random: Random, items: readonly T[]): T[] {
  const result = [...items];
  for (let i = result.length - 1; i > 0; i--) {
    const j = between(random, 0, i);
    [result[i], result[j]] = [at(result, j), at(result, i)];
  }
  return result;
}

function at<T>(items: readonly T[], index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`no item ${index} among ${items.length}`);
  return item;
}
