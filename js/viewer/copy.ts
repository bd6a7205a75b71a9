// Selecting and copying one version, including the parts of a selection that are folded or not drawn.

import type { Side } from '../redline/model.js';
import { closest } from './dom.js';
import { drawRow } from './draw-line.js';
import type { Pane } from './pane.js';
import { textNodes } from './reading.js';

/** Browsers differ in how they give the selection inside a shadow root. */
export function selectedRange(root: ShadowRoot): Range | null {
  const selection = document.getSelection();
  if (selection?.type !== 'Range') return null;
  const own = (root as { getSelection?: () => Selection | null }).getSelection?.();
  const found = own?.rangeCount
    ? own.getRangeAt(0)
    : (selection.getComposedRanges?.({ shadowRoots: [root] })[0] ?? selection.getRangeAt(0));
  const range = new Range();
  range.setStart(found.startContainer, found.startOffset);
  range.setEnd(found.endContainer, found.endOffset);
  return range;
}

function partText(part: Element, side: Side, range?: Range): string {
  let text = '';
  let isAfterGap = false;
  for (const node of textNodes(part, side)) {
    if (range && !range.intersectsNode(node)) continue;
    const start = node === range?.startContainer ? range.startOffset : 0;
    const piece = node.data.slice(start, node === range?.endContainer ? range.endOffset : undefined);
    // The other version's words, left out, had a space on both sides.
    if (node.parentElement?.tagName === 'TR') text += '\t';
    else text += isAfterGap && text.endsWith(' ') && !closest(node, 'pre') ? piece.replace(/^ /, '') : piece;
    isAfterGap = node.nextSibling instanceof Element;
  }
  return text;
}

/** With no range, all of it. */
function selectedText(pane: Pane, range: Range | undefined, side: Side): string {
  const { model, list, lines } = pane;
  const touched = [...list.drawn].filter(([, line]) => range?.intersectsNode(line)).map(([index]) => index);
  const [first, last] = range ? [Math.min(...touched), Math.max(...touched)] : [0, lines.length - 1];
  const texts: string[] = [];
  for (let index = first; model && index <= last; index++) {
    const line = lines[index];
    const edge = !line?.isFold && (index === first || index === last) && list.drawn.get(index);
    if (edge) texts.push(partText(edge, side, range));
    else
      for (const part of line?.rows.flatMap((row) => drawRow(model, row, side) ?? []) ?? [])
        texts.push(partText(part, side));
  }
  return texts.filter(Boolean).join('\n');
}

export function copyOneSide(pane: Pane, root: ShadowRoot): void {
  const { scroller, content } = pane;
  // A selection can only span what is drawn, so "all" is remembered, and stretched over each new screen.
  let isAll = false;
  const selectDrawn = () => document.getSelection()?.setBaseAndExtent(content, 0, content, content.childNodes.length);
  scroller.addEventListener('scroll', () => isAll && selectedRange(root) && selectDrawn(), { passive: true });
  content.addEventListener('pointerdown', ({ target, shiftKey, button }) => {
    const half = closest(target, '.old, .new');
    if (half && !shiftKey && button === 0) scroller.dataset.selecting = half.className;
  });
  scroller.addEventListener('selectstart', () => {
    isAll = false;
  });
  scroller.addEventListener('keydown', (event) => {
    if (event.key !== 'a' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    scroller.dataset.selecting ??= 'new';
    isAll = true;
    selectDrawn();
  });
  scroller.addEventListener('copy', (event) => {
    const range = selectedRange(root);
    if (!range || !content.contains(range.commonAncestorContainer)) return;
    const half = closest(range.startContainer, '.old, .new')?.className;
    const side = pane.layout === 'inline' ? 'new' : ((scroller.dataset.selecting ?? half ?? 'new') as Side);
    const text = selectedText(pane, isAll ? undefined : range, side);
    // Inline, a selection of nothing but deleted words is meant as it is.
    const isOnlyDeleted = pane.layout === 'inline' && !text.trim();
    event.clipboardData?.setData('text/plain', isOnlyDeleted ? selectedText(pane, range, 'old') : text);
    event.preventDefault();
  });
}
