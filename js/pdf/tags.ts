// The paragraphs, headings and cells that a tagged PDF declares.

import type { Tag } from './model.js';

interface Node {
  role?: string;
  id?: string;
  children?: Node[];
}

const BLOCK = /^(P|H\d?|Title|LI|TOCI|Caption|Note|TD|TH)$/;

/** By the number of the marked content. A table within a cell is read as that cell's text. */
export function readTags(root: Node | null): Map<number, Tag> {
  const tags = new Map<number, Tag>();
  const pending: { node: Node; outer?: Tag; opensItem: boolean }[] = root ? [{ node: root, opensItem: false }] : [];
  let count = 0;
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { role = '', id, children = [] } = next.node;
    let tag = next.outer;
    count++;
    // An item's label and its first paragraph are one block.
    if (BLOCK.test(role) && !(next.opensItem && role !== 'LI')) tag = { ...tag, block: count };
    if (tag && /^(H\d?|Title)$/.test(role)) tag = { ...tag, heading: Math.max(0, (Number(role[1]) || 1) - 1) };
    if (role === 'TR' && tag?.row === undefined) tag = { block: count, row: count };
    if (/^T[DH]$/.test(role) && tag?.row !== undefined) tag = { cell: count, ...tag };
    if (id && tag) tags.set(Number(id.slice(id.lastIndexOf('_mc') + '_mc'.length)), tag);
    for (const [index, node] of children.entries()) {
      pending.push({ node, outer: tag, opensItem: role === 'LBody' && index === 0 });
    }
  }
  return tags;
}
