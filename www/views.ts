// Draws a redline or a merge.
import { diff, merge } from 'anchorline';
import { element } from './dom.js';
import { alignRows, type Row, type Run } from './rows.js';

export interface View {
  summary: string;
  content: HTMLElement[];
}

/** Rows are laid out a sheet at a time, as they come into view. This many fill a few screens. */
const ROWS_PER_SHEET = 100;

export function redlineView(original: string, revised: string): View {
  const { changes, approximate } = diff(original, revised);
  const rows = alignRows(original, revised, changes).map(drawRow);
  const content: HTMLElement[] = [];
  for (let i = 0; i < rows.length; i += ROWS_PER_SHEET) {
    content.push(element('div', 'sheet', rows.slice(i, i + ROWS_PER_SHEET)));
  }
  return { summary: count(changes.length, 'change') + caveat(approximate), content };
}

function drawRow(row: Row): HTMLElement {
  const blank = [...row.old, ...row.new].every((run) => !run.changed && run.text === '\n');
  const side = (runs: Run[], tag: 'del' | 'ins') => runs.map((run) => drawRun(run, tag));
  return element('div', blank ? 'row blank' : 'row', [
    element('div', 'old', side(row.old, 'del')),
    element('div', 'new', side(row.new, 'ins')),
  ]);
}

function drawRun({ text, changed }: Run, tag: 'del' | 'ins'): HTMLElement | string {
  if (!changed) return text;
  // A change that is nothing but line ends would otherwise be invisible.
  return element(tag, /^\s*$/.test(text) && text.includes('\n') ? 'line-end' : '', [text]);
}

const HINTS = {
  conflict: 'The revisions disagree here',
  review: 'Both revisions edited this sentence: check that it still makes sense',
};

export function mergeView(base: string, ours: string, theirs: string): View {
  const labels = { ours: 'Revised', theirs: 'Second revision' };
  const { text, conflicts, review, approximate } = merge({ base, ours, theirs }, { labels });
  const marks = [
    ...conflicts.map(({ merged }) => ({ ...merged, kind: 'conflict' as const })),
    ...review.map((span) => ({ ...span, kind: 'review' as const })),
  ].sort((a, b) => a.start - b.start);

  const pieces: (HTMLElement | string)[] = [];
  let position = 0;
  for (const { start, end, kind } of marks) {
    // Conflicts on one line share their markers, so spans can overlap.
    if (end <= position) continue;
    const mark = element('mark', kind, [text.slice(Math.max(start, position), end)]);
    mark.title = HINTS[kind];
    pieces.push(text.slice(position, start), mark);
    position = end;
  }
  pieces.push(text.slice(position));

  const toReview = review.length > 0 ? `, ${count(review.length, 'sentence')} edited by both to review` : '';
  return {
    summary: count(conflicts.length, 'conflict') + toReview + caveat(approximate),
    content: [element('div', 'merged', pieces)],
  };
}

function count(number: number, noun: string): string {
  return `${number === 0 ? 'No' : number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

function caveat(approximate: boolean): string {
  return approximate ? ' (where the texts differ heavily, more is marked than changed)' : '';
}
