// Finds the hunks between two stretches of tokens. Whatever is in no hunk is the same on both sides, down to every
// mark and attribute, so nothing can be hidden by what a Doc leaves out.

import type { Node } from 'prosemirror-model';
import { diff } from '../../diff.js';
import type { Equivalence, Span } from '../../types.js';
import { type Both, childrenOf, ENDS, isRow, type Side, size, span, spell, type Token, tokensIn } from './tokens.js';

/** Two lone blocks of up to this many characters, such as a short heading, are one block edited. */
const SHORT_BLOCK = 40;
/** How far ahead a cell, or a block in one, looks for its counterpart. It keeps the search linear. */
const LOOK_AHEAD = 8;
/** Fewer words in common than this share, and two nodes are not versions of each other. */
const LEAST_LIKENESS = 0.5;

const WORDS = new RegExp(`[${ENDS.open}${ENDS.close}]|[^\\s${ENDS.open}${ENDS.close}]+`, 'g');

/** Positions in the original that stand as other positions now. */
export interface Hunk extends Both<Span> {
  /** 'format': the same text with other marks. 'node': a whole block on one side. 'frame': the ends of nodes. */
  kind: 'text' | 'label' | 'format' | 'node' | 'frame';
  /** Hunks with the same link are one change. */
  link?: unknown;
}

const isAlike = (a: Token, b: Token) => a.kind === b.kind && (a.kind === 'close' || a.node.sameMarkup(b.node));
const wordsOf = (node: Node) => node.textBetween(0, node.content.size, ' ').match(WORDS) ?? [];

function likeness(a: Node, b: Node): number {
  if (a.eq(b)) return 2;
  const [words, others] = [new Set(wordsOf(a)), new Set(wordsOf(b))];
  const shared = [...words].filter((word) => others.has(word)).length;
  return shared / Math.max(1, words.size, others.size);
}

export class Aligner {
  readonly hunks: Hunk[] = [];

  constructor(
    private readonly docs: Both<Node>,
    private readonly equivalence: Equivalence,
    /** Whether a node holds one end of a move, and so is no version of its neighbour. */
    private readonly holdsMove: (side: Side, node: Token) => boolean = () => false,
  ) {}

  add(kind: Hunk['kind'], old: Span, now: Span, link?: unknown): void {
    if (size(old) + size(now) === 0) return;
    const last = this.hunks.at(-1);
    const joins = last?.kind === kind && kind !== 'node' && last.old.end === old.start && last.new.end === now.start;
    if (joins) [last.old.end, last.new.end] = [old.end, now.end];
    else this.hunks.push({ kind, old: span(old.start, old.end), new: span(now.start, now.end), link });
  }

  text(old: Span, now: Span): void {
    const tokens = { old: tokensIn(this.docs.old, old, true), new: tokensIn(this.docs.new, now, true) };
    const texts = { old: spell(tokens.old), new: spell(tokens.new) };
    const byPosition = (side: Side) => tokens[side].flatMap((token) => Array<Token>(size(token)).fill(token));
    const owners = { old: byPosition('old'), new: byPosition('new') };
    const add = (kind: Hunk['kind'], a: number, aEnd: number, b: number, bEnd: number) =>
      this.add(kind, span(old.start + a, old.start + aEnd), span(now.start + b, now.start + bEnd));
    const check = (a: number, aEnd: number, b: number, bEnd: number) => {
      const [before, after] = [owners.old[a] as Token, owners.new[b] as Token];
      if (isAlike(before, after)) return;
      if (before.node.isText && after.node.isText) add('format', a, aEnd, b, bEnd);
      else add(before.kind === 'open' && before.node.isBlock ? 'frame' : 'text', a, aEnd, b, bEnd);
    };
    const kept = (a: number, aEnd: number, b: number, bEnd: number) => {
      const [before, after] = [texts.old.slice(a, aEnd), texts.new.slice(b, bEnd)];
      if (before === after) {
        for (let i = 0; i < before.length; i++) check(a + i, a + i + 1, b + i, b + i + 1);
        return;
      }
      // An option made them equal, so only their words can be laid side by side.
      const [words, others] = [[...before.matchAll(WORDS)], [...after.matchAll(WORDS)]];
      if (words.length !== others.length) return;
      for (const [i, word] of words.entries()) {
        const other = others[i] as RegExpExecArray;
        check(a + word.index, a + word.index + word[0].length, b + other.index, b + other.index + other[0].length);
      }
    };
    let [a, b] = [0, 0];
    for (const change of texts.old === texts.new ? [] : diff(texts.old, texts.new, this.equivalence).changes) {
      kept(a, change.oldStart, b, change.newStart);
      add('text', change.oldStart, change.oldEnd, change.newStart, change.newEnd);
      [a, b] = [change.oldEnd, change.newEnd];
    }
    kept(a, texts.old.length, b, texts.new.length);
  }

  /** Two versions of one node. */
  node(old: Token, now: Token): void {
    if (old.node.eq(now.node)) return;
    if (old.node.isAtom || now.node.isAtom || old.node.isTextblock !== now.node.isTextblock) {
      this.add('node', old, now);
      return;
    }
    this.opening(old, now);
    const inside = ({ start, end }: Span) => span(start + 1, end - 1);
    if (old.node.isTextblock) {
      this.text(inside(old), inside(now));
      return;
    }
    const children = { old: childrenOf(old.node, old.start + 1), new: childrenOf(now.node, now.start + 1) };
    const table = isRow(now.node) ? this.docs.new.resolve(now.start).start() : undefined;
    this.siblings(children, { old: old.start + 1, new: now.start + 1 }, true, table);
  }

