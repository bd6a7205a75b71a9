// The merged text as it stands, with its conflicts, what to review and what was relabelled marked.
import type { Merge, Span } from 'anchorline';
import { element } from '../dom.js';
import { fillSheet } from '../shell/sheet.js';
import { slice } from '../words.js';
import type { Settlement } from './settlement.js';

type Piece = string | HTMLElement;

export class Preview {
  readonly #sheet: HTMLElement;
  /** By the result's own spans. */
  readonly #marks = new Map<Span, HTMLElement>();
  #result: Merge | undefined;

  constructor(sheet: HTMLElement) {
    this.#sheet = sheet;
  }

  shows(result: Merge): boolean {
    return this.#result === result;
  }

  show({ texts, choices, result }: Settlement): void {
    const { text, conflicts, review, relabelled } = result;
    this.#result = result;
    this.#marks.clear();
    let [position, label] = [0, 0];
    const upTo = (end: number): string => {
      const start = position;
      position = Math.max(start, end);
      return text.slice(start, position);
    };
    // A label can lie inside any other mark.
    const labelledUpTo = (end: number): Piece[] => {
      const pieces: Piece[] = [];
      for (let span = relabelled[label]; span && span.start < end; span = relabelled[++label]) {
        pieces.push(upTo(span.start), this.#mark(span, 'relabelled', [upTo(Math.min(span.end, end))]));
      }
      return [...pieces, upTo(end)];
    };

    const places = [
      ...conflicts.map((conflict) => ({ span: conflict.merged, conflict })),
      ...review.map((span) => ({ span, conflict: undefined })),
    ].sort((a, b) => a.span.start - b.span.start);
    const pieces = places.flatMap(({ span, conflict }, index) => {
      const before = labelledUpTo(span.start);
      // A passage to review gives way to a conflict inside it.
      const end = Math.min(span.end, places[index + 1]?.span.start ?? span.end);
      if (!conflict) return [...before, this.#mark(span, 'review', labelledUpTo(end))];
      if (choices[conflict.group]) return [...before, this.#mark(span, 'conflict settled', labelledUpTo(span.end))];
      const [ours, theirs] = [slice(text, span).trimEnd(), slice(texts.theirs, conflict.theirs)];
      const versions = [
        element('span', 'ours', ours ? labelledUpTo(span.start + ours.length) : ['nothing']),
        element('i', 'or', [' or ']),
        element('span', 'theirs', [theirs.trim() || 'nothing']),
      ];
      return [...before, this.#mark(span, 'conflict', versions)];
    });
    // Groups off the screen are not laid out, so they take their heights from the last, or the text would jump.
    const groups = () => [...this.#sheet.querySelectorAll<HTMLElement>('.group')];
    const heights = groups().map((group) => group.offsetHeight);
    fillSheet(this.#sheet, [...pieces, ...labelledUpTo(text.length)]);
    for (const [index, group] of groups().entries()) {
      if (heights[index]) group.style.containIntrinsicBlockSize = `auto ${heights[index]}px`;
    }
  }

  /** Scrolls the sheet alone: the page stays where the user has it. */
  scrollToFirstMark(): void {
    const mark = this.#sheet.querySelector('.conflict') ?? this.#sheet.querySelector('mark');
    const { top, height } = this.#sheet.getBoundingClientRect();
    this.#sheet.scrollTop += mark ? mark.getBoundingClientRect().top - top - height / 3 : 0;
  }

  locateConflict(group: number, place: number): void {
    const conflict = this.#result?.conflicts.filter((conflict) => conflict.group === group)[place];
    if (conflict) this.locate(conflict.merged);
  }

  locate(span: Span): void {
    const mark = this.#marks.get(span);
    mark?.scrollIntoView({ block: 'center' });
    mark?.focus({ preventScroll: true });
  }

  #mark(span: Span, className: string, children: Piece[]): HTMLElement {
    const mark = element('mark', className, children);
    mark.tabIndex = -1;
    this.#marks.set(span, mark);
    return mark;
  }
}
