// Picks the change that is clicked.

import { type EditorView, ViewPlugin } from '@codemirror/view';
import { markAround } from '../clicks.js';
import type { Clicked } from '../redline.js';
import { upToDate } from './commands.js';
import { BLOCKS_CLASS } from './decorations.js';
import { show } from './shown.js';

function clickedBy({ target, button, shiftKey }: MouseEvent, view: EditorView): Clicked | undefined {
  const element = (target as Element).closest(`.${BLOCKS_CLASS}`)?.firstElementChild ?? (target as Element);
  const mark = button === 0 && !shiftKey ? markAround(element) : undefined;
  return mark && { ...mark, offset: view.posAtDOM(element) };
}

function pick(view: EditorView, clicked: Clicked): void {
  const picked = upToDate(view)?.pickClicked(clicked);
  if (!picked?.mark) return;
  const { start, end } = picked.mark;
  const selection = start === end ? { anchor: start } : view.state.selection;
  view.dispatch({ selection, effects: show.of(picked), userEvent: 'select.pointer' });
}

/** Text that is there waits for the button to be let go, since a drag or a double click selects it instead. */
export const clicks = ViewPlugin.define((): { pressed?: Clicked | undefined; destroy?(): void } => ({}), {
  eventHandlers: {
    mousedown(event, view) {
      const clicked = clickedBy(event, view);
      this.pressed = clicked?.oldStart === undefined ? clicked : undefined;
      if (!clicked || this.pressed) return false;
      view.focus();
      pick(view, clicked);
      return true;
    },
    mouseup(_event, view) {
      const { pressed } = this;
      const pickPressed = () => pressed && view.state.selection.main.empty && pick(view, pressed);
      // A press within a selection may start a drag, so the editor ends that selection only after this.
      if (view.state.selection.main.empty) pickPressed();
      else setTimeout(pickPressed);
      this.pressed = undefined;
    },
  },
});
