// What a page shows that the model has no words for, though it is no edit.

import { first, groupBy, runs } from '../../base/lists.js';
import type { Doc, Span } from '../../base/types.js';
import type { Print, Run } from '../model.js';
import type { Step } from './allowances.js';
import { spelt } from './keys.js';
import type { Matching } from './matching.js';
import type { Segment } from './printed.js';
import { TRAIT } from './traits.js';

/** A chart's labels and titles have no more letters than this. */
const MAX_LABEL = 60;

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

/** What a page sets in its own way, by the trait that it has in the model, and whether some text may be a print of it. */
const RESET: { trait: number; kind: Step['kind']; isPrint(drawn: string, due: string): boolean }[] = [
  {
    trait: TRAIT.volatile,
    kind: 'volatile',
    isPrint: (drawn, due) => drawn.split(' ').length === due.split(' ').length,
  },
  // The model has x^2/(2a) on one line. A page has the same terms above and below one another.
  { trait: TRAIT.equation, kind: 'equation', isPrint: (drawn, due) => termsOf(drawn) === termsOf(due) },
];

/** A figure is one term, so that 12 is not 21. */
const termsOf = (text: string) =>
  text
    .replaceAll('−', '-')
    .split(' ')
    .flatMap((word) => spelt(word).match(/\d+|[^\p{Co}\p{Ps}\p{Pe}^_/√]/gu) ?? [])
    .sort()
    .join(' ');

/** Takes what is drawn in the place of a field such as today's date, or of an equation. */
export function takeReset(matching: Matching, segments: Segment[], ends?: Span): void {
  const { model, printed } = matching;
  for (const { words, after: start = 0, before: end = 0 } of matching.gaps(segments, ends)) {
    const isMissing = (trait: number) => {
      let due = start;
      while (due < end && matching.isFree(due) && model.has(due, trait)) due++;
      return start < end && due === end;
    };
    const drawn = () => words.map((word) => printed.sighting(word).text).join(' ');
    const kind = RESET.find(({ trait, isPrint }) => isMissing(trait) && isPrint(drawn(), model.text(start, end)))?.kind;
    // The first letter stands for it all.
    let due = start;
    for (const word of kind ? words : []) {
      const steps = Array.from({ length: word.end - word.start }, (_, at) => ({
        drawn: 1,
        due: at === 0 ? end - due : 0,
        kind,
      }));
      matching.take({ drawn: word, due: { start: due, end }, steps });
      due = end;
    }
  }
}

/** Short lines among shapes, where the model has a chart or a picture, and no words. */
export function figureLabels(matching: Matching, segments: Segment[]): Segment[] {
  const { model } = matching;
  const pages = groupBy(segments, ({ sheet }) => sheet.page);
  const isBeside = (segment: Segment | undefined, trait: number) => {
    const extent = segment && matching.extent(segment);
    return Boolean(extent && (model.follows(extent.start, trait) || model.follows(extent.end, trait)));
  };
  const isLabel = (segment: Segment) => !matching.extent(segment) && segment.end - segment.start <= MAX_LABEL;
  // A shaded table has shapes too.
  const rows = new Set(
    segments.filter(
      (segment) =>
        matching.extent(segment) && model.isInTable(Math.min(matching.extent(segment)?.start ?? 0, model.length - 1)),
    ),
  );

  return [...pages].flatMap(([page, own]) => {
    const drawn = runs(
      own.toSorted((a, b) => a.order - b.order),
      (run, next) => isLabel(first(run)) && isLabel(next),
    );
    const isAtMargin = ({ left }: Segment) =>
      own.some((other) => matching.extent(other) && Math.abs(other.left - left) < 1);
    // A chart may float, and be drawn after all the text, or stand on a page by itself.
    const near = [-1, 0, 1].flatMap((step) => pages.get(page + step) ?? []);
    const hasChart =
      near.some((segment) => isBeside(segment, TRAIT.chart)) || (model.length === 0 && model.follows(0, TRAIT.chart));
    return drawn.flatMap((run, at) => {
      const neighbours = [drawn[at - 1]?.at(-1), drawn[at + 1]?.[0]];
      const isAtObject = neighbours.some((segment) => isBeside(segment, TRAIT.object));
      const isOfFigure = isAtObject || (hasChart && !neighbours.some((segment) => segment && rows.has(segment)));
      if (!isLabel(first(run)) || !isOfFigure || !run.some(({ isInFigure }) => isInFigure)) return [];
      // A legend may stand well clear of the shapes, but it is drawn with the other labels.
      return run.filter((segment) => (segment.isInFigure && !segment.fence) || !isAtMargin(segment));
    });
  });
}
