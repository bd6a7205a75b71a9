import { firstPast } from '../base/bisect.js';
import type { Span } from '../base/types.js';

/** Looks up the spans that overlap or touch another. They must be in the order of their starts. */
export function spanIndex<T extends Span>(spans: readonly T[]): (span: Span) => T[] {
  let furthest = 0;
  const reaches = spans.map(({ end }) => {
    furthest = Math.max(furthest, end);
    return furthest;
  });
  return ({ start, end }) =>
    spans
      .slice(
        firstPast(spans.length, (index) => (reaches[index] as number) >= start),
        firstPast(spans.length, (index) => (spans[index] as T).start > end),
      )
      .filter((span) => span.end >= start);
}
