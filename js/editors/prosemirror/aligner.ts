// Finds the hunks between two stretches of tokens. Whatever is in no hunk is the same on both sides, down to every
// mark and attribute, so nothing can be hidden by what a Doc leaves out.

import { Fragment, type Node } from 'prosemirror-model';
import type { Equivalence, Span } from '../../base/types.js';
import { diff } from '../../calls/diff.js';
import {
  type Both,
  childrenOf,
  ENDS,
  isRow,
  type Side,
  size,
  span,
  spell,
  type Token,
  textIn,
  tokensIn,
} from './tokens.js';

/** Two lone blocks of up to this many characters, such as a short heading, are one block edited. */
const SHORT_BLOCK = 40;
/** How far ahead a cell, or a block in one, looks for its counterpart. It keeps the search linear. */
const LOOK_AHEAD = 8;
/** Fewer words in common than this share, and two nodes are not versions of each other. */
const LEAST_LIKENESS = 0.5;
/** Enough of a column to know it by. */
const SAMPLED_ROWS = 12;

const WORDS = new RegExp(`[${ENDS.open}${ENDS.close}]|[^\\s${ENDS.open}${ENDS.close}]+`, 'g');

/** Positions in the original that stand as other positions now. */
export interface Hunk extends Both<Span> {
  /** 'format': the same text with other marks. 'node': a whole block on one side. 'frame': the ends of nodes. */
  kind: 'text' | 'label' | 'format' | 'node' | 'frame';
  /** Hunks with the same link are one change. */
  link?: unknown;
}

/** The position of a table, and the indexes of the cells that two of its rows share. */
interface Columns {
  table: number;
  pairs: [number, number][];
}

const isAlike = (a: Token, b: Token) => a.kind === b.kind && (a.kind === 'close' || a.node.sameMarkup(b.node));
const wordsOf = (node: Node) => node.textBetween(0, node.content.size, ' ').match(WORDS) ?? [];

