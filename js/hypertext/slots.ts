// The places in the new page at which something of the old one can be put back.

import type { Both } from '../base/change-set.js';
import { areOfOneFamily } from './elements.js';
import type { Stretch } from './leaves.js';
import { endsLine, type Leaf } from './lines.js';
import { ancestorsOf, type Element, type Node, nextSibling, parentOf } from './tree.js';

export interface Slot {
  parent: Element;
  /** Undefined at the end of the parent. */
  before: Node | undefined;
  /** The element of the old page that the parent stands for. */
  counterpart: Element | undefined;
  /** It is on the way in to the line in which the gap ends, past any whole lines that were added. */
  opensLine: boolean;
}

/** For the elements around a leaf of the new page, those around the same leaf in the old one. */
function counterparts(was: Leaf | undefined, is: Leaf | undefined, bodies: Both<Element>): Map<Element, Element> {
  const pairs = new Map<Element, Element>();
  if (was && is) {
    const candidates = ancestorsOf(was.node);
    for (const element of ancestorsOf(is.node)) {
      const index = candidates.findIndex((candidate) => areOfOneFamily(candidate, element));
      if (index >= 0) pairs.set(element, candidates.splice(0, index + 1)[index] as Element);
    }
  }
  pairs.set(bodies.new, bodies.old);
  return pairs;
}

/** The nodes that stand after the last end of a line in a stretch. */
export function lastLineOf({ leaves, nodes }: Stretch): Set<Node> {
  const start = leaves.findLast(endsLine)?.end ?? 0;
  return new Set([...nodes].filter(([, [leaf]]) => (leaf as Leaf).start >= start).map(([node]) => node));
}

/**
 * In order: out of each element that closes in the gap, and then into each that opens. Between two lists, that is the
 * end of an item, the end of its list, the body, the start of the next list and the start of its item. None is inside
 * a node that was added.
 */
export function slotsIn({ old, new: now }: Both<Stretch>, bodies: Both<Element>): Slot[] {
  const slots: Slot[] = [];
  const inward = now.after ? [now.after.node, ...ancestorsOf(now.after.node)].reverse() : [bodies.new];
  const added = [...now.nodes.keys()];

  const behind = counterparts(old.before, now.before, bodies);
  for (let node = now.before?.node; node && !inward.includes(node); node = parentOf(node)) {
    const parent = parentOf(node);
    slots.push({ parent, before: nextSibling(node), counterpart: behind.get(parent), opensLine: false });
  }

  const [ahead, lastLine] = [counterparts(old.after, now.after, bodies), lastLineOf(now)];
  const turn = inward.indexOf(slots.at(-1)?.parent ?? bodies.new);
  for (let level = turn; level === turn || level < inward.length - 1; level++) {
    const parent = inward[level] as Element;
    const own = added.filter((node) => node.parentNode === parent);
    for (const opensLine of [false, true]) {
      const before = own.find((node) => !opensLine || lastLine.has(node)) ?? inward[level + 1];
      slots.push({ parent, before, counterpart: ahead.get(parent), opensLine });
    }
  }
  return slots;
}
