// Puts the segments in the model's order where the page allows it: two columns side by side can be read in either
// order, but a line below another cannot come first. What stays out of order is then shown as a move.

import { groupBy } from '../../base/lists.js';
import { overlap } from '../model.js';
import type { Matching } from './matching.js';
import type { Segment } from './printed.js';
import { TRAIT } from './traits.js';

/** In ems. Lines nearer than this may be of one text box. */
const NEAR = 3;

/** `place` is the model's letter at which it starts, or would. */
interface Entry {
  segment: Segment;
  place: number;
  flow: 'body' | 'note' | 'floating';
}

/** `reordered` are the words of text boxes that neither stand nor are drawn in the model's order. */
export function arrange(matching: Matching, segments: Segment[]): Record<'body' | 'notes' | 'reordered', Segment[]> {
  const { model } = matching;
  const flows = groupBy(entriesOf(matching, segments), ({ flow }) => flow);
  const slotOf = ({ place }: Entry) => model.slot(Math.min(Math.floor(place), model.length - 1));
  const isDrawnFirst = ({ segment: one }: Entry, { segment: other }: Entry) =>
    one.sheet.page === other.sheet.page && one.order < other.order;

  // Things side by side have no order but that of their drawing, and a row that breaks over a page has not even that.
  const isBeside = (early: Entry, late: Entry) => {
    const [one, other] = [early.segment, late.segment];
    const distance = Math.abs(one.sheet.page - other.sheet.page);
    if (one.sheet.angle !== other.sheet.angle) return distance <= 1;
    return (
      !overlap(one, other) &&
      (distance === 0 ? isDrawnFirst(early, late) : one.left < other.left && sharesRow(early, late))
    );
  };
  const sharesRow = (one: Entry, other: Entry) => one.place >= 0 && model.sharesRow(slotOf(one), slotOf(other));
  const isEndnote = (entry: Entry) => entry.place >= 0 && slotOf(entry).block >= model.firstEndnote;
  const reordered = new Set<Segment>();
  const isOtherBox = (early: Entry, late: Entry) => {
    const [one, other] = [early.segment, late.segment];
    if (isBeside(early, late)) return true;
    const isOfOneTable = [early, late].every((own) => model.isInTable(slotOf(own).start));
    if (
      isOfOneTable ||
      (overlap(one, other) && Math.abs(one.y - other.y) < NEAR * one.size && !isDrawnFirst(early, late))
    )
      return false;
    if (!isDrawnFirst(early, late)) reordered.add(one).add(other);
    return true;
  };

  const body = sorted(flows.get('body'), isBeside);
  const notes = sorted(
    flows.get('note'),
    (early, late) => isEndnote(early) !== isEndnote(late) || isBeside(early, late),
  );
  const floats = sorted(flows.get('floating'), isOtherBox);
  return {
    body: withFloats(body, floats).map(({ segment }) => segment),
    notes: notes.map(({ segment }) => segment),
    reordered: [...reordered],
  };
}

/** An insertion sort in which an entry passes only those that it may. */
function sorted(entries: Entry[] = [], mayPass: (early: Entry, late: Entry) => boolean): Entry[] {
  const done: Entry[] = [];
  for (const entry of entries) {
    let at = done.length;
    while (at > 0 && (done[at - 1] as Entry).place > entry.place && mayPass(entry, done[at - 1] as Entry)) at--;
    done.splice(at, 0, entry);
  }
  return done;
}

/** Each goes after the text that the model has before it, but never ahead of a float that it could not pass. */
function withFloats(body: Entry[], floats: Entry[]): Entry[] {
  let place = -1;
  const byHost = groupBy(floats, (float) => {
    place = Math.max(place, float.place);
    return body.reduce<Entry | undefined>(
      (best, own) => (own.place < place && own.place >= (best?.place ?? -1) ? own : best),
      undefined,
    );
  });
  return [undefined, ...body].flatMap((host) => [...(host ? [host] : []), ...(byHost.get(host) ?? [])]);
}

function entriesOf(matching: Matching, segments: Segment[]): Entry[] {
  const { model } = matching;
  const places = placesOf(matching, segments);
  const kindOf = (place: number): Entry['flow'] => {
    const letter = Math.min(Math.floor(place), model.length - 1);
    return letter < 0
      ? 'body'
      : model.isInNote(letter)
        ? 'note'
        : model.has(letter, TRAIT.floating)
          ? 'floating'
          : 'body';
  };
  const inBody = segments.filter(
    (segment) => matching.extent(segment) && kindOf(places.get(segment) as number) === 'body',
  );
  const bodyOn = groupBy(inBody, ({ sheet }) => sheet);
  const isAtFoot = (segment: Segment) =>
    !bodyOn.get(segment.sheet)?.some((other) => other.y > segment.y + segment.size && overlap(segment, other));

  const entries: Entry[] = [];
  const latest = { body: -1, note: -1, floating: -1 };
  for (const segment of segments) {
    const place = places.get(segment);
    let flow = place === undefined ? (segment.stream === 'note' ? 'note' : 'body') : kindOf(place);
    // Another PDF may only have missed that this is a note.
    if (segment.stream === 'note' && model.print) flow = 'note';
    if (flow === 'note' && segment.stream !== 'note' && !isAtFoot(segment)) flow = 'body';
    latest[flow] = place ?? latest[flow];
    entries.push({ segment, place: latest[flow], flow });
  }
  return entries;
}

/** A segment whose words are all new takes the place of words that are missing beside it, or else stays with its block. */
function placesOf(matching: Matching, segments: Segment[]): Map<Segment, number> {
  const places = new Map<Segment, number>();
  for (const segment of segments) {
    const extent = matching.extent(segment);
    // One that is only layout, such as a page number in the contents, goes with the letter before.
    const isTrailing = extent?.start === extent?.end && matching.allowed.get(segment.start) !== 'bullet';
    if (extent) places.set(segment, extent.start - (isTrailing ? 0.5 : 0));
  }
  for (const page of groupBy(segments, ({ sheet }) => sheet.page).values()) {
    const drawn = page.toSorted((a, b) => a.order - b.order);
    for (const [at, segment] of drawn.entries()) {
      if (places.has(segment)) continue;
      const [before, after] = [drawn[at - 1], drawn[at + 1]];
      const gaps = [
        { beside: before, letter: before && matching.extent(before)?.end },
        { beside: after, letter: after && (matching.extent(after)?.start ?? 0) - 1 },
      ].filter(({ letter }) => matching.isFree(letter ?? -1));
      const gap = gaps.find(({ beside }) => beside?.block === segment.block) ?? gaps[0];
      if (gap) places.set(segment, gap.letter as number);
    }
  }
  for (const block of groupBy(
    segments.filter(({ block }) => block >= 0),
    ({ block }) => block,
  ).values()) {
    let place = block.map((segment) => places.get(segment)).find((own) => own !== undefined);
    for (const segment of place === undefined ? [] : block) {
      place = places.get(segment) ?? place;
      places.set(segment, place as number);
    }
  }
  return places;
}
