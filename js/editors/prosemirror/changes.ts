// Turns the engine's comparison of two documents into changes in the editor's positions.

import type { Node } from 'prosemirror-model';
import { firstPast } from '../../base/bisect.js';
import type { CompareOptions, Equivalence, Match, Move, Span } from '../../base/types.js';
import { compare } from '../../calls/compare.js';
import { Aligner, type Hunk } from './aligner.js';
import { linesIn, linkBlockMove, linkSentenceMove } from './moves.js';
import { type Line, positionsOf, type Reading } from './read.js';
import { type Both, childrenOf, covers, type Side, span, type Token, textIn, tokensIn } from './tokens.js';

/** One thing to accept or reject. One without hunks is a change in the attributes of the document itself. */
export interface Change {
  hunks: Hunk[];
  /** For a move: the edits within it, which are changes of their own. */
  inner?: Hunk[];
  /** For such an edit: its move. */
  within?: Change;
}

export interface Redline {
  docs: Both<Node>;
  /** In order on both sides. Undoing them all gives the original. */
  hunks: Hunk[];
  changes: Change[];
  /** List items whose automatic number is another. That follows from other changes, and goes when they do. */
  renumbered: { position: number; was: string }[];
}

type Readings = Both<Reading>;
interface Pairing extends Both<Line[]> {
  match: Match;
}

const extent = (lines: readonly Line[]) => span((lines[0] as Line).start, (lines.at(-1) as Line).end);

function tokenOf({ node, start, end, isText }: Line): Token {
  return { kind: 'whole', node, start: start - Number(isText), end: end + Number(isText) };
}

function pairings(matches: readonly Match[], readings: Readings): Pairing[] {
  return matches.flatMap((match) => {
    const lines = (side: Side) => match[side].map((index) => readings[side].lines[index] as Line);
    const [old, now] = [lines('old'), lines('new')];
    if (old.length === 0 || now.length === 0) return [];
    const all = [...old, ...now];
    const isSound = all.every(({ isText }) => isText) || (all.length === 2 && old[0]?.node.type === now[0]?.node.type);
    return isSound ? [{ match, old, new: now }] : [];
  });
}

