// Gives nodes their `data-change`.

import { first, last, runs } from '../base/lists.js';
import { isBlock, isObject } from './elements.js';
import { attribute, createElement, type Element, isElement, isText, type Node, setAttribute, wrap } from './tree.js';

const ATTRIBUTE = 'data-change';
const WRAPPERS = { inserted: 'ins', 'moved-to': 'ins', restyled: 'ins', deleted: 'del', 'moved-from': 'del' } as const;

export type Fate = keyof typeof WRAPPERS;

export const fateOf = (element: Element) => attribute(element, ATTRIBUTE);

/** A redline that is compared again must not pass its own marks off as new ones. */
export function unmark(element: Element): void {
  if (element.attrs.length > 0 && Object.hasOwn(WRAPPERS, fateOf(element) ?? ''))
    setAttribute(element, ATTRIBUTE, undefined);
  for (const child of element.childNodes) if (isElement(child)) unmark(child);
}

export function markElement(element: Element, fate: Fate): void {
  setAttribute(element, ATTRIBUTE, fate);
}

const holdsBlock = (node: Node): boolean =>
  isBlock(node) || (isElement(node) && !isObject(node) && node.childNodes.some(holdsBlock));
const holdsWords = (node: Node): boolean =>
  isText(node) || node.nodeName === 'br' || (isElement(node) && !isObject(node) && node.childNodes.some(holdsWords));

export const isInline = (node: Node) => !holdsBlock(node);
export const isLineEnd = (node: Node) => isText(node) && node.value === '';

/**
 * Marks nodes, given in order, by the fates of their leaves. An element that holds moved text beside other text has
 * the fate `mixed`, and the move is marked inside it.
 */
export function mark(nodes: readonly Node[], fates: ReadonlyMap<Node, Fate>, mixed: Fate, inherited?: Fate): void {
  const within = (node: Node, found: Set<Fate>): Set<Fate> => {
    const own = fates.get(node);
    if (own) found.add(own);
    else if (isElement(node)) for (const child of node.childNodes) within(child, found);
    return found;
  };
  const items = nodes.flatMap((node) => {
    const [own, other] = within(node, new Set());
    return own
      ? { node, fate: other ? mixed : own, isMixed: Boolean(other), isWords: isInline(node) && holdsWords(node) }
      : [];
  });
  const groups = runs(items, (run, { node, fate, isWords }) => {
    const before = last(run);
    return (
      isWords &&
      before.isWords &&
      fate === before.fate &&
      node.parentNode === before.node.parentNode &&
      !isLineEnd(before.node)
    );
  });
  for (const group of groups) {
    const { node, fate, isWords } = first(group);
    for (const item of group) if (item.isMixed) mark([...(item.node as Element).childNodes], fates, mixed, fate);
    if (fate === inherited || isLineEnd(node)) continue;
    const marked = isWords ? createElement(WRAPPERS[fate]) : (node as Element);
    if (isWords) wrap(node, last(group).node, marked);
    markElement(marked, fate);
  }
}
