/** Gives `below`, which gives a seeded whole number under a limit. `seed` must be above 0. */
export function seededBelow(seed) {
  let state = seed;
  return (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
}
