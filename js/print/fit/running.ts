// Headers and footers. The model has each once, and the PDF on every page, so each page is matched by itself.

import { first, groupBy, last, least, most } from '../../base/lists.js';
import type { Block, Span } from '../../base/types.js';
import { Aligner, type DiffLines, EDITED, SHORT } from './align.js';
import { cut, type Draft } from './blocks.js';
import { PAGE_NUMBER } from './keys.js';
import { takeReset } from './leftovers.js';
import { type Matching, OPEN, type Walk } from './matching.js';
import type { Model } from './model.js';
import type { Segment } from './printed.js';
import { TRAIT } from './traits.js';
import { DraftWriter } from './write.js';

/** A header that the reader missed is within this share of the height from an edge, and one with new words within less. */
const ZONE = 0.25;
const MARGIN = 0.085;

const isWithin = (share: number, { y, sheet }: Segment) => Math.min(y, sheet.height - y) < share * sheet.height;

/** Gives the blocks of every page's header and footer. It takes only segments that the body has no use for. */
export function findRunning(matching: Matching, diff: DiffLines): Draft[] {
  const { printed, model, owner } = matching;
  const blocks = model.blocks.filter(({ start, end }) => start >= model.running.start && start < end);
  blocks.sort((a, b) => b.end - b.start - (a.end - a.start));
  const pages = [...groupBy(printed.segments, ({ sheet }) => sheet.page).values()].map((page) =>
    candidates(matching, page),
  );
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
      (hasUnshown && segment.stream === 'body' && isWithin(MARGIN, segment));
    const edges = groupBy(page.filter(isRunning), ({ y, sheet }) => 2 * y < sheet.height);
    return [...edges.values()].flatMap((segments) => {
      const ordered = inModelOrder(matching, segments);
      const met = ordered.flatMap((segment) => matching.extent(segment) ?? []).filter(({ start, end }) => start < end);
      const blockAt = (letter: number) => model.blocks[model.slot(letter).block] as Span;
      const ends =
        met.length > 0 ? { start: blockAt(first(met).start).start, end: blockAt(last(met).end - 1).end } : undefined;
      matching.close(ordered, ends);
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
    (isWithin(ZONE, segment) && (segment.y < top || segment.y > bottom)) ||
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

/** Writes each wording once, in the model's order. Gives the model's blocks that may only have had no page to be on. */
export function writeRunning(matching: Matching, drafts: Draft[], writer: DraftWriter): Block[] {
  const { model, printed } = matching;
  const textOf = (draft: Draft) => {
    const trial = new DraftWriter(matching);
    trial.draft(draft);
    return trial.text();
  };
  const isBareNumber = ({ pieces, modelBlock }: Draft) =>
    modelBlock === undefined && pieces.every((piece) => printed.keysIn(piece) === PAGE_NUMBER);
  for (const { pieces } of drafts.filter(isBareNumber))
    for (const piece of pieces) writer.leaveOut(piece, { isRunning: true });
  const wordings = groupBy(
    drafts.filter((draft) => !isBareNumber(draft)),
    textOf,
  );
  const written = new Set<string>();
  const write = (text: string) => {
    const [draft, ...copies] = wordings.get(text) as [Draft, ...Draft[]];
    const from = writer.runs.length;
    const block = writer.draft(draft);
    writer.repeat(from, block, copies);
    written.add(text);
  };

  const indexes = [...model.doc.blocks.keys()].filter((index) => model.doc.blocks[index]?.kind === 'running');
  const own = (index: number) => model.text((model.blocks[index] as Span).start, (model.blocks[index] as Span).end);
  const keysOf = (index: number) => model.keys.slice(model.blocks[index]?.start, model.blocks[index]?.end);
  const shown = new Map(
    indexes.map((index) => [
      index,
      [...wordings].filter(([, copies]) => copies.some(({ modelBlock }) => modelBlock === index)).map(([text]) => text),
    ]),
  );
  const unshown: Block[] = [];
  const settled = new Set<string>();
  for (const index of indexes) {
    // The model may have one wording twice, and the pages then show either that or an edit of it.
    const twins = indexes.filter((other) => keysOf(other) === keysOf(index)).flatMap((other) => shown.get(other) ?? []);
    const text =
      twins.find((wording) => !written.has(wording) && wording === own(index)) ??
      twins.find((wording) => !written.has(wording));
    if (text !== undefined) write(text);
    else if (twins.length > 0 || keysOf(index).replaceAll(PAGE_NUMBER, '') === '') writer.copy(index);
    else if (!mustShow(model, index, printed.print.pages.length, shown) && !hasStranger(wordings, written, settled)) {
      writer.copy(index);
      unshown.push(model.doc.blocks[index] as Block);
    }
  }
  for (const text of wordings.keys()) if (!written.has(text)) write(text);
  return unshown;
}

/** Whether a wording that the model lacks is still unaccounted for. It may be what has become of a missing header. */
function hasStranger(wordings: Map<string, Draft[]>, written: Set<string>, settled: Set<string>): boolean {
  const found = [...wordings].find(
    ([text, copies]) => !written.has(text) && !settled.has(text) && first(copies).modelBlock === undefined,
  );
  if (found) settled.add(found[0]);
  return found !== undefined;
}

/** A Word file has headers for first, even and ordinary pages, section by section, and a print may have no such page. */
function mustShow({ doc }: Model, index: number, pageCount: number, shown: Map<number, string[]>): boolean {
  if (doc.format !== 'docx') return true;
  const values = (pattern: RegExp, block?: Block) =>
    doc.marks
      .filter(
        ({ value = '', start, end }) => pattern.test(value) && (!block || (start < block.end && end > block.start)),
      )
      .map(({ value }) => value);
  const pagesOf = (at: number) =>
    values(/^(header|footer): /, doc.blocks[at])
      .join()
      .replace(/(header|footer): /g, '');
  const pages = pagesOf(index);
  if (values(/^break: section/).length > 0)
    return [...shown.values()].every((texts) => texts.length === 0) && pageCount > values(/^break: section/).length + 1;
  const hasOwnFirst = values(/^page first has its own header/).length > 0;
  const firstOrdinary = !hasOwnFirst ? 1 : values(/: even pages$/).length > 0 ? 3 : 2;
  return pageCount >= (pages.includes('first') ? 1 : pages.includes('ordinary') ? firstOrdinary : 2);
}
