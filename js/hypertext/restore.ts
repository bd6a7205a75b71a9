// Copies what a gap had in the old page into the new one, where the parser will leave it.

import type { Both } from '../base/change-set.js';
import { first, last, runs } from '../base/lists.js';
import { canStand, isBlock, isGrid, isObject, isPart, isUnseen, LISTS } from './elements.js';
import type { Stretch } from './leaves.js';
import { endsLine, type Leaf } from './lines.js';
import { isNumbered } from './lists.js';
import { type Fate, isInline, isLineEnd, mark } from './mark.js';
import { lastLineOf, type Slot } from './slots.js';
import {
  ancestorsOf,
  attribute,
  childBefore,
  createElement,
  type Element,
  insert,
  isElement,
  isHtml,
  type Node,
  parentOf,
  setAttribute,
} from './tree.js';

/** `slots` are in order, and the nodes stay in theirs. */
export function restore({ old, new: now }: Both<Stretch>, slots: readonly Slot[], fateOf: (leaf: Leaf) => Fate): void {
  const fates = new Map(old.leaves.map((leaf) => [leaf.node, fateOf(leaf)]));
  const startsLine = ({ before }: Stretch) => !before || endsLine(before);
  const lastLine = startsLine(old) || old.leaves.some(endsLine) ? lastLineOf(old) : new Set<Node>();
  const batches = runs([...old.nodes.keys()], ([one], node) => {
    const other = one as Node;
    return (
      node.parentNode === other.parentNode &&
      isInline(node) === isInline(other) &&
      lastLine.has(node) === lastLine.has(other)
    );
  });

  const lineBreak = (fate: Fate) => {
    const element = createElement('br');
    fates.set(element, fate);
    return element;
  };

  let open = slots;
  for (const batch of batches) {
    const opensLine = lastLine.has(first(batch));
    // The end of a line shows only after its words, or where the new page runs on.
    const shown = batch.filter(
      (node, at) => !isLineEnd(node) || !startsLine(now) || (at > 0 && !isObject(batch[at - 1] as Node)),
    );
    const copies = shown.map((node) => (isLineEnd(node) ? lineBreak(fates.get(node) as Fate) : copy(node, fates)));
    if (copies.length === 0) continue;
    const { nodes, slot } = findRoom(
      copies,
      parentOf(first(batch)),
      open.filter((own) => own.opensLine || !opensLine),
    );
    if (!slot) continue;
    open = open.slice(open.indexOf(slot));
    for (const [at, node] of shown.entries())
      keepMarker(copies[at] as Node, first(old.nodes.get(node) ?? []), slot, node);
    // A line that has no element of its own would run on from one that has none either.
    const previous = childBefore(slot.parent, slot.before);
    if (previous && isLineEnd(previous) && isInline(first(nodes))) nodes.unshift(lineBreak('deleted'));
    insert(slot.parent, nodes, slot.before);
    for (const node of nodes) makeReadable(node);
    mark(nodes, fates, 'deleted');
  }
}

/** The slot for nodes that lay in `parent`, and the nodes in whatever they need around them there. */
function findRoom(
  copies: Node[],
  oldParent: Element,
  slots: readonly Slot[],
): { nodes: Node[]; slot: Slot | undefined } {
  let [nodes, parent] = [copies, oldParent];
  const enclose = () => {
    const shell = shallowCopy(parent);
    insert(shell, nodes);
    [nodes, parent] = [[shell], parentOf(parent)];
  };
  const isCarriedOver = () => slots.some(({ counterpart }) => counterpart === parent);
  const fitting = () => slots.filter((slot) => nodes.every((node) => canStand(node, slot.parent)));
  // Words stay bold where the new page has no bold, and a row comes with its table where it has none.
  while (!isBlock(parent) && !isCarriedOver()) enclose();
  while (
    nodes.some(isPart) &&
    parent.tagName !== 'body' &&
    !fitting().some(({ counterpart }) => counterpart === parent)
  )
    enclose();

  const candidates = fitting();
  // Words go on with a line, and only blocks look further out.
  const homes = nodes.every(isInline) ? [parent] : [parent, ...ancestorsOf(parent)];
  const [home] = homes.flatMap((own) => candidates.find(({ counterpart }) => counterpart === own) ?? []);
  const plain = candidates.filter((slot) => !LISTS.has(slot.parent.tagName));
  const nearest = slots.every(({ opensLine }) => opensLine) ? last(plain) : first(plain);
  return { nodes, slot: home ?? nearest ?? slots.findLast((slot) => !isGrid(slot.parent)) };
}

function shallowCopy(element: Element): Element {
  const own = { ...element, childNodes: [] };
  // The id may be on what moved, or on what took its place. Within a drawing, other parts need it.
  if (isHtml(own)) setAttribute(own, 'id', undefined);
  return own;
}

/** The old page's scripts and styles stay out: they would act on the new one. */
function copy(node: Node, fates: Map<Node, Fate>): Node {
  const own = isElement(node) ? shallowCopy(node) : { ...node };
  if (isElement(node)) {
    const children = node.childNodes.filter((child) => !isUnseen(child));
    insert(
      own as Element,
      children.map((child) => copy(child, fates)),
    );
  }
  const fate = fates.get(node);
  if (fate) fates.set(own, fate);
  return own;
}

/** An item that is gone shows the number that it had, and is not counted among those that follow. */
function keepMarker(own: Node, { line: { item } }: Leaf, slot: Slot, original: Node): void {
  if (item?.element !== original || (!isNumbered(item) && slot.parent.tagName !== 'ol')) return;
  const style = [
    attribute(own as Element, 'style'),
    `list-style-type: '${item.marker} '`,
    'counter-increment: list-item 0',
  ];
  setAttribute(own as Element, 'style', style.filter(Boolean).join('; '));
}

/** Makes a plain box of each element that could not be read back where it is, as a link within a link. */
function makeReadable(node: Node): void {
  if (!isElement(node) || !isHtml(node)) return;
  if (!canStand(node, parentOf(node))) {
    const wasBlock = isBlock(node);
    node.nodeName = node.tagName = 'div';
    if (!wasBlock || !canStand(node, parentOf(node))) node.nodeName = node.tagName = 'span';
    if (wasBlock && !isBlock(node)) node.attrs = [{ name: 'style', value: 'display: block' }];
  }
  // What else a table holds has no words, as a <form> between its rows.
  if (isGrid(node)) node.childNodes = node.childNodes.filter((child) => canStand(child, node));
  for (const child of node.childNodes) makeReadable(child);
}
