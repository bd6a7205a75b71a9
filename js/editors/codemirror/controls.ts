// The buttons of the change that is picked. They float, so that the text stays where it is under the pointer.

import { EditorState } from '@codemirror/state';
import { EditorView, showTooltip, type Tooltip } from '@codemirror/view';
import { pointClass } from '../clicks.js';
import { drawControls } from '../look.js';
import { acceptChange, isLocked, rejectChange } from './commands.js';
import { CURRENT_CLASS } from './decorations.js';
import { settings } from './original.js';
import { shownField } from './shown.js';

const inputs = [shownField, settings, EditorState.readOnly, EditorView.editable];

export const controls = showTooltip.compute(inputs, (state): Tooltip | null => {
  const { mark, listed } = state.field(shownField).picked ?? {};
  if (!mark || !listed?.change.isDecidable || !state.facet(settings)?.controls) return null;
  const create = (view: EditorView) => ({
    dom: drawControls(view.dom.ownerDocument, {
      Accept: () => acceptChange(view),
      Reject: isLocked(state) ? undefined : () => rejectChange(view),
    }),
    // Text that is gone has no position of its own.
    getCoords: (at: number) => {
      const point =
        mark.start === mark.end ? view.contentDOM.querySelector(`.${CURRENT_CLASS}.${pointClass(mark)}`) : null;
      return (point?.getClientRects()[0] ?? view.coordsAtPos(at)) as DOMRect;
    },
  });
  return { pos: state.selection.main.head, above: true, create };
});
