// What a page repeats or counts beside its text: a table's head, and the numbers of lines.

import { groupBy, least } from '../../base/lists.js';
import type { Span } from '../../base/types.js';
import type { Matching } from './matching.js';
import type { Segment } from './printed.js';
import { TRAIT } from './traits.js';

const byPage = (segments: Segment[]) => [...groupBy(segments, ({ sheet }) => sheet.page).values()];

/** The first rows of a page, if they say again what the table that goes on below them starts with. */
export function repeatedHeads(matching: Matching, segments: Segment[]): Segment[] {
  const { printed, model, owner } = matching;
  return byPage(
    segments.filter(({ stream }) => stream === 'body' || stream === 'head' || stream === 'running'),
  ).flatMap((page) => {
    const met = page.filter((segment) => matching.extent(segment) && !segment.sheet.isAside);
    const top = least(met, ({ y }) => y);
    const below = met.find(({ y }) => y === top);
    const letter = below ? Math.min((matching.extent(below) as Span).start, model.length - 1) : -1;
    if (!below || !model.isInTable(letter)) return [];
    const start = model.tableStart(letter);
    const isOnEarlierPage =
      (owner[start] as number) < 0 || printed.segment(owner[start] as number).sheet.page < below.sheet.page;
    // Word says which rows it repeats.
    const mayRepeat = (due: number) => model.doc.format !== 'docx' || model.has(due, TRAIT.head);

    const above = page.filter((segment) => !matching.extent(segment) && (segment.y < top || segment.sheet.isAside));
    const drawn = above.sort((a, b) => a.order - b.order);
    const from = drawn.findIndex((segment) => model.keys.startsWith(printed.keysIn(segment), start));
    let [due, count] = [start, 0];
    for (const [at, segment] of from < 0 || !isOnEarlierPage ? [] : drawn.slice(from).entries()) {
      const keys = printed.keysIn(segment);
      const own = model.keys.startsWith(keys, due) ? keys : keys.replace(/-$/, '');
      if (!model.keys.startsWith(own, due) || !mayRepeat(due)) break;
      due += own.length;
      if (model.startsBlock(due)) count = at + 1;
    }
    return drawn.slice(from, from + count);
  });
}

/** Bare numbers that stand to the left of all the text, where a Word file numbers its lines. */
export function lineNumbers(matching: Matching, segments: Segment[]): Segment[] {
  if (!matching.model.countsLines) return [];
  return byPage(segments).flatMap((page) => {
    const margin = least(
      page.filter((segment) => matching.extent(segment)),
      ({ left }) => left,
    );
    const isNumber = (segment: Segment) => /^\d+$/.test(matching.printed.keysIn(segment));
    return page.filter(
      (own) => own.stream === 'line number' || (own.right < margin && isNumber(own) && !matching.extent(own)),
    );
  });
}
