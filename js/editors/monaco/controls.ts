// The buttons of the change that is picked. They float above the cursor, which is in it.
import type { editor } from 'monaco-editor';

/** `ContentWidgetPositionPreference.ABOVE`, and else `BELOW`. */
const PREFERENCE = [1, 2];
/** `PositionAffinity.LeftOfInjectedText`. */
const BEFORE_STRUCK_TEXT = 3;

export class Controls {
  readonly #editor: editor.ICodeEditor;
  #remove: (() => void) | undefined;

  constructor(target: editor.ICodeEditor) {
    this.#editor = target;
  }

  /** Text that is in a zone has no position, so there they follow it in the zone itself. */
  show(buttons: HTMLElement, struck: Element | undefined): void {
    this.hide();
    if (struck) {
      // Monaco would take a press for one on the zone, and move the cursor.
      for (const type of ['pointerdown', 'mousedown'])
        buttons.addEventListener(type, (event) => event.stopPropagation());
      struck.after(buttons);
      // Monaco hides its zones from screen readers.
      const hidden = struck.closest('.view-zones[aria-hidden]');
      hidden?.removeAttribute('aria-hidden');
      this.#remove = () => {
        buttons.remove();
        hidden?.setAttribute('aria-hidden', 'true');
      };
      return;
    }
    const box = buttons.ownerDocument.createElement('div');
    box.append(buttons);
    const widget: editor.IContentWidget = {
      getId: () => 'anchorline.controls',
      getDomNode: () => box,
      getPosition: () => ({
        position: this.#editor.getPosition(),
        preference: PREFERENCE,
        positionAffinity: BEFORE_STRUCK_TEXT,
      }),
    };
    this.#editor.addContentWidget(widget);
    this.#remove = () => this.#editor.removeContentWidget(widget);
  }

  hide(): void {
    this.#remove?.();
    this.#remove = undefined;
  }
}
