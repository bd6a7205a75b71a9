import { find } from './dom.js';
import type { Source } from './files.js';

interface Listeners {
  onEdit(): void;
  onFiles(files: File[], editor: Editor): void;
}

/** A labelled box for one text, with a file picker. */
export class Editor {
  readonly root: HTMLElement;
  readonly #box: HTMLTextAreaElement;
  readonly #description: HTMLElement;

  constructor(id: string, title: string, listeners: Listeners) {
    const template = find('#editor', HTMLTemplateElement).content;
    this.root = document.importNode(find('.editor', HTMLElement, template), true);
    this.#box = find('textarea', HTMLTextAreaElement, this.root);
    this.#description = find('.source', HTMLElement, this.root);

    this.#box.id = id;
    this.#box.ariaLabel = title;
    find('.title', HTMLElement, this.root).textContent = title;
    this.#box.addEventListener('input', () => {
      this.#describe('');
      listeners.onEdit();
    });

    const picker = find('input', HTMLInputElement, this.root);
    const button = find('button', HTMLButtonElement, this.root);
    button.ariaLabel = `Open file for ${title}`;
    button.addEventListener('click', () => picker.click());
    picker.addEventListener('change', () => {
      listeners.onFiles([...(picker.files ?? [])], this);
      // Otherwise picking the same file again would fire no event.
      picker.value = '';
    });
  }

  /** A text box gives every kind of line end as LF, so a CRLF file merges cleanly with an LF one. */
  get text(): string {
    return this.#box.value;
  }

  get source(): Source {
    return { text: this.text, description: this.#description.title };
  }

  set source({ text, description }: Source) {
    this.#box.value = text;
    this.#box.scrollTop = 0;
    this.#describe(description);
  }

  #describe(description: string): void {
    this.#description.textContent = description;
    this.#description.title = description;
  }
}
