// Finds how much of two texts' common ends need not be copied into wasm at all.

/** The core reads whole lines up to this far around the first and last difference, and nothing beyond them. */
const MARGIN = 256;
/** Copying this many more units takes less time than halving once more. */
const CHEAPER_TO_COPY = 512;

/**
 * How many units two texts share at each end, less about `slack` at most. No unit is counted twice.
 * Engines compare equal-length strings with memcmp, so halving beats any loop over units by far.
 */
export function commonEnds(a: string, b: string, slack = 0): { prefix: number; suffix: number } {
  const shorter = Math.min(a.length, b.length);
  let prefix = 0;
  let most = shorter;
  while (most - prefix > slack) {
    const middle = (prefix + most + 1) >>> 1;
    if (a.slice(prefix, middle) === b.slice(prefix, middle)) prefix = middle;
    else most = middle - 1;
  }
  let suffix = 0;
  most = shorter - most;
  while (most - suffix > slack) {
    const middle = (suffix + most + 1) >>> 1;
    if (a.slice(-middle, a.length - suffix) === b.slice(-middle, b.length - suffix)) suffix = middle;
    else most = middle - 1;
  }
  return { prefix, suffix };
}

/** The units that can be cut from the head and from the tail of both texts without changing their exact diff. */
export function trimmable(a: string, b: string): { head: number; tail: number } {
  const { prefix, suffix } = commonEnds(a, b, CHEAPER_TO_COPY);
  const lastBreak = a.indexOf('\n', a.length - suffix + MARGIN);
  return {
    head: prefix > MARGIN ? a.lastIndexOf('\n', prefix - MARGIN - 1) + 1 : 0,
    tail: lastBreak < 0 ? 0 : a.length - (lastBreak + 1),
  };
}
