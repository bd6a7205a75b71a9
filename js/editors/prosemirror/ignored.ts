// Attributes that are no part of the redline, such as the ids that another plugin gives to blocks.

import { Fragment, type Mark, type Node } from 'prosemirror-model';
import { groupBy } from '../../base/lists.js';
import type { Span } from '../../base/types.js';
import { draft, type Settled } from './steps.js';
import { tokensIn } from './tokens.js';

export interface Ignored {
  name: string;
  /** The nodes on which it is ignored. Default: every node and mark. */
  types?: readonly unknown[];
}

const isOn = ({ name, types }: Ignored, { type, attrs }: Node | Mark) =>
  name in attrs && (types?.includes(type) ?? true);

/** Returns a function that gives a node with these attributes blank throughout. Positions stay as they are. */
export function blanking(ignored: readonly Ignored[]): (node: Node) => Node {
  if (ignored.length === 0) return (node) => node;
  const known = new WeakMap<Node, Node>();
  const blank = (owner: Node | Mark) => ({
    ...owner.attrs,
    ...Object.fromEntries(ignored.filter((each) => isOn(each, owner)).map(({ name }) => [name, null])),
  });
  return function blanked(node: Node): Node {
    let result = known.get(node);
    if (!result) {
      const marks = node.marks.map((mark) => mark.type.create(blank(mark)));
      const children = Array.from({ length: node.childCount }, (_, index) => blanked(node.child(index)));
      result = node.isText ? node.mark(marks) : node.type.create(blank(node), Fragment.from(children), marks);
      known.set(node, result);
    }
    return result;
  };
}

const nodesStartingIn = (doc: Node, range: Span) =>
  tokensIn(doc, range, true).filter(({ kind, node }) => kind !== 'close' && !node.isText);

function countValues(doc: Node, name: string): Map<unknown, number> {
  const counts = new Map<unknown, number>();
  doc.descendants(({ attrs }) => void counts.set(attrs[name], (counts.get(attrs[name]) ?? 0) + 1));
  return counts;
}

/**
 * The settled document, with what `before` had for these attributes: a node that only moved or changed its type keeps
 * its id. A node that comes from `source` alone brings its own, unless that was unique there and is now in use.
 */
export function keepIgnored(ignored: readonly Ignored[], before: Node, source: Node, { doc, replaced }: Settled): Node {
  if (ignored.length === 0) return doc;
  const tr = draft(doc);
  const arrivals = [...groupBy(replaced, (part) => part.link ?? part).values()].flatMap((parts) => {
    const nodesIn = (root: Node, end: 'from' | 'to') =>
      parts.flatMap((part) => nodesStartingIn(root, part[end]).map((token) => ({ ...token, part })));
    const [gone, come] = [nodesIn(before, 'from'), nodesIn(doc, 'to')];
    const [were, are] = [new Set(gone.map(({ node }) => node)), new Set(come.map(({ node }) => node))];
    // Without the blocks that a move only carries, and those that stayed themselves, both ends are in the same order.
    const free = gone.filter(({ node, part }) => !part.isCarried && !are.has(node)).map(({ node }) => node);
    return come.map(({ node, start, part }) => {
      if (were.has(node)) return { node, start, former: node };
      const index = free.findIndex((each) => each.isTextblock === node.isTextblock && each.isLeaf === node.isLeaf);
      return { node, start, former: index < 0 || part.isCarried ? undefined : free.splice(index, 1)[0] };
    });
  });
  for (const attribute of ignored) {
    const { name } = attribute;
    if (isOn(attribute, doc)) tr.setDocAttribute(name, before.attrs[name]);
    const holders = arrivals.filter(({ node }) => isOn(attribute, node));
    const isNew = ({ former }: (typeof arrivals)[0]) => !former || !isOn(attribute, former);
    for (const each of holders) if (!isNew(each)) tr.setNodeAttribute(each.start, name, each.former?.attrs[name]);
    const [there, here] = [countValues(source, name), countValues(tr.doc, name)];
    for (const { node, start } of holders.filter(isNew)) {
      const isDoubled = there.get(node.attrs[name]) === 1 && here.get(node.attrs[name]) !== 1;
      const fallback = node.type.spec.attrs?.[name]?.default;
      if (isDoubled && fallback !== undefined) tr.setNodeAttribute(start, name, fallback);
    }
  }
  return tr.doc;
}
