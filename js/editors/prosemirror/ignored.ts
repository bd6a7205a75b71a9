// Attributes that are no part of the redline, such as the ids that another plugin gives to blocks.

import { type Attrs, Fragment, type Node } from 'prosemirror-model';
import { groupBy } from '../../base/lists.js';
import type { Span } from '../../base/types.js';
import { draft, type Settled } from './steps.js';
import { tokensIn } from './tokens.js';

/** Returns a function that gives a node with these attributes blank throughout. Positions stay as they are. */
export function blanking(names: readonly string[]): (node: Node) => Node {
  if (names.length === 0) return (node) => node;
  const known = new WeakMap<Node, Node>();
  const blank = (attrs: Attrs) => ({ ...attrs, ...Object.fromEntries(names.map((name) => [name, null])) });
  return function blanked(node: Node): Node {
    let result = known.get(node);
    if (!result) {
      const marks = node.marks.map(({ type, attrs }) => type.create(blank(attrs)));
      const children = Array.from({ length: node.childCount }, (_, index) => blanked(node.child(index)));
      result = node.isText ? node.mark(marks) : node.type.create(blank(node.attrs), Fragment.from(children), marks);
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
export function keepIgnored(names: readonly string[], before: Node, source: Node, { doc, replaced }: Settled): Node {
  if (names.length === 0) return doc;
  const tr = draft(doc);
  const arrivals = [...groupBy(replaced, (part) => part.link ?? part).values()].flatMap((parts) => {
    const gone = parts.flatMap(({ from }) => nodesStartingIn(before, from)).map(({ node }) => node);
    return parts
      .flatMap(({ to }) => nodesStartingIn(doc, to))
      .map(({ node, start }) => {
        const index = gone.findIndex((each) => each.isTextblock === node.isTextblock && each.isLeaf === node.isLeaf);
        return { node, start, former: index < 0 ? undefined : gone.splice(index, 1)[0] };
      });
  });
  for (const name of names) {
    if (name in doc.attrs) tr.setDocAttribute(name, before.attrs[name]);
    const holders = arrivals.filter(({ node }) => name in node.attrs);
    const isNew = ({ former }: (typeof arrivals)[0]) => !former || !(name in former.attrs);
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
