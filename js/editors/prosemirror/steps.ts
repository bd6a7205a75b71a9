// Leads an editor to a settled document in the smallest steps, so that other people's cursors and comments stay put.

import type { Node } from 'prosemirror-model';
import { EditorState, Selection, type Transaction } from 'prosemirror-state';
import type { Span } from '../../base/types.js';

export interface Settled {
  doc: Node;
  /** In order: what was replaced, where its replacement stands in `doc`, and the link of its hunk. */
  replaced: { from: Span; to: Span; link?: unknown }[];
}

/** A transaction of no editor. It stands in for prosemirror-transform, which a host need not have installed by name. */
export const draft = (doc: Node): Transaction => EditorState.create({ doc }).tr;

/** The replacement exactly as it is asked for, or null if that would not be a valid document. */
export function replacing(before: Node, from: Span, source: Node, to: Span): Transaction | null {
  const slice = source.slice(to.start, to.end);
  try {
    const tr = draft(before).replace(from.start, from.end, slice);
    return tr.doc.eq(before.replace(from.start, from.end, slice)) ? tr : null;
  } catch {
    return null;
  }
}

/** From the last to the first. What can't be replaced alone, such as one end of a list, goes with what is before it. */
function stepsTo(before: Node, { doc, replaced }: Settled): Transaction['steps'] {
  const steps: Transaction['steps'] = [];
  let [current, last] = [before, undefined as Settled['replaced'][0] | undefined];
  for (const part of replaced.toReversed()) {
    last ??= part;
    const tr = replacing(current, { ...part.from, end: last.from.end }, doc, { ...part.to, end: last.to.end });
    if (!tr) continue;
    steps.push(...tr.steps);
    [current, last] = [tr.doc, undefined];
  }
  if (current.content.eq(doc.content)) return steps;
  // No replacement turns a node into one with another kind of content, unless it takes the whole of it.
  let [start, end] = [0, 0];
  const most = Math.min(current.childCount, doc.childCount);
  const fromEnd = (root: Node, index: number) => root.child(root.childCount - 1 - index);
  let same = 0;
  for (; same < most && current.child(same).eq(doc.child(same)); same++) start += doc.child(same).nodeSize;
  for (let i = 0; same + i < most && fromEnd(current, i).eq(fromEnd(doc, i)); i++) end += fromEnd(doc, i).nodeSize;
  const rest = doc.content.cut(start, doc.content.size - end);
  return [...steps, ...draft(current).replaceWith(start, current.content.size - end, rest).steps];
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
