// One conflict between Word files: each reviewer's wording, and a button to take it.
import type { Doc } from 'anchorline';
import type { DocxMerge } from 'anchorline/docx';
import { placeInBase } from '../../js/frontends/word.js';
import { copyOf, element, part } from '../dom.js';
import { drawWording } from './card.js';

export class RivalsCard {
  readonly root = copyOf('rivals');
  readonly #rivals: { version: number; term: HTMLElement; button: HTMLElement }[];

  constructor(base: Doc, conflict: DocxMerge['conflicts'][number], number: number, onTake: (version: number) => void) {
    part('.number', this.root).textContent = `${number}${placeInBase(base, conflict.base.start)}`;
    part('dd', this.root).append(...drawWording(base.text, conflict.base, 'base'));
    const { start, end } = conflict.base;
    this.#rivals = conflict.rivals.map(({ version, text }, index) => {
      const inPlace = base.text.slice(0, start) + text + base.text.slice(end);
      const wording = drawWording(inPlace, { start, end: start + text.length }, index % 2 ? 'theirs' : 'ours');
      const [term, detail, button] = [element('dt', ''), element('dd', '', wording), element('button', '')];
      detail.dir = 'auto';
      button.addEventListener('click', () => onTake(version));
      part('dl', this.root).append(term, detail);
      part('.takes', this.root).append(button);
      return { version, term, button };
    });
  }

  refresh(authors: readonly string[], chosen: number | null): void {
    for (const { version, term, button } of this.#rivals) {
      term.textContent = button.textContent = authors[version] ?? '';
      button.ariaPressed = String(version === chosen);
    }
    part('.outcome', this.root).textContent = chosen === null ? 'To settle' : 'Settled';
    this.root.classList.toggle('settled', chosen !== null);
  }
}
