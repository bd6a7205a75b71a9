// One conflict: its three versions, and the ways to settle it.
import type { Conflict } from 'anchorline';
import { copyOf, element, find, onAction, part } from '../dom.js';
import { contextOf } from '../words.js';
import { type Choice, type Settlement, TAKES } from './settlement.js';

const OUTCOMES = { ours: 'Took ours', theirs: 'Took theirs', both: 'Took both', typed: 'Your wording' };

interface Listeners {
  /** Undefined reopens the conflict. */
  onChoice(choice: Choice | undefined): void;
  onLocate(): void;
}

export class ConflictCard {
  readonly root = copyOf('conflict');
  readonly #box = find('textarea', HTMLTextAreaElement, this.root);
  readonly #choice: () => Choice | undefined;

  constructor(settlement: Settlement, conflict: Conflict, index: number, { onChoice, onLocate }: Listeners) {
    this.#choice = () => settlement.choices.get(index);
    part('.number', this.root).textContent = String(index + 1);
    for (const version of ['base', 'ours', 'theirs'] as const) {
      const [text, span] = [settlement.texts[version], conflict[version]];
      const [before, after] = contextOf(text, span);
      const words = text.slice(span.start, span.end).trimEnd();
      const space = text.slice(span.start + words.length, span.end);
      const mark = words ? element('mark', version, [words]) : element('i', 'nothing', [space ? 'space' : 'nothing']);
      part(`dd.${version}`, this.root).append(before, mark, after && space, after);
    }

    for (const take of TAKES) onAction(this.root, take, () => onChoice(this.#choice() === take ? undefined : take));
    let hasTyped = false;
    this.#box.ariaLabel = `Your wording for conflict ${index + 1}`;
    this.#box.addEventListener('input', () => {
      hasTyped = true;
      onChoice({ typed: this.#box.value });
    });
    onAction(this.root, 'typed', () => {
      if (typeof this.#choice() === 'object') return onChoice(undefined);
      if (!hasTyped) this.#box.value = settlement.wording(index, this.#choice() ?? 'ours');
      onChoice({ typed: this.#box.value });
      this.#box.focus();
    });
    onAction(this.root, 'locate', onLocate);
    this.refresh();
  }

  refresh(): void {
    const choice = this.#choice();
    const chosen = typeof choice === 'object' ? 'typed' : choice;
    for (const action of Object.keys(OUTCOMES)) {
      part(`[data-action="${action}"]`, this.root).ariaPressed = String(action === chosen);
    }
    part('.outcome', this.root).textContent = chosen ? OUTCOMES[chosen] : 'To settle';
    this.root.classList.toggle('settled', chosen !== undefined);
    this.#box.hidden = chosen !== 'typed';
  }
}
