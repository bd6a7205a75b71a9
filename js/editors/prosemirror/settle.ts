// Settles a change: one version takes the other's tokens in its hunks. Rejecting alters the new, accepting the old.

import { Fragment, type Node } from 'prosemirror-model';
import { EditorState, Selection, type Transaction } from 'prosemirror-state';
import type { Side } from '../../base/change-set.js';
import type { Span } from '../../base/types.js';
import type { Change, Redline } from './changes.js';
import type { Hunk } from './hunks.js';
import { type Both, covers, size, span, type Token, tokensIn } from './tokens.js';

/** How many of the nearest changes are tried one by one as the partner of a change that cannot stand alone. */
const PARTNERS = 4;

interface Settled {
  doc: Node;
  /** What was replaced, and where its replacement stands in `doc`. */
  replaced: { from: Span; to: Span }[];
}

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
function exchange(docs: Both<Node>, side: Side, hunks: readonly Hunk[], kept: readonly Hunk[]): Settled | null {
  const other = side === 'old' ? 'new' : 'old';
  const tokens: Token[] = [];
  const replaced: Settled['replaced'] = [];
  let [done, length] = [0, 0];
  const copy = (from: Side, range: Span) => {
    for (const token of tokensIn(docs[from], range)) tokens.push(token);
    length += size(range);
  };
  for (const hunk of hunks) {
    copy(side, span(done, hunk[side].start));
    const start = length;
    let at = hunk[other].start;
    for (const edit of size(hunk[other]) > 0 ? kept.filter((edit) => covers(hunk[other], edit[other])) : []) {
      copy(other, span(at, edit[other].start));
      copy(side, edit[side]);
      at = edit[other].end;
    }
    copy(other, span(at, hunk[other].end));
    replaced.push({ from: hunk[side], to: span(start, length) });
    done = hunk[side].end;
  }
  copy(side, span(done, docs[side].content.size));
  const doc = build(docs[side], tokens);
  return doc && { doc, replaced };
}

/** Where the schema forbids the change alone, as for a list's only item, the nearest changes go with it. */
export function settle(redline: Redline, change: Change, side: Side): Settled {
  const { docs } = redline;
  const other = docs[side === 'old' ? 'new' : 'old'];
  if (change.hunks.length === 0) return { doc: other.copy(docs[side].content), replaced: [] };
  const alone = exchange(docs, side, change.hunks, change.inner ?? []);
  if (alone) return alone;

  const outer = change.within ?? change;
  const order = new Map(redline.hunks.map((hunk, index) => [hunk, index]));
  const place = (hunk: Hunk) => order.get(hunk) as number;
  const together = (partners: readonly Change[]) => {
    const hunks = [outer, ...partners].flatMap((each) => each.hunks).sort((a, b) => place(a) - place(b));
    return exchange(docs, side, hunks, []);
  };
  const apart = (a: Span, b: Span) => Math.max(0, a.start - b.end, b.start - a.end);
  const distance = ({ hunks }: Change) =>
    hunks.reduce((least, a) => outer.hunks.reduce((d, b) => Math.min(d, apart(a[side], b[side])), least), Infinity);
  const nearest = redline.changes
    .filter((each) => each !== outer && !each.within && each.hunks.length > 0)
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
  const whole = { from: span(0, docs[side].content.size), to: span(0, other.content.size) };
  return { doc: docs[side].copy(other.content), replaced: [whole] };
}

/** The smallest steps that lead to the settled document, so that other people's cursors and comments stay put. */
function stepsTo(before: Node, { doc, replaced }: Settled): Transaction['steps'] {
  const attempt = (write: (tr: Transaction) => void) => {
    const { tr } = EditorState.create({ doc: before });
    try {
      write(tr);
    } catch {
      // What lies between two valid documents need not be valid itself. The next attempt takes larger steps.
      return null;
    }
    return tr.doc.content.eq(doc.content) ? tr.steps : null;
  };
  const replace = (parts: Settled['replaced']) =>
    attempt((tr) => {
      for (const { from, to } of [...parts].reverse()) tr.replace(from.start, from.end, doc.slice(to.start, to.end));
    });
  const blocks = (root: Node, side: 'from' | 'to') =>
    span(
      root.resolve(replaced[0]?.[side].start ?? 0).before(1),
      root.resolve(replaced.at(-1)?.[side].end ?? 0).after(1),
    );
  return (
    replace(replaced) ??
    replace([{ from: blocks(before, 'from'), to: blocks(doc, 'to') }]) ??
    EditorState.create({ doc: before }).tr.replaceWith(0, before.content.size, doc.content).steps
  );
}

export function applySettled(tr: Transaction, settled: Settled): Transaction {
  const { doc, replaced } = settled;
  const cursor = tr.selection.from;
  for (const step of stepsTo(tr.doc, settled)) tr.step(step);
  if (!tr.doc.sameMarkup(doc)) for (const name in doc.attrs) tr.setDocAttribute(name, doc.attrs[name]);
  const passed = replaced.findLast(({ from }) => from.start <= cursor);
  const position = passed ? passed.to.end + Math.max(0, cursor - passed.from.end) : cursor;
  return tr.setSelection(Selection.near(tr.doc.resolve(Math.min(position, tr.doc.content.size)), -1));
}
