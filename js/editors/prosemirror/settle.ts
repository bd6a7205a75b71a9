// Settles changes: one version takes the other's tokens in its hunks. Rejecting alters the new, accepting the old.

import { Fragment, type Node } from 'prosemirror-model';
import { type Both, opposite, SIDES, type Side } from '../../base/change-set.js';
import { least } from '../../base/lists.js';
import { covers, size } from '../../base/spans.js';
import type { Span } from '../../base/types.js';
import type { Change } from './changes.js';
import { cellsAfter } from './columns.js';
import type { Hunk } from './hunks.js';
import { keepIgnored } from './ignored.js';
import { fittingItems } from './items.js';
import { labelsAfter } from './labels.js';
import type { Review } from './review.js';
import type { Rewrite, Settled } from './steps.js';
import { span, type Token, tokensIn } from './tokens.js';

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

/** `kept` are edits within the hunks that stay as they are on `side`. */
function exchange(
  docs: Both<Node>,
  side: Side,
  hunks: readonly Hunk[],
  kept: readonly Hunk[],
  rewrites: Both<Rewrite[]>,
  refit?: (token: Token) => Token[],
): Settled | null {
  const other = opposite(side);
  const tokens: Token[] = [];
  const replaced: Settled['replaced'] = [];
  const waiting = new Set(kept);
  let [done, length] = [0, 0];
  /** Returns what it did not copy as it was. */
  const copy = (from: Side, range: Span): Settled['replaced'] => {
    const altered: Settled['replaced'] = [];
    const write = (source: Span, written: readonly Token[]) => {
      const start = length;
      for (const token of written) {
        tokens.push(token);
        length += token.kind === 'whole' ? token.node.nodeSize : 1;
      }
      if (written.length !== 1 || written[0] !== source) altered.push({ from: source, to: span(start, length) });
    };
    let at = range.start;
    const takeUpTo = (end: number) => {
      for (const token of tokensIn(docs[from], span(at, end))) write(token, refit?.(token) ?? [token]);
    };
    for (const rewrite of rewrites[from]) {
      // A reference may be in a cell that has gone.
      if (!covers(span(at, range.end), rewrite)) continue;
      takeUpTo(rewrite.start);
      write(rewrite, rewrite.node ? [{ ...rewrite, kind: 'whole', node: rewrite.node }] : []);
      at = rewrite.end;
    }
    takeUpTo(range.end);
    return altered;
  };
  const keepUpTo = (end: number) => {
    for (const part of copy(side, span(done, end))) replaced.push(part);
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
  const { docs } = review;
  const [cells, labels] = [cellsAfter(review, chosen, side), labelsAfter(review, chosen, side)];
  const writing = (numbers: Both<Rewrite[]>) => {
    const on = (own: Side) => [...cells[own], ...numbers[own]].sort((a, b) => a.start - b.start || a.end - b.end);
    const given = [docs, side, hunks, kept, { old: on('old'), new: on('new') }] as const;
    const exact = exchange(...given);
    const fitted = exact ? null : exchange(...given, fittingItems(docs[side]));
    // Fitting may put back the very item that was to go.
    return exact ?? (fitted?.doc.eq(docs[side]) ? null : fitted);
  };
  const settled = writing(labels);
  // Counting may give a number back just as it was. One that is decided by itself is then taken as it is written.
  return settled?.doc.eq(docs[side]) ? writing({ old: [], new: [] }) : settled;
}

/** A quick test, which most changes pass, that they can be settled alone. */
function isPlain({ docs }: Review, changes: readonly Change[], side: Side): boolean {
  const [hunks, other] = [changes.flatMap((change) => change.hunks), opposite(side)];
  try {
    let doc = docs[side];
    for (const hunk of hunks.sort((a, b) => b[side].start - a[side].start || b[other].start - a[other].start))
      doc = doc.replace(hunk[side].start, hunk[side].end, docs[other].slice(hunk[other].start, hunk[other].end));
    return true;
  } catch {
    return false;
  }
}

/** Where the schema forbids some changes alone, as for a list's only item, the nearest go with them. */
function settleWithPartners(review: Review, changes: readonly Change[], side: Side): Settled & { all: Change[] } {
  const own = new Set(changes.map((change) => change.within ?? change));
  const together = (partners: readonly Change[]) => {
    const outer = new Set([...own, ...partners]);
    const all = review.changes.filter((each) => outer.has(each.within ?? each));
    const settled = settleOnly(review, all, side);
    return settled && { ...settled, all };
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
    const settled = together(partners);
    if (settled) return settled;
  }
  // Only a version that breaks its own schema gets here.
  const [before, { content }] = [review.docs[side], review.docs[opposite(side)]];
  const replaced = [{ from: span(0, before.content.size), to: span(0, content.size) }];
  return { doc: before.copy(content), replaced, all: review.changes };
}

/** The other changes that accepting or rejecting these would take along. */
export function partnersOf(review: Review, changes: readonly Change[]): Change[] {
  return SIDES.filter((side) => !isPlain(review, changes, side) && !settleOnly(review, changes, side))
    .flatMap((side) => settleWithPartners(review, changes, side).all)
    .filter((each) => !changes.includes(each) && !review.followers.has(each));
}

export function settle(review: Review, changes: readonly Change[], side: Side): Settled {
  const [before, source] = [review.docs[side], review.docs[opposite(side)]];
  const { doc, replaced } = settleOnly(review, changes, side) ?? settleWithPartners(review, changes, side);
  const takesAttributes = changes.some(({ hunks }) => hunks.length === 0);
  const settled = { doc: takesAttributes ? source.copy(doc.content) : doc, replaced };
  return { doc: keepIgnored(review.ignored, before, source, settled), replaced };
}
