// A document as ProseMirror counts it: one token for each character, each leaf, and each end of any other node.

import type { Node } from 'prosemirror-model';
import { OBJECT } from '../../base/objects.js';
import { covers, size } from '../../base/spans.js';
import type { Span } from '../../base/types.js';

/** A node taken whole, or one of its ends. */
export interface Token extends Span {
  kind: 'whole' | 'open' | 'close';
  node: Node;
}

/** Not white space, so that no option can make a split look like no change. */
export const ENDS = { open: '\u0002', close: '\u0003' };

export const span = (start: number, end = start): Span => ({ start, end });

/** Schemas write the same name as `bullet_list` or as `bulletList`. */
export const nameOf = ({ type }: { type: { name: string } }): string => type.name.replace(/[_-]/g, '').toLowerCase();

export const holdsText = (node: Node): boolean => node.isTextblock && !node.isAtom;

export const isBreak = (node: Node): boolean => nameOf(node) === 'hardbreak';

/** The children of a node whose content begins at `start`. */
export function childrenOf(parent: Node, start: number): Token[] {
  const children: Token[] = [];
  parent.forEach((node, offset) => {
    children.push({ kind: 'whole', node, start: start + offset, end: start + offset + node.nodeSize });
  });
  return children;
}

/** The tokens of a range. Nodes that lie wholly in it are kept whole, unless `isDeep`. */
export function tokensIn(doc: Node, range: Span, isDeep = false): Token[] {
  const tokens: Token[] = [];
  const visit = (parent: Node, from: number) => {
    for (let index = 0, start = from; index < parent.childCount && start < range.end; index++) {
      const node = parent.child(index);
      const end = start + node.nodeSize;
      if (end <= range.start) {
        start = end;
        continue;
      }
      if (node.isText) {
        const part = span(Math.max(start, range.start), Math.min(end, range.end));
        tokens.push({ kind: 'whole', node: node.cut(part.start - start, part.end - start), ...part });
      } else if (node.isLeaf || (!isDeep && covers(range, { start, end }))) {
        tokens.push({ kind: 'whole', node, start, end });
      } else {
        if (start >= range.start) tokens.push({ kind: 'open', node, start, end: start + 1 });
        visit(node, start + 1);
        if (end <= range.end) tokens.push({ kind: 'close', node, start: end - 1, end });
      }
      start = end;
    }
  };
  if (size(range) > 0) visit(doc, 0);
  return tokens;
}

/** One character for each position. */
function spell(deepTokens: readonly Token[]): string {
  let text = '';
  for (const { kind, node } of deepTokens) {
    text += kind === 'whole' ? (node.text ?? (isBreak(node) ? '\n' : OBJECT)) : ENDS[kind];
  }
  return text;
}

export const textIn = (doc: Node, range: Span): string => spell(tokensIn(doc, range, true));

/** Spells the marks along a range, so that two can be compared whatever their words. */
export const marksIn = (doc: Node, range: Span): string =>
  [...new Set(tokensIn(doc, range, true).map(({ node }) => JSON.stringify(node.marks)))].join();

export function isRow(node: Node): boolean {
  return node.type.spec.tableRole === 'row' || nameOf(node) === 'tablerow';
}
