// Leads an editor to a settled document in the smallest steps, so that other people's cursors and comments stay put.

import type { Node } from 'prosemirror-model';
import { EditorState, Selection, type Transaction } from 'prosemirror-state';
import type { Span } from '../../base/types.js';
import { span } from './tokens.js';

/** A range of one version, and what to write for it wherever it ends up. */
export interface Rewrite extends Span {
  node: Node | null;
}

export interface Settled {
  doc: Node;
  /** In order: what was replaced, where its replacement stands in `doc`, and what its hunk says of it. */
  replaced: { from: Span; to: Span; link?: unknown; isCarried?: boolean | undefined }[];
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

const blocksAround = (doc: Node, { start, end }: Span) => span(doc.resolve(start).before(1), doc.resolve(end).after(1));

/** From the last to the first. What can't be replaced alone, such as one end of a list, goes with what is before it. */
function stepsTo(before: Node, { doc, replaced }: Settled): Transaction['steps'] {
  const steps: Transaction['steps'] = [];
  let [current, last] = [before, undefined as Settled['replaced'][0] | undefined];
  for (const [index, part] of [...replaced.entries()].reverse()) {
    last ??= part;
    const [from, to] = [span(part.from.start, last.from.end), span(part.to.start, last.to.end)];
    let tr = replacing(current, from, doc, to);
    if (!tr) {
      // No replacement turns a node into one with another kind of content, unless it takes the whole of it.
      const [gone, come, previous] = [blocksAround(current, from), blocksAround(doc, to), replaced[index - 1]];
      const isApart = !previous || (previous.from.end <= gone.start && previous.to.end <= come.start);
      tr = isApart ? replacing(current, gone, doc, come) : null;
    }
    if (!tr) continue;
    steps.push(...tr.steps);
    [current, last] = [tr.doc, undefined];
  }
  return current.content.eq(doc.content) ? steps : draft(before).replaceWith(0, before.content.size, doc.content).steps;
}

/** A selected node would be replaced by the next keystroke, so a place in text is preferred. */
export function cursorNear(doc: Node, position: number, bias = 1): Selection {
  const place = doc.resolve(position);
  return Selection.findFrom(place, bias, true) ?? Selection.findFrom(place, -bias, true) ?? Selection.near(place);
}

export function applySettled(tr: Transaction, settled: Settled): Transaction {
  const { doc, replaced } = settled;
  const cursor = tr.selection.from;
  for (const step of stepsTo(tr.doc, settled)) tr.step(step);
  if (!tr.doc.sameMarkup(doc)) for (const name in doc.attrs) tr.setDocAttribute(name, doc.attrs[name]);
  const passed = replaced.findLast(({ from }) => from.start <= cursor);
  const position = passed ? passed.to.end + Math.max(0, cursor - passed.from.end) : cursor;
  return tr.setSelection(cursorNear(tr.doc, Math.min(position, tr.doc.content.size), -1));
}
