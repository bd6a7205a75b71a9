// Picks the change that the user points at, and shows it.

import { NodeSelection } from 'prosemirror-state';
import { DecorationSet, type EditorProps, type EditorView } from 'prosemirror-view';
import { covers, size } from '../../base/spans.js';
import type { Span } from '../../base/types.js';
import { ANY_MARK, drawControls } from '../look.js';
import { acceptChange, canDecide, current, narrowest, picking, rejectChange } from './commands.js';
import { PICKED_CLASS, paint, widgets } from './decorations.js';
import { order, type Pick, placeNamed } from './state.js';
import { cursorNear } from './steps.js';
import { span } from './tokens.js';

const pictures = new WeakMap<Pick, DecorationSet>();

function controls(view: EditorView): HTMLElement {
  const run = (command: typeof acceptChange) => () => {
    // The button is about to go, and may have the focus.
    view.focus();
    command(view.state, view.dispatch, view);
  };
  return drawControls(view.dom.ownerDocument, {
    Accept: run(acceptChange),
    Reject: view.editable ? run(rejectChange) : undefined,
  });
}

/** The buttons outlive a change in whether the editor is read-only. */
export function renewControls(view: EditorView): void {
  const [drawn, { children }] = [view.dom.querySelector('.anchorline-controls'), controls(view)];
  if (drawn?.childElementCount !== children.length) drawn?.replaceChildren(...children);
}

/** The whole redline, with the pick marked. */
export function showPick(pick: Pick, hasControls: boolean): DecorationSet {
  let picture = pictures.get(pick);
  if (!picture) {
    const { review, changes } = pick;
    const { decorations } = paint(review, pick, hasControls && canDecide(review, changes) ? controls : undefined);
    picture = DecorationSet.create(review.docs.new, decorations);
    pictures.set(pick, picture);
  }
  return picture;
}

/** ProseMirror scrolls only to a selection that the page has too, and a panel beside the editor takes that away. */
export function scrollToPick(view: EditorView, { place, cursor }: Pick): void {
  const isGone = place !== undefined && size(place.shown) === 0;
  const mark = view.dom.querySelector(`.${PICKED_CLASS}${isGone ? '.anchorline-point' : ':not(.anchorline-point)'}`);
  const { node } = view.domAtPos(cursor);
  const element = mark ?? (node.nodeType === node.ELEMENT_NODE ? (node as Element) : node.parentElement);
  // Test doubles of the DOM, such as jsdom, do not scroll.
  element?.scrollIntoView?.({ block: 'nearest' });
}

const isPlain = (event: MouseEvent) => event.button === 0 && !event.shiftKey && !event.ctrlKey && !event.metaKey;
const widgetAt = (event: Event) => event.composedPath().flatMap((target) => widgets.get(target) ?? [])[0];

/** What is gone has no position of its own, so the browser would put the cursor in whatever is beside it. */
function pickWidget(view: EditorView, event: MouseEvent): boolean {
  const widget = widgetAt(event);
  const now = widget && isPlain(event) && !view.composing && current(view.state);
  if (!now) return false;
  const place = placeNamed(now.review, widget.name, widget.position() ?? 0);
  event.preventDefault();
  view.focus();
  // What was drawn while typing may not be in the exact redline.
  if (!place) view.dispatch(order(now.tr, { pick: null }));
  else {
    const selection = cursorNear(now.tr.doc, place.cursor);
    view.dispatch(picking(now, { changes: [place.change], place, shouldScroll: false }, selection));
  }
  return true;
}

function pickText(view: EditorView, position: number, event: MouseEvent): boolean {
  const now = isPlain(event) && !view.composing && current(view.state);
  if (!now) return false;
  const { doc } = now.tr;
  const inside = view.posAtCoords({ left: event.clientX, top: event.clientY })?.inside ?? -1;
  const clicked = inside < 0 ? null : doc.nodeAt(inside);
  const isAtom = clicked?.isAtom && NodeSelection.isSelectable(clicked);
  const selection = isAtom ? NodeSelection.create(doc, inside) : cursorNear(doc, position);
  const placeAround = (range: Span) =>
    narrowest(now.review.places.filter(({ shown }) => size(shown) > 0 && covers(shown, range)));
  const target = event.target as Element;
  // At the edge of a mark, the cursor touches its neighbour too.
  const mark = isAtom ? null : target.closest(ANY_MARK);
  const marked =
    mark && view.dom.contains(mark) && span(view.posAtDOM(mark, 0), view.posAtDOM(mark, mark.childNodes.length));
  const place = (marked && placeAround(marked)) || placeAround(span(selection.from, selection.to));
  if (place) view.dispatch(picking(now, { changes: [place.change], place, shouldScroll: false }, selection));
  else if (now.pick) view.dispatch(order(now.tr.setSelection(selection), { pick: null }));
  // Other plugins may have a use for the click too, but a link is not to open when its change is picked.
  return Boolean(place && target.closest('a'));
}

export const pointerProps: EditorProps = {
  handleClick: pickText,
  handleDOMEvents: {
    mousedown: pickWidget,
    click(_view, event) {
      // A link that is gone is there to be picked, and not followed.
      if (widgetAt(event)) event.preventDefault();
    },
  },
};
