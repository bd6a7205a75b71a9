// One decision: the three versions of each of its places, and the ways to settle it.
import type { Choice, Conflict, Span } from 'anchorline';
import { copyOf, element, find, onAction, part } from '../dom.js';
import { contextOf, count } from '../words.js';
import { type Settlement, TAKES, type Texts } from './settlement.js';

const OUTCOMES = { ours: 'Took ours', theirs: 'Took theirs', both: 'Took both', typed: 'Your wording' };

interface Listeners {
  /** Null reopens the conflict. */
  onChoice(choice: Choice | null): void;
  /** `place` counts within the group. */
  onLocate(place: number): void;
}

export class ConflictCard {
  readonly root = copyOf('conflict');
  readonly #box = find('textarea', HTMLTextAreaElement, this.root);
  readonly #chosen: () => keyof typeof OUTCOMES | undefined;

  constructor(settlement: Settlement, group: number, { onChoice, onLocate }: Listeners) {
    this.#chosen = () => {
      const choice = settlement.choices[group] ?? undefined;
      return typeof choice === 'object' ? 'typed' : choice;
    };
    part('.number', this.root).textContent = String(group + 1);
    const places = settlement.groups[group] ?? [];
    this.root.classList.toggle('several', places.length > 1);
    for (const [index, conflict] of places.entries()) {
      const place = part('.places', this.root).appendChild(drawPlace(settlement.texts, conflict));
      onAction(place, 'locate-place', () => onLocate(index)).textContent = `Place ${index + 1} of ${places.length}`;
    }

    for (const take of TAKES) {
      onAction(this.root, take, () => onChoice(this.#chosen() === take ? null : take));
    }
    const carried = settlement.choices[group];
    let hasTyped = false;
    if (carried && typeof carried === 'object') [this.#box.value, hasTyped] = [carried.text, true];
    this.#box.ariaLabel = `Your wording for conflict ${group + 1}`;
    this.#box.addEventListener('input', () => {
      hasTyped = true;
      onChoice({ text: this.#box.value });
    });
    onAction(this.root, 'typed', () => {
      if (this.#chosen() === 'typed') return onChoice(null);
      if (!hasTyped) this.#box.value = settlement.wording(group);
      // Own words for several places all go to the first, so the document waits for a keystroke.
      if (hasTyped || places.length === 1) onChoice({ text: this.#box.value });
      this.#box.hidden = false;
      this.#box.focus();
    });
    onAction(this.root, 'locate', () => onLocate(0));
    this.refresh();
  }

  refresh(): void {
    const chosen = this.#chosen();
    for (const action of Object.keys(OUTCOMES)) {
      part(`[data-action="${action}"]`, this.root).ariaPressed = String(action === chosen);
    }
    part('.outcome', this.root).textContent = chosen ? OUTCOMES[chosen] : 'To settle';
    this.root.classList.toggle('settled', chosen !== undefined);
    this.#box.hidden = chosen !== 'typed';
  }
}

function drawPlace(texts: Texts, conflict: Conflict): HTMLElement {
  const place = copyOf('place');
  for (const version of ['base', 'ours', 'theirs'] as const) {
    part(`dd.${version}`, place).append(...drawWording(texts[version], conflict[version], version));
  }
  return place;
}

/** `total` counts the settled conflicts too. */
export function headlineOf(open: number, total: number): string {
  if (open > 0) return `${count(open, 'conflict')} to settle`;
  return total === 0 ? 'Merged with no conflicts' : 'Every conflict is settled';
}

/** A span, marked among the words around it. */
export function drawWording(text: string, span: Span, className: string): (Node | string)[] {
  const [before, after] = contextOf(text, span);
  const words = text.slice(span.start, span.end).trimEnd();
  const space = text.slice(span.start + words.length, span.end);
  const mark = words ? element('mark', className, [words]) : element('i', 'nothing', [space ? 'space' : 'nothing']);
  return [before, mark, after && space, after];
}
