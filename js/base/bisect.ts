/** The first index below `count` that has passed a point, or else `count`. Once one has, all later ones must have. */
export function firstPast(count: number, hasPassed: (index: number) => boolean): number {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (hasPassed(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
