// Writes each header and footer that the pages show once, as the model lists its own.

import { first, groupBy } from '../../base/lists.js';
import type { Block, Doc, Span } from '../../base/types.js';
import type { Draft } from './blocks.js';
import { PAGE_NUMBER } from './keys.js';
import type { Matching } from './matching.js';
import { DraftWriter } from './write.js';

/** One of the model's blocks. */
interface Due {
  index: number;
  keys: string;
  /** As the Word reader says: "header: ordinary pages". */
  place: string;
  /** What the pages have for it. */
  wordings: string[];
}

const pageOf = ({ pieces }: Draft) => first(pieces).segment.sheet.page;

/** Gives the texts of the model's that may only have had no page to be on. */
export function writeRunning(matching: Matching, drafts: Draft[], writer: DraftWriter): string[] {
  const { model, printed } = matching;
  const textOf = (draft: Draft) => {
    const trial = new DraftWriter(matching);
    trial.draft(draft);
    return trial.text();
  };
  const isWanted = (block?: Span) => block && model.keys.slice(block.start, block.end) === PAGE_NUMBER;
  const isBareNumber = ({ pieces, modelBlock = -1 }: Draft) =>
    !isWanted(model.blocks[modelBlock]) && pieces.every((piece) => printed.keysIn(piece) === PAGE_NUMBER);
  for (const { pieces } of drafts.filter(isBareNumber))
    for (const piece of pieces) writer.leaveOut(piece, { isRunning: true });
  const copies = groupBy(
    drafts.filter((draft) => !isBareNumber(draft)),
    textOf,
  );
  const unwritten = new Set(copies.keys());
  const write = (text: string) => {
    const [draft, ...others] = copies.get(text) as [Draft, ...Draft[]];
    const from = writer.runs.length;
    writer.repeat(from, writer.draft(draft), others);
    unwritten.delete(text);
  };

  const all = inPageOrder(dueOf(matching, copies), copies);
  // Each wording that the model lacks may be what has become of a missing header.
  let strangers = [...copies.values()].filter((own) => first(own).modelBlock === undefined).length;
  const unshown: string[] = [];
  for (const { index, keys, place } of all) {
    // The model may have one wording twice, and the pages then show either that or an edit of it.
    const shown = all.filter((other) => other.keys === keys).flatMap(({ wordings }) => wordings);
    const { start, end } = model.blocks[index] as Span;
    const [own, open] = [model.text(start, end), shown.filter((text) => unwritten.has(text))];
    const isSilent = shown.length > 0 || keys.replaceAll(PAGE_NUMBER, '') === '';
    if (open.length > 0) write(open.includes(own) ? own : first(open));
    else if (isSilent) writer.copy(index);
    else if (!mustShow(model.doc, place, printed.print.pages.length) && strangers-- <= 0) {
      writer.copy(index);
      unshown.push(own);
    }
  }
  for (const text of [...unwritten]) write(text);
  return unshown;
}

function dueOf({ model }: Matching, copies: Map<string, Draft[]>): Due[] {
  const { blocks, marks } = model.doc;
  const places = marks.filter(({ value }) => /^(header|footer): /.test(value ?? ''));
  const wordings = groupBy(
    [...copies].flatMap(([text, own]) =>
      [...new Set(own.map(({ modelBlock }) => modelBlock))].map((index) => ({ index, text })),
    ),
    ({ index }) => index,
  );
  return [...blocks.keys()]
    .filter((index) => blocks[index]?.kind === 'running')
    .map((index) => {
      const { start, end } = blocks[index] as Block;
      return {
        index,
        keys: model.keys.slice(model.blocks[index]?.start, model.blocks[index]?.end),
        place: places
          .filter((mark) => mark.start < end && mark.end > start)
          .map(({ value }) => value)
          .join(),
        wordings: (wordings.get(index) ?? []).map(({ text }) => text),
      };
    });
}

/** A Word file lists its headers section by section, so two that first show in another order have changed sections. */
function inPageOrder(all: Due[], copies: Map<string, Draft[]>): Due[] {
  const counts = groupBy(all, ({ keys }) => keys);
  const isSure = ({ place, keys, wordings }: Due) =>
    /ordinary/.test(place) && wordings.length > 0 && counts.get(keys)?.length === 1;
  const firstPage = ({ wordings }: Due) =>
    Math.min(...wordings.map((text) => pageOf(first(copies.get(text) as Draft[]))));
  const queues = groupBy(
    all.filter(isSure).sort((a, b) => firstPage(a) - firstPage(b)),
    ({ place }) => place,
  );
  return all.map((own) => (isSure(own) ? (queues.get(own.place)?.shift() as Due) : own));
}

/** A Word file has headers for first, even and ordinary pages, section by section, and a print may have no such page. */
function mustShow({ format, marks }: Doc, place: string, pageCount: number): boolean {
  const has = (pattern: RegExp) => marks.some(({ value }) => pattern.test(value ?? ''));
  const [hasOwnFirst, hasEven] = [has(/^page first has its own header/), has(/: even pages$/)];
  if (format !== 'docx') return true;
  if (has(/^break: section/)) return !hasOwnFirst && !hasEven && !has(/^page type: (continuous|next column)/);
  const firstOrdinary = !hasOwnFirst ? 1 : hasEven ? 3 : 2;
  return pageCount >= (place.includes('first') ? 1 : place.includes('ordinary') ? firstOrdinary : 2);
}
