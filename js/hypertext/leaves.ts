// Finds a page's nodes by their offsets in its Doc.

import { firstPast } from '../base/bisect.js';
import { first, groupBy, last } from '../base/lists.js';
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
  const cuts = new Set<number>();
  for (const { start, end } of spans) cuts.add(start).add(end);
  const ahead = Array.from(Uint32Array.from(cuts).sort().reverse());
  const leaves: Leaf[] = [];
  for (const leaf of reading.leaves) {
    const inside: number[] = [];
    while (ahead.length > 0 && last(ahead) < leaf.end) {
      const offset = ahead.pop() as number;
      if (offset > leaf.start) inside.push(offset);
    }
    if (inside.length === 0) leaves.push(leaf);
    else for (const piece of cut(leaf, inside)) leaves.push(piece);
  }
  reading.leaves = leaves;
}

function cut(leaf: Leaf, offsets: readonly number[]): Leaf[] {
  const { node, text, looks, line } = leaf;
  if (!isText(node)) return [leaf];
  const { value } = node;
  let [start, written] = [leaf.start, 0];
  const pieces = [...offsets, leaf.end].map((end): Leaf => {
    const [from, shown] = [written, text.slice(start - leaf.start, end - leaf.start)];
    // One space that is shown may be a run of white space in the markup.
    if (value.length === text.length) written += shown.length;
    else
      for (let left = shown.length; left > 0; left--)
        if (isSpace(value[written++])) while (isSpace(value[written])) written++;
    const piece = { node: createText(value.slice(from, written)), text: shown, looks, line, start, end };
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
  const nodes = groupBy(leaves, ({ node }) => {
    while (!staying.has(parentOf(node))) node = parentOf(node);
    return node;
  });
  return { leaves, before, after, nodes };
}
