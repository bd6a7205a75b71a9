// The merged text as it stands, with its conflicts and the sentences to read marked.
import type { Merge, Span } from 'anchorline';
import { element } from '../dom.js';
import { fillSheet } from '../shell/sheet.js';
import type { Settlement } from './settlement.js';

export class Preview {
  readonly #sheet: HTMLElement;
  #frame: Merge | undefined;
  #conflicts: HTMLElement[] = [];
  #sentences: HTMLElement[] = [];

  constructor(sheet: HTMLElement) {
    this.#sheet = sheet;
  }

  show(settlement: Settlement): void {
    if (this.#frame !== settlement.frame) this.#layOut(settlement.frame);
    for (const [index, mark] of this.#conflicts.entries()) {
      const choice = settlement.choices.get(index);
      mark.className = choice ? 'conflict settled' : 'conflict';
      if (choice) {
        mark.textContent = settlement.wording(index, choice);
      } else {
        const [ours, theirs] = [settlement.wording(index, 'ours'), settlement.wording(index, 'theirs')];
        const version = (side: string, text: string) => element('span', side, [text.trim() || 'nothing']);
        const [lead, trail] = [/^\s*/.exec(ours)?.[0] ?? '', ours.slice(ours.trimEnd().length)];
        mark.replaceChildren(
          lead,
          version('ours', ours),
          element('i', 'or', [' or ']),
          version('theirs', theirs),
          trail,
        );
      }
    }
  }

  /** Scrolls the sheet alone: the page stays where the user has it. */
  scrollToFirstMark(): void {
    const mark = this.#conflicts[0] ?? this.#sentences[0];
    const { top, height } = this.#sheet.getBoundingClientRect();
    this.#sheet.scrollTop += mark ? mark.getBoundingClientRect().top - top - height / 3 : 0;
  }

  locateConflict(index: number): void {
    locate(this.#conflicts[index]);
  }

  locateSentence(index: number): void {
    locate(this.#sentences[index]);
  }

  #layOut(frame: Merge): void {
    this.#frame = frame;
    const { text, conflicts, review } = frame;
    const marked = (span: Span, isConflict: boolean) => ({ ...span, isConflict, mark: element('mark', 'review') });
    const ofConflicts = conflicts.map(({ merged }) => marked(merged, true));
    const ofSentences = review.map((span) => marked(span, false));
    this.#conflicts = ofConflicts.map(({ mark }) => mark);
    this.#sentences = ofSentences.map(({ mark }) => mark);

    const places = [...ofConflicts, ...ofSentences].sort((a, b) => a.start - b.start);
    const pieces: (string | HTMLElement)[] = [];
    let position = 0;
    for (const [index, { start, end, isConflict, mark }] of places.entries()) {
      const from = Math.max(start, position);
      // A sentence gives way to a conflict inside it.
      const to = Math.max(from, isConflict ? end : Math.min(end, places[index + 1]?.start ?? end));
      mark.textContent = text.slice(from, to);
      mark.tabIndex = -1;
      pieces.push(text.slice(position, from), mark);
      position = to;
    }
    pieces.push(text.slice(position));
    fillSheet(this.#sheet, pieces);
  }
}

function locate(mark: HTMLElement | undefined): void {
  mark?.scrollIntoView({ block: 'center' });
  mark?.focus({ preventScroll: true });
}
