// What stands between the blocks that the engine paired: the ends of the lists and quotations around them, which a Doc
// does not show, and the nodes that have no partner.

import type { Node } from 'prosemirror-model';
import { firstPast } from '../../base/bisect.js';
import { type Both, SIDES, type Side } from '../../base/change-set.js';
import { groupBy } from '../../base/lists.js';
import { covers, size } from '../../base/spans.js';
import type { Span } from '../../base/types.js';
import type { HunkList } from './hunks.js';
import { childrenOf, span, type Token } from './tokens.js';

/** The tokens before each anchor, and after the last. */
export function gapsAround(root: Node, anchors: readonly Span[]): Token[][] {
  const gaps: Token[][] = [[]];
  const push = (token: Token) => {
    while ((anchors[gaps.length - 1]?.end ?? Infinity) <= token.start) gaps.push([]);
    const anchor = anchors[gaps.length - 1];
    if (!anchor || !covers(anchor, token)) gaps.at(-1)?.push(token);
  };
  const visit = (parent: Node, from: number) => {
    for (const child of childrenOf(parent, from)) {
      const { node, start, end } = child;
      const anchor = anchors[firstPast(anchors.length, (index) => (anchors[index] as Span).end > start)];
      if (!anchor || anchor.start >= end || covers(anchor, child)) {
        push(child);
        continue;
      }
      push({ kind: 'open', node, start, end: start + 1 });
      if (!node.isTextblock) visit(node, start + 1);
      push({ kind: 'close', node, start: end - 1, end });
    }
  };
  visit(root, 0);
  while (gaps.length <= anchors.length) gaps.push([]);
  return gaps;
}

/** Pairs the ends of the nodes around two blocks, innermost first. The deeper side's odd ones are left out. */
function pairEnds(old: readonly Token[], now: readonly Token[]): Both<Token>[] {
  const pairs: Both<Token>[] = [];
  for (let [a, b] = [0, 0]; a < old.length && b < now.length; ) {
    const pair = { old: old[a] as Token, new: now[b] as Token };
    const surplus = old.length - a - (now.length - b);
    const isPair = surplus === 0 || pair.old.node.isTextblock || pair.old.node.type === pair.new.node.type;
    if (isPair) pairs.push(pair);
    if (isPair || surplus > 0) a++;
    if (isPair || surplus < 0) b++;
  }
  return pairs;
}

/**
 * Whole nodes that both sides have, in order. The engine leaves them unpaired where they cross a pair that is none to
 * an editor, such as a paragraph and a row, and then no reject would ever make them the same.
 */
function pairEqual(old: readonly Token[], now: readonly Token[]): Both<Token>[] {
  const pairs: Both<Token>[] = [];
  const bySize = groupBy(
    now.filter(({ kind }) => kind === 'whole'),
    size,
  );
  for (const token of old.filter(({ kind }) => kind === 'whole')) {
    const from = pairs.at(-1)?.new.end ?? 0;
    const twin = bySize.get(size(token))?.find(({ node, start }) => start >= from && node.eq(token.node));
    if (twin) pairs.push({ old: token, new: twin });
  }
  return pairs;
}

/** The type, attributes and marks of two nodes that begin at these tokens. */
export function addOpeningHunks(hunks: HunkList, old: Token, now: Token): void {
  if (old.node.sameMarkup(now.node)) return;
  hunks.add('frame', span(old.start, old.start + 1), span(now.start, now.start + 1));
}

/** What lies between two pairs of blocks: nodes close, then others open, with whole nodes anywhere among them. */
export function addGapHunks(hunks: HunkList, tokens: Both<Token[]>, from: Both<number>): void {
  const [at, done] = [{ ...from }, { old: 0, new: 0 }];
  const passTo = (pair?: Both<Token>) => {
    const link = {};
    for (const side of SIDES) {
      for (let token = tokens[side][done[side]++]; token; token = tokens[side][done[side]++]) {
        if (token === pair?.[side]) break;
        const [old, now] = side === 'old' ? [token, span(at.new)] : [span(at.old), token];
        if (token.kind === 'whole') hunks.add('node', old, now);
        else hunks.add('frame', old, now, link);
        at[side] = token.end;
      }
    }
  };
  const ends = (all: Token[], kind: Token['kind']) => all.filter((token) => token.kind === kind);
  const closings = pairEnds(ends(tokens.old, 'close'), ends(tokens.new, 'close'));
  const openings = pairEnds(ends(tokens.old, 'open').reverse(), ends(tokens.new, 'open').reverse()).reverse();
  const pass = (pair: Both<Token>) => {
    passTo(pair);
    if (pair.old.kind === 'open') addOpeningHunks(hunks, pair.old, pair.new);
    [at.old, at.new] = [pair.old.end, pair.new.end];
  };
  for (const pair of [...closings, ...openings, undefined]) {
    const before = (side: Side) => tokens[side].slice(done[side], pair && tokens[side].indexOf(pair[side]));
    pairEqual(before('old'), before('new')).forEach(pass);
    if (pair) pass(pair);
  }
  passTo();
}
