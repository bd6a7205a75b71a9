// Shows on a drawn line which change is the current one, and what has been decided.

import type { Stop } from './model.js';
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

export function decorate(line: HTMLElement, review: Review, current: Stop | null): void {
  for (const mark of line.querySelectorAll('.current')) mark.classList.remove('current');
  for (const mark of current ? marksOf(line, current) : []) {
    mark.classList.add('current');
    mark.closest('.part')?.classList.add('current');
  }
  for (const part of line.querySelectorAll<HTMLElement>('.part')) {
    // A change to Markdown's delimiters alone has no mark.
    if (Number(part.dataset.row) === current?.row) part.classList.add('current');
    const marks = [...part.querySelectorAll<HTMLElement>('[data-revision]')];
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
