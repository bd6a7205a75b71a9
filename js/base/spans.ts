import type { Span } from './types.js';

export const size = ({ start, end }: Span): number => end - start;

/** Equal ends count, so a span covers itself and a point at either of its ends. */
export const covers = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

/** Spans that only touch do not overlap, and a point overlaps nothing. */
export const overlap = (a: Span, b: Span): boolean => Math.max(a.start, b.start) < Math.min(a.end, b.end);

export const shift = <T extends Span>(item: T, by: number): T => ({
  ...item,
  start: item.start + by,
  end: item.end + by,
});
