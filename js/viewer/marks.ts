// Shows on a drawn line which change is the current one, and what has been decided.

import { firstPast } from '../base/bisect.js';
import { SIDES, type Side } from '../base/change-set.js';
import type { Span } from '../base/types.js';
import type { Model, Recounted, Stop } from './model.js';
import type { Review } from './review.js';

export function revisionOf(mark: HTMLElement): number {
  return Number(mark.dataset.revision);
}

/** The marks of one change. A reference has none but its note, or its highlight on a page. */
export function marksOf(line: HTMLElement, { entry, row }: Stop): HTMLElement[] {
  if (entry.revisions.length === 0) {
    const selector = `[data-row="${row}"] .note.${entry.about}, [data-reference="${entry.offset}"]`;
    return [...line.querySelectorAll<HTMLElement>(selector)];
  }
  const marks = [...line.querySelectorAll<HTMLElement>('[data-revision]')];
  return marks.filter((mark) => entry.revisions.includes(revisionOf(mark)));
}

export function decorate(line: HTMLElement, review: Review, current: Stop | null, model: Model | null): void {
  for (const mark of line.querySelectorAll('.current')) mark.classList.remove('current');
  for (const mark of current ? marksOf(line, current) : []) {
    mark.classList.add('current');
    mark.closest('.part')?.classList.add('current');
  }
  for (const part of line.querySelectorAll<HTMLElement>('.part, .highlights')) {
    // A change to Markdown's delimiters alone has no mark.
    if (Number(part.dataset.row) === current?.row) part.classList.add('current');
    // A number can follow from several decisions, so it shows what it becomes and not a verdict.
    const isDecision = (mark: HTMLElement) => model?.decisionFor(revisionOf(mark)) === revisionOf(mark);
    const marks = [...part.querySelectorAll<HTMLElement>('[data-revision]:not(.untracked)')].filter(isDecision);
    const lastMarks = new Map(marks.map((mark) => [revisionOf(mark), mark]));
    for (const mark of marks) {
      const verdict = review.verdictOn([revisionOf(mark)]);
      mark.classList.toggle('accepted', verdict === 'accepted');
      mark.classList.toggle('rejected', verdict === 'rejected');
      mark.classList.toggle('last', lastMarks.get(revisionOf(mark)) === mark);
    }
    part.classList.toggle('settled', marks.length > 0 && marks.every((mark) => mark.matches('.accepted, .rejected')));
  }
}

function within<T extends Span>(all: readonly T[], start: number, end: number): T[] {
  const first = (isPast: (span: T) => boolean) => firstPast(all.length, (index) => isPast(all[index] as T));
  return all.slice(
    first((span) => span.end > start),
    first((span) => span.start >= end),
  );
}

/** Shows the number that the decisions so far give each label and reference, and warns of one that they leave dangling. */
export function showRecounted(line: HTMLElement, model: Model, { changed, dangling }: Recounted): void {
  const show = (mark: HTMLElement | null | undefined, side: Side, start = 0, end = 0) => {
    const [found] = within(changed[side], start, end);
    if (mark && found) mark.dataset.becomes = found.written.text;
    else mark?.removeAttribute('data-becomes');
  };
  for (const part of line.querySelectorAll<HTMLElement>('.part')) {
    const row = model.row(Number(part.dataset.row));
    const side = row.new.length === 0 || part.closest('.old') ? 'old' : 'new';
    // The old side of a pair is only there to be read against.
    if (side === 'old' && row.new.length > 0) continue;
    const blocks = row[side].map((index) => model.comparison[side].blocks[index]).filter((block) => block?.label);
    const labels = [...part.querySelectorAll<HTMLElement>('.label')];
    for (const [index, block] of blocks.entries()) show(labels[index], side, block?.start, block?.bodyStart);
    const lost = SIDES.flatMap((own) => {
      const { start, end } = model.redline.span(row, own) ?? { start: 0, end: 0 };
      return within(dangling[own], start, end).map(
        (span) => `“${model.comparison[own].text.slice(span.start, span.end)}”`,
      );
    });
    if (lost.length > 0) part.dataset.dangling = `${lost.join(', ')}: your decisions leave out what this refers to`;
    else part.removeAttribute('data-dangling');
    for (const mark of part.querySelectorAll<HTMLElement>('ins[data-revision]')) {
      const span = model.revisions[revisionOf(mark)]?.new;
      if (model.decisionFor(revisionOf(mark)) !== revisionOf(mark)) show(mark, 'new', span?.start, span?.end);
    }
  }
}
