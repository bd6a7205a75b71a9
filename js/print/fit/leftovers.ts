// What a page shows that the model has no words for, though it is no edit.

import { first, groupBy, least, runs } from '../../base/lists.js';
import type { Span } from '../../base/types.js';
import { spelt } from './keys.js';
import { DROPPED, type Matching, OPEN } from './matching.js';
import type { Segment } from './printed.js';

/** In points. A repeated head stands where the first does. */
const ALIGNED = 3;
/** A chart's labels and titles have no more letters than this. */
const MAX_LABEL = 60;

/** Word may print its tracked deletions, struck through. Drops those, and gives them. */
export function dropDeletions({ printed, model, home }: Matching): Span[] {
  const gone = (model.doc.trackedChanges ?? []).filter(({ kind }) => kind === 'deletion' || kind === 'move-from');
  if (gone.length === 0) return [];
  const deleted = spelt(gone.map(({ text }) => text).join(''));
  const struck = model.doc.marks
    .filter(({ type }) => type === 'strike')
    .map(({ start, end }) => spelt(model.doc.text.slice(start, end)))
    .join('');
  const stretches = runs(
    Array.from(home.keys()).filter((at) => printed.has(at, 'strike')),
    (run, at) => printed.run(first(run)) === printed.run(at),
  );
  return stretches
    .map((letters) => ({ start: first(letters), end: first(letters) + letters.length }))
    .filter((span) => {
      const keys = printed.keysIn(span);
      // A deleted paragraph's label and a deleted note's call are struck too.
      const isDeleted =
        deleted.includes(keys) || printed.isInFrame(span.start) || printed.has(span.start, 'superscript');
      if (!isDeleted || struck.includes(keys)) return false;
      home.fill(DROPPED, span.start, span.end);
      return true;
    });
}

/** The first lines of a page that say again, in the same columns, what an earlier page has side by side. */
export function repeatedHeads(matching: Matching, segments: Segment[]): Segment[] {
  const { printed, model } = matching;
  const placed = groupBy(
    segments.filter((segment) => matching.extent(segment)),
    (segment) => printed.keysIn(segment),
  );
  return [
    ...groupBy(
      segments.filter(({ stream }) => stream !== 'running'),
      ({ sheet }) => sheet.page,
    ).values(),
  ].flatMap((page) => {
    const met = page.filter((segment) => matching.extent(segment) && !segment.sheet.isAside);
    const top = least(met, ({ y }) => y);
    const above = page.filter((segment) => !matching.extent(segment) && (segment.y < top || segment.sheet.isAside));
    const originals = above.map((own) =>
      placed
        .get(printed.keysIn(own))
        ?.find(
          ({ left, sheet }) =>
            sheet.page < own.sheet.page &&
            (Math.abs(left - own.left) < ALIGNED || (own.sheet.page - sheet.page) % 2 === 1),
        ),
    );
    const isInTable = (segment: Segment | undefined) =>
      segment && model.isInTable(Math.min((matching.extent(segment) as Span).start, model.length - 1));
    const heads = above.filter((_, at) => isInTable(originals[at]));
    return met.length > 0 && isInTable(met.find(({ y }) => y === top)) ? heads : [];
  });
}

/** Short lines where the model has a chart or a picture, and no words. `segments` are in reading order. */
export function figureLabels(matching: Matching, segments: Segment[]): Segment[] {
  const { model } = matching;
  const stretches = runs(segments, (run, next) => !matching.extent(first(run)) === !matching.extent(next));
  const margins = groupBy(
    segments.filter((segment) => matching.extent(segment)),
    ({ sheet }) => sheet.page,
  );
  const hasObject = (segment: Segment) => {
    const { start, end } = matching.extent(segment) as Span;
    return model.followsObject(start) || model.followsObject(end);
  };
  const pages = new Set([...margins].filter(([, own]) => own.some(hasObject)).map(([page]) => page));
  if (margins.size === 0 && model.followsObject(0)) pages.add(1);
  return stretches.flatMap((stretch) => {
    if (matching.next[first(stretch).start] !== OPEN || matching.extent(first(stretch))) return [];
    return stretch.filter(
      (segment) =>
        segment.isInFigure &&
        segment.end - segment.start <= MAX_LABEL &&
        [-1, 0, 1].some((step) => pages.has(segment.sheet.page + step)),
    );
  });
}