/** The tokens before each anchor, and after the last. */
function gapsAround(root: Node, anchors: readonly Span[]): Token[][] {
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

function alignPairing(aligner: Aligner, pairing: Pairing, readings: Readings): void {
  const { match } = pairing;
  const [old, now] = [pairing.old[0] as Line, pairing.new[0] as Line];
  if (!old.isText) {
    aligner.node(tokenOf(old), tokenOf(now));
    return;
  }
  if (match.old.length === match.new.length && old.node.content.eq(now.node.content)) return;
  const whole = { old: extent(pairing.old), new: extent(pairing.new) };
  const at = { old: old.start, new: now.start };
  const replace = (kind: Hunk['kind'], a: Span, b: Span) => {
    if (a.start < at.old || b.start < at.new || a.end > whole.old.end || b.end > whole.new.end) return;
    aligner.text(span(at.old, a.start), span(at.new, b.start));
    aligner.add(kind, a, b);
    [at.old, at.new] = [a.end, b.end];
  };
  const label = (line: Line) =>
    span(line.start, line.start + line.node.textContent.slice(0, line.labelLength).trimEnd().length);
  if (match.renumbered && old.labelLength > 0 && now.labelLength > 0) replace('label', label(old), label(now));
  for (const { oldStart, oldEnd, newStart, newEnd } of match.changes) {
    const [a, b] = [
      positionsOf(readings.old, span(oldStart, oldEnd)),
      positionsOf(readings.new, span(newStart, newEnd)),
    ];
    // The same words are an edit when their link has another target, which shows better as formatting.
    if (textIn(readings.old.root, a) !== textIn(readings.new.root, b)) replace('text', a, b);
  }
  aligner.text(span(at.old, whole.old.end), span(at.new, whole.new.end));
}

/** Hunks that make sense only together: the ends of a move, a column's cells, the two ends of a wrapper. */
function group(hunks: readonly Hunk[], docs: Both<Node>): Hunk[][] {
  const leaders = hunks.map((_, index) => index);
  const leaderOf = (index: number): number => (leaders[index] === index ? index : leaderOf(leaders[index] as number));
  const firstByLink = new Map<unknown, number>();
  const join = (link: unknown, index: number) => {
    if (!firstByLink.has(link)) firstByLink.set(link, index);
    leaders[leaderOf(index)] = leaderOf(firstByLink.get(link) as number);
  };
  const rise = (side: Side, hunk: Hunk) =>
    tokensIn(docs[side], hunk[side]).reduce(
      (sum, { kind }) => sum + Number(kind === 'open') - Number(kind === 'close'),
      0,
    );
  let [depth, wrapper] = [0, {}];
  for (const [index, hunk] of hunks.entries()) {
    if (hunk.link) join(hunk.link, index);
    const step = hunk.kind === 'frame' || hunk.kind === 'text' ? rise('new', hunk) - rise('old', hunk) : 0;
    if (step === 0) continue;
    if (depth === 0) wrapper = {};
    depth += step;
    join(wrapper, index);
  }
  const groups = new Map<number, Hunk[]>();
  for (const [index, hunk] of hunks.entries()) {
    const leader = leaderOf(index);
    if (!groups.get(leader)?.push(hunk)) groups.set(leader, [hunk]);
  }
  return [...groups.values()];
}

export function findChanges(readings: Readings, options: CompareOptions): Redline {
  const docs = { old: readings.old.root, new: readings.new.root };
  if (docs.old.eq(docs.new)) return { docs, hunks: [], changes: [], renumbered: [] };
  const { format: _format, detectMoves: _detectMoves, ...rest } = options;
  const equivalence: Equivalence = rest;
  const { matches, moves } = compare(readings.old.doc, readings.new.doc, options);
  const paired = pairings(matches, readings);
  const staying = paired.filter(({ match }) => !match.moved);
  const moved = paired.filter(({ match }) => match.moved && match.old.length === match.new.length);

  const movedLines = new Set(moved.flatMap((pairing) => [...pairing.old, ...pairing.new]));
  const aligner = new Aligner(docs, equivalence, (side, token) =>
    linesIn(readings[side], token).some((line) => movedLines.has(line)),
  );
  const anchors = { old: staying.map(({ old }) => extent(old)), new: staying.map((pairing) => extent(pairing.new)) };
  if (docs.new.inlineContent) aligner.text(span(0, docs.old.content.size), span(0, docs.new.content.size));
  else {
    const gaps = { old: gapsAround(docs.old, anchors.old), new: gapsAround(docs.new, anchors.new) };
    for (const [index, old] of gaps.old.entries()) {
      const from = { old: anchors.old[index - 1]?.end ?? 0, new: anchors.new[index - 1]?.end ?? 0 };
      aligner.gap({ old, new: gaps.new[index] as Token[] }, from);
      const pairing = staying[index];
      if (pairing) alignPairing(aligner, pairing, readings);
    }
  }

  const hunks = aligner.hunks();
  const edits = new Map<unknown, Hunk[]>();
  for (const move of moves) {
    const inner = new Aligner(docs, equivalence);
    if (linkMove(move, inner)) edits.set(move, inner.hunks());
  }
  function linkMove(move: Move, inner: Aligner): boolean {
    const ends = { old: positionsOf(readings.old, move.old), new: positionsOf(readings.new, move.new) };
    if (move.level === 'sentence') {
      if (!linkSentenceMove(hunks, move, ends, readings)) return false;
      inner.text(ends.old, ends.new);
      return true;
    }
    const members = moved.filter(({ match }) => {
      const { end } = readings.new.doc.blocks[match.new[0] as number] as Span;
      return move.new.start < end && end <= move.new.end;
    });
    const lines = { old: members.flatMap(({ old }) => old), new: members.flatMap((member) => member.new) };
    if (!linkBlockMove(hunks, move, lines, readings)) return false;
    for (const member of members) {
      const [old, now] = [member.old[0] as Line, member.new[0] as Line];
      if (old.isText) inner.opening(tokenOf(old), tokenOf(now));
      alignPairing(inner, member, readings);
    }
    return true;
  }

  const changes = group(hunks, docs).flatMap((members): Change[] => {
    const inner = edits.get(members[0]?.link);
    if (!inner) return [{ hunks: members }];
    const move = { hunks: members, inner };
    return [move, ...group(inner, docs).map((edit) => ({ hunks: edit, within: move }))];
  });
  if (!docs.old.sameMarkup(docs.new)) changes.unshift({ hunks: [] });
  const renumbered = paired.flatMap(({ old: [old], new: [now] }) =>
    old?.number && now?.number && now.isText && old.number !== now.number
      ? [{ position: now.start, was: old.number }]
      : [],
  );
  return { docs, hunks, changes, renumbered };
}
