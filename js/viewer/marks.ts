// Shows on a drawn line which change is the current one, and what has been decided.

import { firstPast } from '../base/bisect.js';
import type { Side } from '../base/change-set.js';
import type { Rewritten } from '../revisions/numbers.js';
import type { Model, Stop } from './model.js';
import type { Review } from './review.js';

export function revisionOf(mark: HTMLElement): number {
  return Number(mark.dataset.revision);
}

/** The marks of one change. A reference has none but its note. */
export function marksOf(line: HTMLElement, { entry, row }: Stop): HTMLElement[] {
  if (entry.revisions.length === 0) {
    return [...line.querySelectorAll<HTMLElement>(`[data-row="${row}"] .note.${entry.about}`)];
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
  for (const part of line.querySelectorAll<HTMLElement>('.part')) {
    // A change to Markdown's delimiters alone has no mark.
    if (Number(part.dataset.row) === current?.row) part.classList.add('current');
    // A number can follow from several decisions, so it shows what it becomes and not a verdict.
    const isDecided = (mark: HTMLElement) => model?.stopOfRevision.get(revisionOf(mark))?.entry.cause === undefined;
    const marks = [...part.querySelectorAll<HTMLElement>('[data-revision]')].filter(isDecided);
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

/** Shows beside a label, or a reference that followed one, the number that the decisions so far give it. */
export function showRecounted(line: HTMLElement, model: Model, recounted: Record<Side, Rewritten[]>): void {
  const show = (mark: HTMLElement | null | undefined, side: Side, start = 0, end = 0) => {
    const all = recounted[side];
    const found = all[firstPast(all.length, (index) => (all[index] as Rewritten).end > start)];
    if (mark && found && found.start < end) mark.dataset.becomes = found.written.text;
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
    for (const mark of part.querySelectorAll<HTMLElement>('ins[data-revision]')) {
      const span = model.revisions[revisionOf(mark)]?.new;
      if (model.stopOfRevision.get(revisionOf(mark))?.entry.cause !== undefined)
        show(mark, 'new', span?.start, span?.end);
    }
  }
}