  /** The type, attributes and marks of two nodes that begin at these tokens. */
  opening(old: Token, now: Token): void {
    if (old.node.sameMarkup(now.node)) return;
    this.add('frame', span(old.start, old.start + 1), span(now.start, now.start + 1));
  }

  /** What lies between two pairs of blocks: nodes close, then others open, with whole nodes anywhere among them. */
  gap(tokens: Both<Token[]>, from: Both<number>): void {
    const rest = { old: [...tokens.old], new: [...tokens.new] };
    const at = { ...from };
    const take = (side: Side, count: number) => {
      const taken = rest[side].splice(0, count);
      at[side] = taken.at(-1)?.end ?? at[side];
      return taken;
    };
    const next = (side: Side) => rest[side].findIndex(({ kind }) => kind !== 'whole');
    const run = (side: Side) => take(side, next(side) < 0 ? rest[side].length : next(side));
    const pairRuns = () => {
      const start = { ...at };
      this.siblings({ old: run('old'), new: run('new') }, start, false);
    };
    const closes = (side: Side) => rest[side][next(side)]?.kind === 'close';
    while (closes('old') && closes('new')) {
      pairRuns();
      take('old', 1);
      take('new', 1);
    }

    // The innermost openings belong together. Before them is what one side alone closes or opens.
    const openings = (side: Side) => rest[side].filter(({ kind }) => kind === 'open');
    const opens = { old: openings('old'), new: openings('new') };
    let shared = 0;
    for (; shared < Math.min(opens.old.length, opens.new.length); shared++) {
      const [a, b] = [opens.old.at(-1 - shared)?.node, opens.new.at(-1 - shared)?.node];
      if (a?.type !== b?.type && !a?.isTextblock && opens.old.length !== opens.new.length) break;
    }
    const link = {};
    for (const side of ['old', 'new'] as const) {
      const unshared = rest[side].filter(({ kind }) => kind !== 'whole').at(-1 - shared);
      for (const token of take(side, unshared ? rest[side].indexOf(unshared) + 1 : 0)) {
        const [old, now] = side === 'old' ? [token, span(at.new)] : [span(at.old), token];
        if (token.kind === 'whole') this.add('node', old, now);
        else this.add('frame', old, now, link);
      }
    }
    for (pairRuns(); shared > 0; shared--, pairRuns())
      this.opening(take('old', 1)[0] as Token, take('new', 1)[0] as Token);
  }

  /** `isFresh`: the engine has not judged these nodes one by one. `table`: they are cells of the table there. */
  private siblings(nodes: Both<Token[]>, from: Both<number>, isFresh: boolean, table?: number): void {
    const at = { ...from };
    const done = { old: 0, new: 0 };
    const leave = (side: Side, until: number) => {
      for (; done[side] < until; done[side]++) {
        const token = nodes[side][done[side]] as Token;
        // A column comes and goes as one, or the table would be ragged.
        const link = table === undefined ? undefined : `${table} ${side} ${done[side]}`;
        this.add('node', side === 'old' ? token : span(at.old), side === 'new' ? token : span(at.new), link);
        at[side] = token.end;
      }
    };
    for (const [a, b] of this.pairs(nodes, isFresh)) {
      leave('old', a);
      leave('new', b);
      const [old, now] = [nodes.old[done.old++] as Token, nodes.new[done.new++] as Token];
      this.node(old, now);
      [at.old, at.new] = [old.end, now.end];
    }
    leave('old', nodes.old.length);
    leave('new', nodes.new.length);
  }

  private pairs({ old, new: now }: Both<Token[]>, isFresh: boolean): [number, number][] {
    const most = Math.min(old.length, now.length);
    const same = (index: number) => (old.at(index) as Token).node.eq((now.at(index) as Token).node);
    let [head, tail] = [0, 0];
    while (head < most && same(head)) head++;
    while (head + tail < most && same(-1 - tail)) tail++;
    const pairs = Array.from({ length: head }, (_, i): [number, number] => [i, i]);
    const [oldEnd, newEnd] = [old.length - tail, now.length - tail];
    for (let a = head, first = head; a < oldEnd; a++) {
      const token = old[a] as Token;
      if (this.holdsMove('old', token)) continue;
      const candidates = now.slice(first, Math.min(newEnd, first + LOOK_AHEAD));
      const scores = candidates.map((other, i) => {
        if (this.holdsMove('new', other)) return 0;
        if (i === 0 && oldEnd - a === newEnd - first && this.standsFor(token.node, other.node, isFresh)) return 1;
        return isFresh || token.node.eq(other.node) ? likeness(token.node, other.node) : 0;
      });
      const best = oldEnd === newEnd && scores[0] === 1 ? 1 : Math.max(...scores);
      if (best < LEAST_LIKENESS) continue;
      first += scores.indexOf(best);
      pairs.push([a, first++]);
    }
    for (let i = 0; i < tail; i++) pairs.push([oldEnd + i, newEnd + i]);
    return pairs;
  }

  /** Whether a node in the very place of another is a version of it, whatever its words. */
  private standsFor(old: Node, now: Node, isFresh: boolean): boolean {
    if (old.type !== now.type && !(old.isTextblock && now.isTextblock)) return isFresh && !old.isAtom && !now.isAtom;
    const lengths = [old.textContent.length, now.textContent.length];
    return isFresh || Math.min(...lengths) === 0 || Math.max(...lengths) <= SHORT_BLOCK;
  }
}