function likeness(a: Node, b: Node): number {
  if (a.eq(b)) return 2;
  const [words, others] = [new Set(wordsOf(a)), new Set(wordsOf(b))];
  const shared = [...words].filter((word) => others.has(word)).length;
  return shared / Math.max(1, words.size, others.size);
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

export class Aligner {
  private readonly found: Hunk[] = [];

  constructor(
    private readonly docs: Both<Node>,
    private readonly equivalence: Equivalence,
    /** Whether a node holds one end of a move, and so is no version of its neighbour. */
    private readonly holdsMove: (side: Side, node: Token) => boolean = () => false,
  ) {}

  /** A deletion and an insertion that were joined may cancel out, as when one side alone reads a label in them. */
  hunks(): Hunk[] {
    const slice = (side: Side, hunk: Hunk) => this.docs[side].slice(hunk[side].start, hunk[side].end);
    const isNothing = (hunk: Hunk) => size(hunk.old) === size(hunk.new) && slice('old', hunk).eq(slice('new', hunk));
    return this.found.filter((hunk) => hunk.kind === 'frame' || !isNothing(hunk));
  }

  add(kind: Hunk['kind'], old: Span, now: Span, link?: unknown): void {
    if (size(old) + size(now) === 0) return;
    const last = this.found.at(-1);
    const touches = last?.old.end === old.start && last.new.end === now.start;
    // Which of two spaces went with a word is a toss-up, so the marks of the other are no change of their own.
    const isSpace = (range: Span) => !textIn(this.docs.new, range).trim();
    if (touches && last.kind === 'format' && kind === 'text' && isSpace(last.new)) last.kind = 'text';
    const follows = touches && last.kind === 'text' && kind === 'format' && isSpace(now);
    if (touches && kind !== 'node' && (last.kind === kind || follows))
      [last.old.end, last.new.end] = [old.end, now.end];
    else this.found.push({ kind, old: span(old.start, old.end), new: span(now.start, now.end), link });
  }

  text(old: Span, now: Span): void {
    const tokens = { old: tokensIn(this.docs.old, old, true), new: tokensIn(this.docs.new, now, true) };
    const texts = { old: spell(tokens.old), new: spell(tokens.new) };
    const isSame = (token: Token, index: number) => {
      const other = tokens.new[index];
      return other !== undefined && size(token) === size(other) && isAlike(token, other);
    };
    if (texts.old === texts.new && tokens.old.every(isSame)) return;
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
    const columns = isRow(now.node) ? this.columns(old, now, children) : undefined;
    this.siblings(children, { old: old.start + 1, new: now.start + 1 }, true, columns);
  }

  /** Which cells of two rows belong together. Where a column came or went, the whole table says which. */
  private columns(old: Token, now: Token, cells: Both<Token[]>): Columns {
    const places = { old: this.docs.old.resolve(old.start), new: this.docs.new.resolve(now.start) };
    const table = places.new.start();
    const rows = (side: Side) => childrenOf(places[side].parent, 0).map(({ node }) => node);
    if (cells.old.length === cells.new.length) return { table, pairs: cells.old.map((_, index) => [index, index]) };
    const isRegular = (side: Side) => rows(side).every((row) => row.childCount === cells[side].length);
    if (!isRegular('old') || !isRegular('new')) return { table, pairs: this.pairs(cells, true) };
    const whole = (side: Side) =>
      cells[side].map((cell, index) => {
        const column = Fragment.from(
          rows(side)
            .slice(0, SAMPLED_ROWS)
            .map((row) => row.child(index)),
        );
        return { ...cell, node: now.node.copy(column) };
      });
    return { table, pairs: this.pairs({ old: whole('old'), new: whole('new') }, true) };
  }

  /** The type, attributes and marks of two nodes that begin at these tokens. */
  opening(old: Token, now: Token): void {
    if (old.node.sameMarkup(now.node)) return;
    this.add('frame', span(old.start, old.start + 1), span(now.start, now.start + 1));
  }

  /** What lies between two pairs of blocks: nodes close, then others open, with whole nodes anywhere among them. */
  gap(tokens: Both<Token[]>, from: Both<number>): void {
    const ends = (side: Side, kind: Token['kind']) => tokens[side].filter((token) => token.kind === kind);
    const closings = pairEnds(ends('old', 'close'), ends('new', 'close'));
    const openings = pairEnds(ends('old', 'open').reverse(), ends('new', 'open').reverse()).reverse();
    let [at, done] = [from, { old: 0, new: 0 }];
    for (const { old, new: now } of [...closings, ...openings]) {
      const [a, b] = [tokens.old.indexOf(old, done.old), tokens.new.indexOf(now, done.new)];
      this.siblings({ old: tokens.old.slice(done.old, a), new: tokens.new.slice(done.new, b) }, at, false);
      if (old.kind === 'open') this.opening(old, now);
      at = { old: old.end, new: now.end };
      done = { old: a + 1, new: b + 1 };
    }
    this.siblings({ old: tokens.old.slice(done.old), new: tokens.new.slice(done.new) }, at, false);
  }

  /**
   * Whole nodes, and among them any ends that one side alone has.
   * `isFresh`: the engine has not judged these nodes one by one.
   */
  private siblings(tokens: Both<Token[]>, from: Both<number>, isFresh: boolean, columns?: Columns): void {
    if (tokens.old.length + tokens.new.length === 0) return;
    const at = { ...from };
    const done = { old: 0, new: 0 };
    const leave = (side: Side, until?: Token) => {
      for (let token = tokens[side][done[side]++]; token && token !== until; token = tokens[side][done[side]++]) {
        const [old, now] = side === 'old' ? [token, span(at.new)] : [span(at.old), token];
        // A column comes and goes as one, or the table would be ragged.
        const column = columns && `${columns.table} ${side} ${done[side]}`;
        if (token.kind === 'whole') this.add('node', old, now, column);
        else this.add('frame', old, now, tokens);
        at[side] = token.end;
      }
    };
    const wholes = (side: Side) => tokens[side].filter(({ kind }) => kind === 'whole');
    const nodes = { old: wholes('old'), new: wholes('new') };
    for (const [a, b] of columns?.pairs ?? this.pairs(nodes, isFresh)) {
      const [old, now] = [nodes.old[a] as Token, nodes.new[b] as Token];
      leave('old', old);
      leave('new', now);
      this.node(old, now);
      [at.old, at.new] = [old.end, now.end];
    }
    leave('old');
    leave('new');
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
