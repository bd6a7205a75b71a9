// Finds how much of two texts' common ends need not be copied into wasm at all.

/** The core reads whole lines up to this far around the first and last difference, and nothing beyond them. */
const MARGIN = 256;
/** Below this many units, a loop is quicker than slicing. */
const SHORT_RUN = 16;

// Engines compare equal-length strings with memcmp, so halving beats any loop over units by far.

function commonPrefix(a: string, b: string): number {
  let low = 0;
  let high = Math.min(a.length, b.length);
  while (high - low > SHORT_RUN) {
    const middle = (low + high) >>> 1;
    if (a.slice(low, middle) === b.slice(low, middle)) low = middle;
    else high = middle;
  }
  while (low < high && a.charCodeAt(low) === b.charCodeAt(low)) low++;
  return low;
}

function commonSuffix(a: string, b: string, limit: number): number {
  let low = 0;
  let high = limit;
  while (high - low > SHORT_RUN) {
    const middle = (low + high) >>> 1;
    if (a.slice(a.length - middle, a.length - low) === b.slice(b.length - middle, b.length - low)) low = middle;
    else high = middle;
  }
  while (low < high && a.charCodeAt(a.length - 1 - low) === b.charCodeAt(b.length - 1 - low)) low++;
  return low;
}

/** How many units two texts share at each end. No unit is counted twice. */
export function commonEnds(a: string, b: string): { prefix: number; suffix: number } {
  const prefix = commonPrefix(a, b);
  return { prefix, suffix: commonSuffix(a, b, Math.min(a.length, b.length) - prefix) };
}

/** The units that can be cut from the head and from the tail of both texts without changing their exact diff. */
export function trimmable(a: string, b: string): { head: number; tail: number } {
  const { prefix, suffix } = commonEnds(a, b);
  const lastBreak = a.indexOf('\n', a.length - suffix + MARGIN);
  return {
    head: prefix > MARGIN ? a.lastIndexOf('\n', prefix - MARGIN - 1) + 1 : 0,
    tail: lastBreak < 0 ? 0 : a.length - (lastBreak + 1),
  };
}
