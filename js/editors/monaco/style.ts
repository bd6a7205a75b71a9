import type { editor } from 'monaco-editor';
import { addStyles } from '../look.js';

export const CURRENT_CLASS = 'anchorline-current';

/**
 * A marked bracket takes the mark's colour. The current change is ruled above and below, since Monaco cuts a mark into
 * many elements and an outline would show the seams. Buttons in a zone must rise above the lines, or no click reaches them.
 */
const RULES = `
.monaco-editor [class*="bracket-"]:is(.anchorline-inserted, .anchorline-moved-to, .anchorline-new-number) {
  color: var(--anchorline-ink);
}
.monaco-editor .${CURRENT_CLASS} {
  background: color-mix(in srgb, var(--anchorline-ink) 20%, transparent);
  box-shadow: 0 -1px var(--anchorline-ink), 0 1px var(--anchorline-ink);
}
.monaco-editor .view-zones .anchorline-controls { position: relative; z-index: 1; vertical-align: top; margin-block: -2px; top: 2px; }`;

/** The styles that all the plugins share, and Monaco's own. */
export class Style {
  readonly #editor: editor.ICodeEditor;
  readonly #element: HTMLStyleElement;

  constructor(target: editor.ICodeEditor) {
    this.#editor = target;
    this.#element = target.getContainerDomNode().ownerDocument.createElement('style');
    this.#element.textContent = RULES;
  }

  /** To be repeated: each model gets a new element, and an editor may be put in a shadow root after it is made. */
  apply(): void {
    const node = this.#editor.getDomNode();
    if (!node) return;
    addStyles(node);
    if (this.#element.parentNode !== node) node.append(this.#element);
  }

  remove(): void {
    this.#element.remove();
  }
}
