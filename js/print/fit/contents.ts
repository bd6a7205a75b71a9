// A PDF's table of contents, whose page numbers are layout.

import { first, groupBy, runs as inRuns, last } from '../../base/lists.js';
import type { Doc, Span } from '../../base/types.js';
import { isPlaced, type Print } from '../model.js';
import { spelt } from './keys.js';

/** A heading is on the page that the contents give, or this many later at most, if the first pages are counted apart. */
const MAX_FRONT_MATTER = 12;
const MAX_ENTRY = 400;

/** The page numbers of entries in a row that lead to later headings, each with as many uncounted pages before it. */
export function contentsNumbers({ text, blocks }: Doc, { runs, sheets }: Print): Span[] {
  const entries = blocks.map(({ start, end }) =>
    /^(.*)[\s.](\d{1,4})$/.exec(end - start < MAX_ENTRY ? text.slice(start, end) : ''),
  );
  if (!entries.some((entry, at) => entry && entries[at + 1])) return [];
  const pageAt = new Map(runs.map(({ start, sheet }) => [start, sheets[sheet]?.page ?? 0]));
  const nameOf = (words: string) => spelt(words).replace(/\.+$/, '');
  // A heading that wraps is a block, and one that the reader joined to its text is still a line.
  const lines = inRuns(runs.filter(isPlaced), (_, next) => next.joint !== 'line').map((line) => ({
    start: first(line).start,
    end: last(line).end,
  }));
  const headings = groupBy(
    [...blocks, ...lines].filter(({ start, end }) => end - start < MAX_ENTRY),
    ({ start, end }) => nameOf(text.slice(start, end)),
  );
  const afterLeaders = new Set(runs.filter((_, at) => runs[at - 1]?.role === 'leader').map(({ start }) => start));
  const leads = blocks.map(({ end }, at) => {
    const [, words = '', number = ''] = entries[at] ?? [];
    // With no dots it may be a quantity, unless it is the very page.
    const most = afterLeaders.has(end - number.length) || /\. ?\.\s*$/.test(words) ? MAX_FRONT_MATTER : 0;
    const later = (Number(number) > 0 && headings.get(nameOf(words))?.filter(({ start }) => start > end)) || [];
    return later
      .map(({ start }) => (pageAt.get(start) ?? 0) - Number(number))
      .filter((lead) => lead >= 0 && lead <= most);
  });
  return blocks.flatMap(({ end }, at) => {
    const agrees = leads[at]?.some((lead) => leads[at - 1]?.includes(lead) || leads[at + 1]?.includes(lead));
    return agrees ? { start: end - (entries[at]?.[2] ?? '').length, end } : [];
  });
}
