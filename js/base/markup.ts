import type { Comparison, Doc, Span } from './types.js';

type Markup = Required<Pick<Doc, 'trackedChanges' | 'comments'>>;

/** A caller may alter the text and know nothing of these lists. If any span has gone stale, none can be trusted. */
export function markupOf({ text, trackedChanges = [], comments = [] }: Doc): Markup {
  const isPlace = (at: number) => at <= text.length && (text.codePointAt(at - 1) ?? 0) <= 0xffff;
  const fits = ({ start, end }: Span) => isPlace(start) && isPlace(end);
  const isCurrent =
    comments.every(fits) &&
    trackedChanges.every((own) => fits(own) && (own.start === own.end || text.slice(own.start, own.end) === own.text));
  return isCurrent ? { trackedChanges, comments } : { trackedChanges: [], comments: [] };
}

/** A Word file's comments may be private, so a report leaves them out unless it is asked for them. */
export const withoutComments = (comparison: Comparison): Comparison => ({
  ...comparison,
  new: { ...comparison.new, comments: [] },
});
