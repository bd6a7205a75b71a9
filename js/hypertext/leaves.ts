// Finds a page's nodes by their offsets in its Doc.

import { firstPast } from '../base/bisect.js';
import { first } from '../base/lists.js';
import type { Span } from '../base/types.js';
import type { Leaf } from './lines.js';
import type { Reading } from './read.js';
import {
  ancestorsOf,
  createText,
  insert,
  isSpace,
  isText,
  type Node,
  nextSibling,
  parentOf,
  type Text,
} from './tree.js';

/** The index of the first leaf that ends after an offset. */
export const leafAt = (leaves: readonly Leaf[], offset: number) =>
  firstPast(leaves.length, (index) => (leaves[index] as Leaf).end > offset);

/** Splits text nodes, so that each of the spans has whole leaves. */
export function cutAround(reading: Reading, spans: readonly Span[]): void {
  const cuts = Uint32Array.from(new Set(spans.flatMap(({ start, end }) => [start, end]))).sort();
  let next = 0;
  reading.leaves = reading.leaves.flatMap((leaf) => {
    const inside: number[] = [];
    for (; (cuts[next] ?? Infinity) < leaf.end; next++)
      if ((cuts[next] as number) > leaf.start) inside.push(cuts[next] as number);
    return inside.length > 0 ? cut(leaf, inside) : leaf;
  });
}

function cut(leaf: Leaf, offsets: readonly number[]): Leaf[] {
  const { node, text } = leaf;
  if (!isText(node)) return [leaf];
  const { value } = node;
  let [start, written] = [leaf.start, 0];
  const pieces = [...offsets, leaf.end].map((end): Leaf => {
    const [from, shown] = [written, text.slice(start - leaf.start, end - leaf.start)];
    // One space that is shown may be a run of white space in the markup.
    for (let left = shown.length; left > 0; left--) {
      const isRun = value.length > text.length && isSpace(value[written++]);
      while (isRun && isSpace(value[written])) written++;
    }
    if (value.length === text.length) written = end - leaf.start;
    const piece = { ...leaf, node: createText(value.slice(from, written)), text: shown, start, end };
    start = end;
    return piece;
  });
  insert(
    parentOf(node),
    pieces.slice(1).map((piece) => piece.node),
    nextSibling(node),
  );
  // The first piece stays in the node that was cut.
  node.value = (first(pieces).node as Text).value;
  first(pieces).node = node;
  return pieces;
}

/** The leaves of a span, and those on either side of it. */
export interface Stretch {
  leaves: Leaf[];
  before: Leaf | undefined;
  after: Leaf | undefined;
  /** The largest nodes that hold none but its leaves, each with those. */
  nodes: Map<Node, Leaf[]>;
}

export function stretchOf({ leaves: all, body }: Reading, { start, end }: Span): Stretch {
  const [from, to] = [leafAt(all, start), leafAt(all, end)];
  const [leaves, before, after] = [all.slice(from, to), all[from - 1], all[to]];
  const staying = new Set<Node>([body, ...[before, after].flatMap((leaf) => (leaf ? ancestorsOf(leaf.node) : []))]);
  const nodes = new Map<Node, Leaf[]>();
  for (const leaf of leaves) {
    let { node } = leaf;
    while (!staying.has(parentOf(node))) node = parentOf(node);
    if (!nodes.get(node)?.push(leaf)) nodes.set(node, [leaf]);
  }
  return { leaves, before, after, nodes };
}
