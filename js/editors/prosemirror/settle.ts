// Settles changes: one version takes the other's tokens in its hunks. Rejecting alters the new, accepting the old.

import { Fragment, type Node } from 'prosemirror-model';
import type { Side } from '../../base/change-set.js';
import { least } from '../../base/lists.js';
import type { Span } from '../../base/types.js';
import type { Change } from './changes.js';
import type { Hunk } from './hunks.js';
import { keepIgnored } from './ignored.js';
import { type Label, labelsAfter } from './labels.js';
import type { Review } from './review.js';
import type { Settled } from './steps.js';
import { type Both, covers, size, span, type Token, tokensIn } from './tokens.js';

/** How many of the nearest changes are tried one by one as the partner of a change that cannot stand alone. */
const PARTNERS = 4;

/** Null unless the tokens nest, and every node that they open may hold what it is given. */
function build(root: Node, tokens: readonly Token[]): Node | null {
  const stack = [{ node: root, children: [] as Node[] }];
  const close = () => {
    const { node, children } = stack.pop() as (typeof stack)[0];
    const content = Fragment.fromArray(children);
    return node.type.validContent(content) ? node.copy(content) : null;
  };
  for (const { kind, node } of tokens) {
    if (kind === 'open') stack.push({ node, children: [] });
    else {
      const child = kind === 'whole' ? node : close();
      if (!child || !stack.at(-1)?.children.push(child)) return null;
    }
  }
  return stack.length === 1 ? close() : null;
}

const opposite = (side: Side): Side => (side === 'old' ? 'new' : 'old');

/** `kept` are edits within the hunks that stay as they are on `side`. `labels` are written afresh wherever they end up. */
function exchange(
  docs: Both<Node>,
  side: Side,
  hunks: readonly Hunk[],
  kept: readonly Hunk[],
  labels: Both<Label[]>,
): Settled | null {
  const other = opposite(side);
  const tokens: Token[] = [];
  const replaced: Settled['replaced'] = [];
  const waiting = new Set(kept);
  let [done, length] = [0, 0];
  const take = (from: Side, range: Span) => {
    for (const token of tokensIn(docs[from], range)) tokens.push(token);
    length += size(range);
  };
  /** Returns the labels that it replaced. */
  const copy = (from: Side, range: Span): Settled['replaced'] => {
    let at = range.start;
    const relabelled = labels[from]
      .filter((label) => covers(range, label))
      .map((label) => {
        take(from, span(at, label.start));
        tokens.push({ kind: 'whole', ...label });
        [at, length] = [label.end, length + label.node.nodeSize];
        return { from: label, to: span(length - label.node.nodeSize, length) };
      });
    take(from, span(at, range.end));
    return relabelled;
  };
  const keepUpTo = (end: number) => {
    for (const label of copy(side, span(done, end))) replaced.push(label);
  };
  for (const hunk of hunks) {
    keepUpTo(hunk[side].start);
    const start = length;
    let at = hunk[other].start;
    for (const edit of size(hunk[other]) > 0 ? kept.filter((edit) => covers(hunk[other], edit[other])) : []) {
      // A block between two of a moved run touches both.
      if (!waiting.delete(edit)) continue;
      copy(other, span(at, edit[other].start));
      copy(side, edit[side]);
      at = edit[other].end;
    }
    copy(other, span(at, hunk[other].end));
    replaced.push({ from: hunk[side], to: span(start, length), link: hunk.link, isCarried: hunk.isCarried });
    done = hunk[side].end;
  }
  keepUpTo(docs[side].content.size);
  const doc = build(docs[side], tokens);
  return doc && { doc, replaced };
}

/** Just these changes, if the schema allows it. */
function settleOnly(review: Review, changes: readonly Change[], side: Side): Settled | null {
  const [chosen, other] = [new Set(changes), opposite(side)];
  const hunks = changes
    .filter(({ within }) => !within || !chosen.has(within))
    .flatMap((change) => change.hunks)
    .sort((a, b) => a[side].start - b[side].start || a[side].end - b[side].end || a[other].start - b[other].start);
  // A label in a moved block is written afresh, so it is no edit to keep.
  const kept = review.changes
    .filter((each) => each.within && chosen.has(each.within) && !chosen.has(each) && !review.followers.has(each))
    .flatMap((edit) => edit.hunks)
    .sort((a, b) => a[other].start - b[other].start || a[other].end - b[other].end);
  const settled = exchange(review.docs, side, hunks, kept, labelsAfter(review, chosen, side));
  // Counting may give a number back just as it was. One that is decided by itself is then taken as it is written.
  return settled?.doc.eq(review.docs[side]) ? exchange(review.docs, side, hunks, kept, { old: [], new: [] }) : settled;
}

/** Where the schema forbids some changes alone, as for a list's only item, the nearest go with them. */
function settleWithPartners(review: Review, changes: readonly Change[], side: Side): Settled {
  const own = new Set(changes.map((change) => change.within ?? change));
  const together = (partners: readonly Change[]) => {
    const outer = new Set([...own, ...partners]);
    return settleOnly(
      review,
      review.changes.filter((each) => outer.has(each.within ?? each)),
      side,
    );
  };
  const apart = (a: Span, b: Span) => Math.max(0, a.start - b.end, b.start - a.end);
  const ownHunks = [...own].flatMap(({ hunks }) => hunks);
  const distance = ({ hunks }: Change) => least(hunks, (a) => least(ownHunks, (b) => apart(a[side], b[side])));
  const nearest = review.changes
    .filter((each) => !own.has(each) && !each.within && each.hunks.length > 0)
    .map((each) => ({ each, distance: distance(each) }))
    .sort((a, b) => a.distance - b.distance)
    .map(({ each }) => each);
  for (const partners of [[], ...nearest.slice(0, PARTNERS).map((each) => [each])]) {
    const settled = together(partners);
    if (settled) return settled;
  }
  for (let count = 2; count <= nearest.length; count++) {
    if (!together(nearest.slice(0, count))) continue;
    // Some of those were only on the way to the one that was needed.
    let partners = nearest.slice(0, count);
    for (const each of nearest.slice(0, count - 1)) {
      const fewer = partners.filter((partner) => partner !== each);
      if (together(fewer)) partners = fewer;
    }
    return together(partners) as Settled;
  }
  // Only a version that breaks its own schema gets here.
  const [before, { content }] = [review.docs[side], review.docs[opposite(side)]];
  return { doc: before.copy(content), replaced: [{ from: span(0, before.content.size), to: span(0, content.size) }] };
}

export function settle(review: Review, changes: readonly Change[], side: Side): Settled {
  const [before, source] = [review.docs[side], review.docs[opposite(side)]];
  const { doc, replaced } = settleOnly(review, changes, side) ?? settleWithPartners(review, changes, side);
  const takesAttributes = changes.some(({ hunks }) => hunks.length === 0);
  const settled = { doc: takesAttributes ? source.copy(doc.content) : doc, replaced };
  return { doc: keepIgnored(review.ignored, before, source, settled), replaced };
}
