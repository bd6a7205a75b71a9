// Draws a redline or a merge.
import { compare, merge, toHtml } from 'anchorline';
import { element, find } from './dom.js';

export interface View {
  summary: string;
  content: HTMLElement[];
}

/** Below this width, two columns hold only a few words a line. */
export const narrowScreen = matchMedia('screen and (max-width: 40rem)');

/** The page's Content-Security-Policy forbids <style>, so the redline's own is adopted instead. */
const redlineStyle = new CSSStyleSheet();
document.adoptedStyleSheets = [redlineStyle];

export function redlineView(original: string, revised: string): View {
  const page = toHtml(compare(original, revised), { layout: narrowScreen.matches ? 'inline' : 'side-by-side' });
  const [, style = '', body = ''] = /<style>(.*?)<\/style>.*?<body>(.*)<\/body>/s.exec(page) ?? [];
  redlineStyle.replaceSync(style);
  const redline = find('.redline', HTMLElement, new DOMParser().parseFromString(body, 'text/html'));
  const summary = find('.summary', HTMLElement, redline);
  for (const shownElsewhere of [summary, find('h1', HTMLElement, redline)]) shownElsewhere.remove();
  return { summary: summary.textContent, content: [redline] };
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
