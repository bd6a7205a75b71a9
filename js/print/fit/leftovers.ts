// What a page shows that the model has no words for, though it is no edit.

import { first, groupBy, least, runs } from '../../base/lists.js';
import type { Doc, Span } from '../../base/types.js';
import type { Print, Run } from '../model.js';
import type { Step } from './allowances.js';
import { spelt } from './keys.js';
import type { Matching } from './matching.js';
import type { Segment } from './printed.js';
import { TRAIT } from './traits.js';

/** In points. A repeated head stands where the first does. */
const ALIGNED = 3;
/** A chart's labels and titles have no more letters than this. */
const MAX_LABEL = 60;
/** Letters enough for a long date and a time, or for a file's name. */
const MAX_FIELD = 60;

/** The runs in which a PDF shows the model's tracked deletions, struck through. */
export function shownDeletions({ doc, print }: { doc: Doc; print: Print }, model: Doc): Run[] {
  const gone = (model.trackedChanges ?? []).filter(({ kind }) => kind === 'deletion' || kind === 'move-from');
  if (gone.length === 0) return [];
  const deleted = spelt(gone.map(({ text }) => text).join(''));
  const struck = model.marks.filter(({ type }) => type === 'strike');
  const kept = spelt(struck.map(({ start, end }) => model.text.slice(start, end)).join(''));
  const blockOf = ({ start = -1 }: Run) => doc.blocks.find((block) => block.start <= start && start < block.end);
  const shown = print.runs.filter((run) => {
    if (!run.looks.some(({ type }) => type === 'strike') || kept.includes(spelt(run.text))) return false;
    // A deleted paragraph's label and a deleted note's call are struck too.
    return (
      deleted.includes(spelt(run.text)) || run.role === 'call' || (run.start ?? 0) < (blockOf(run)?.bodyStart ?? 0)
    );
  });
  // The note of a deleted call is printed, and may not be struck.
  const calls = shown.filter(({ role }) => role === 'call');
  const isOfDeletedNote = (run: Run) =>
    calls.some(
      ({ sheet, text }) => sheet === run.sheet && blockOf(run)?.kind === 'note' && blockOf(run)?.label === text,
    );
  return [...new Set([...shown, ...print.runs.filter(isOfDeletedNote)])];
}

/** What a page sets in its own way, by the trait that it has in the model, and whether some keys may be a print of it. */
const RESET: { trait: number; kind: Step['kind']; isPrint(drawn: string, due: string): boolean }[] = [
  { trait: TRAIT.volatile, kind: 'volatile', isPrint: (drawn) => drawn.length <= MAX_FIELD },
  // The model has x^2/(2a) on one line. A page has the same letters and signs above and below one another.
  { trait: TRAIT.equation, kind: 'equation', isPrint: (drawn, due) => termsOf(drawn) === termsOf(due) },
];

const termsOf = (keys: string) =>
  [...keys.replace(/[\p{Co}\p{Ps}\p{Pe}^_/√]/gu, '').replaceAll('−', '-')].sort().join('');

/** Takes what is drawn in the place of a field such as today's date, or of an equation. */
export function takeReset(matching: Matching, segments: Segment[], ends?: Span): void {
  const { model, printed } = matching;
  for (const { words, after, before } of matching.gaps(segments, ends)) {
    for (const { trait, kind, isPrint } of RESET) {
      const isOpen = (letter: number) => matching.isFree(letter) && model.has(letter, trait);
      let [start, end] = [after ?? before ?? -1, after ?? before ?? -1];
      while (after === undefined && isOpen(start - 1)) start--;
      while (isOpen(end)) end++;
      // A sign beside it, such as the full stop after a date, is of the same word.
      const all = words.flatMap((word) => Array.from({ length: word.end - word.start }, (_, at) => word.start + at));
      const isSame = (letter: number | undefined, due: number) =>
        letter !== undefined && matching.isFree(due) && printed.keys[letter] === model.keys[due];
      let [lead, trail, last] = [0, 0, before ?? end];
      while (start === end && isSame(all[lead], start) && !isOpen(start)) {
        lead++;
        for (end = ++start; isOpen(end); ) end++;
      }
      while (last > end && isSame(all.at(-1 - trail), last - 1)) [trail, last] = [trail + 1, last - 1];
      const own = all.slice(lead, all.length - trail);
      const isWithin = end > start || (model.has(start - 1, trait) && model.has(start, trait));
      if (
        !isWithin ||
        last !== end ||
        own.length === 0 ||
        !isPrint(own.map((at) => printed.keys[at]).join(''), spelt(model.text(start, end)))
      )
        continue;
      let due = start - lead;
      for (const [at, letter] of all.entries()) {
        const isOwn = at >= lead && at < lead + own.length;
        const step = {
          drawn: 1,
          due: !isOwn ? 1 : at === lead ? end - start : 0,
          kind: isOwn ? kind : ('same' as const),
        };
        matching.take({
          drawn: { start: letter, end: letter + 1 },
          due: { start: due, end: due + step.due },
          steps: [step],
        });
        due += step.due;
      }
      break;
    }
  }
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
  return [...groupBy(segments, ({ sheet }) => sheet.page)].flatMap(([page, own]) => {
    if (![-1, 0, 1].some((step) => pages.has(page + step))) return [];
    const isLabel = (segment: Segment) => !matching.extent(segment) && segment.end - segment.start <= MAX_LABEL;
    const isAtMargin = ({ left }: Segment) => margins.get(page)?.some((other) => Math.abs(other.left - left) < 1);
    const drawn = own.toSorted((a, b) => a.order - b.order);
    // A legend may stand well clear of the shapes, but it is drawn with the other labels.
    return runs(drawn, (run, next) => isLabel(first(run)) && isLabel(next))
      .filter((run) => isLabel(first(run)) && run.some(({ isInFigure }) => isInFigure))
      .flatMap((run) => run.filter((segment) => segment.isInFigure || !isAtMargin(segment)));
  });
}
