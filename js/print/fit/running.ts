// Headers and footers. The model has each once, and the PDF on every page, so each page is matched by itself.

import { first, groupBy, last, least, most } from '../../base/lists.js';
import type { Span } from '../../base/types.js';
import { Aligner, type DiffLines, EDITED, SHORT } from './align.js';
import { cut, type Draft } from './blocks.js';
import { takeReset } from './leftovers.js';
import { type Matching, OPEN, type Walk } from './matching.js';
import type { Segment } from './printed.js';
import { TRAIT } from './traits.js';

/** A header that the reader missed is within this share of the height from an edge, and one with new words within less. */
const MISSED_REACH = 0.25;
const NEW_REACH = 0.085;

const isWithin = (share: number, { y, sheet }: Segment) => Math.min(y, sheet.height - y) < share * sheet.height;

/** Gives the blocks of every page's header and footer. It takes only segments that the body has no use for. */
export function findRunning(matching: Matching, segments: Segment[], diff: DiffLines): Draft[] {
  const { printed, model, owner } = matching;
  const blocks = model.blocks.filter(({ start, end }) => start >= model.running.start && start < end);
  blocks.sort((a, b) => b.end - b.start - (a.end - a.start));
  const pages = [...groupBy(segments, ({ sheet }) => sheet.page).values()].map((page) => candidates(matching, page));
  matching.range = model.running;

  const taken = pages.map((page) => {
    owner.fill(OPEN, model.running.start);
    return { page, claimed: blocks.filter((block) => takeWhole(matching, page, block)) };
  });
  const hasUnshown = blocks.some((block) => !taken.some(({ claimed }) => claimed.includes(block)));
  const drafts = taken.flatMap(({ page, claimed }) => {
    owner.fill(OPEN, model.running.start);
    for (const { start, end } of claimed) owner.fill(first(page).start, start, end);
    const open = page.filter((segment) => !matching.extent(segment));
    if (open.length > 0)
      for (const standard of [EDITED, SHORT]) new Aligner(matching, page, diff).place(open, standard);
    for (const block of blocks.filter(
      ({ start, end }) => model.has(start, TRAIT.volatile) && model.has(end - 1, TRAIT.volatile),
    )) {
      const dated = open.find((segment) => !matching.extent(segment) && /\d/.test(printed.keysIn(segment)));
      if (dated && matching.isFree(block.start)) takeReset(matching, [dated], block);
    }
    const isRunning = (segment: Segment) =>
      matching.extent(segment) ||
      segment.stream === 'running' ||
      (hasUnshown && segment.stream === 'body' && isWithin(NEW_REACH, segment));
    const edges = groupBy(page.filter(isRunning), ({ y, sheet }) => 2 * y < sheet.height);
    return [...edges.values()].flatMap((edge) => {
      const ordered = inModelOrder(matching, edge);
      const met = ordered.flatMap((segment) => matching.extent(segment) ?? []).filter(({ start, end }) => start < end);
      const blockAt = (letter: number) => model.blocks[model.slot(letter).block] as Span;
      const ends =
        met.length > 0 ? { start: blockAt(first(met).start).start, end: blockAt(last(met).end - 1).end } : undefined;
      matching.close(ordered, ends);
      matching.closeFinely(ordered, ends);
      takeReset(matching, ordered, ends);
      return cut(matching, ordered, 'running');
    });
  });
  matching.range = model.body;
  return drafts;
}

/** In the order of drawing. */
function candidates(matching: Matching, page: Segment[]): Segment[] {
  const body = page.filter((segment) => matching.extent(segment));
  const [top, bottom] = [least(body, ({ y }) => y), most(body, ({ y }) => y)];
  const isOutside = (segment: Segment) =>
    segment.sheet.isAside ||
    (isWithin(MISSED_REACH, segment) && (segment.y < top || segment.y > bottom)) ||
    segment.right < least(body, ({ left }) => left) ||
    segment.left > most(body, ({ right }) => right);
  return page
    .filter(
      (segment) =>
        !matching.extent(segment) && (segment.stream === 'running' || segment.stream === 'stamp' || isOutside(segment)),
    )
    .sort((a, b) => a.order - b.order);
}

/** Takes the segments that spell all of a block, if any do. */
function takeWhole(matching: Matching, page: Segment[], block: Span): boolean {
  const open = page.filter(({ start }) => matching.next[start] === OPEN);
  const starts = [...open.keys()].sort(
    (a, b) => Number(open[b]?.stream === 'running') - Number(open[a]?.stream === 'running'),
  );
  return starts.some((from) => {
    const walks: Walk[] = [];
    for (let due = block.start, at = from; due < block.end; at++) {
      const walk = open[at] && matching.walk(open[at] as Segment, due);
      if (!walk || walk.due.end > block.end) return false;
      walks.push(walk);
      due = walk.due.end;
    }
    return walks.every((walk) => matching.take(walk));
  });
}

function inModelOrder(matching: Matching, segments: Segment[]): Segment[] {
  let place = segments.map((segment) => matching.extent(segment)?.start).find((own) => own !== undefined) ?? 0;
  const places = new Map<Segment, number>();
  for (const segment of segments) {
    place = matching.extent(segment)?.start ?? place;
    places.set(segment, place);
  }
  return segments.toSorted((a, b) => (places.get(a) as number) - (places.get(b) as number));
}
