// Keeps what was written in a list when the list itself comes or goes.

import type { Node } from 'prosemirror-model';
import { childrenOf, nameOf, type Token } from './tokens.js';

function mayHold(parent: Node, { type }: Node): boolean {
  const matches = new Set([parent.type.contentMatch]);
  for (const match of matches) {
    if (match.matchType(type)) return true;
    for (let index = 0; index < match.edgeCount; index++) matches.add(match.edge(index).next);
  }
  return false;
}

/**
 * Returns a function that takes the tokens of a document in order, and gives those to write for each: an item outside
 * a list is replaced by what it holds, and any other block in a list gets an item around it.
 */
export function fittingItems(root: Node): (token: Token) => Token[] {
  const open = [{ parent: root, ends: 1 }];
  return function fit(token): Token[] {
    const { kind, node, start } = token;
    if (kind === 'close') return Array(open.pop()?.ends ?? 1).fill(token);
    const parent = open.at(-1)?.parent ?? root;
    const [isItem, isInList] = [nameOf(node).endsWith('item'), nameOf(parent).endsWith('list')];
    const isAstray = isItem !== isInList && !mayHold(parent, node);
    if (isAstray && isItem) {
      if (kind === 'whole') return childrenOf(node, start + 1).flatMap(fit);
      open.push({ parent, ends: 0 });
      return [];
    }
    const item = isAstray && parent.type.contentMatch.defaultType?.createAndFill();
    if (kind === 'open') open.push({ parent: node, ends: item ? 2 : 1 });
    if (!item) return [token];
    const end = (kind: Token['kind']) => ({ ...token, kind, node: item });
    return kind === 'open' ? [end('open'), token] : [end('open'), token, end('close')];
  };
}
