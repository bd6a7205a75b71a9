// Reads the nodes of any schema as a Doc whose offsets are the editor's positions: the ends of blocks are white space.

import type { Node, Mark as NodeMark } from 'prosemirror-model';
import { OBJECT } from '../../base/objects.js';
import { shift } from '../../base/spans.js';
import type { Block, Doc, Mark, Span } from '../../base/types.js';
import { parse } from '../../calls/parse.js';
import { childrenOf, holdsText, isRow, nameOf, span, type Token, textIn, tokensIn } from './tokens.js';

/** Longer than any label, with enough words after it for `parse` to judge. */
const LABEL_REACH = 120;

/** Markdown has no more levels. */
const DEEPEST_HEADING = 6;

const MARK_TYPES = new Map<string, Mark['type']>([
  ['strong', 'bold'],
  ['bold', 'bold'],
  ['em', 'italic'],
  ['italic', 'italic'],
  ['underline', 'underline'],
  ['code', 'code'],
  ['link', 'link'],
]);

/** A block's place in the editor: a textblock's content, or the whole of a row or a block atom. */
export interface Line extends Span {
  node: Node;
  isText: boolean;
  /** The number that its list gives it, which is in no text. */
  number: string | null;
  /** How much of its text is a typed label. */
  labelLength: number;
}

export interface Reading {
  root: Node;
  doc: Doc;
  /** One for each of the Doc's blocks. */
  lines: Line[];
}

/** What a node says wherever it stands. Offsets count from its own text. */
interface Content {
  text: string;
  marks: Mark[];
  cells?: Span[];
  typed?: Block | undefined;
}

/** Nodes never change, and an edit leaves all but a few of them in place. */
const contents = new WeakMap<Node, Content>();

/** A node with no text to read is one object, so that the engine can pair it too. */
const isObject = (node: Node) => node.isAtom || (!node.isTextblock && node.childCount === 0);

function objectMark(node: Node, start: number): Mark {
  const type = nameOf(node).includes('image') ? 'picture' : 'object';
  return { type, start, end: start + 1, value: JSON.stringify(node.mark([]).toJSON()) };
}

function readText(node: Node): Content {
  const all = span(0, node.content.size);
  const text = textIn(node, all);
  const marks: Mark[] = [];
  const latest = new Map<NodeMark['type'], Mark>();
  for (const { node: child, start, end } of tokensIn(node, all, true)) {
    if (!child.isText && text[start] === OBJECT) marks.push(objectMark(child, start));
    for (const mark of child.marks) {
      const type = MARK_TYPES.get(nameOf(mark));
      if (!type) continue;
      const value = type === 'link' ? String(mark.attrs.href ?? '') : undefined;
      const last = latest.get(mark.type);
      if (last?.end === start && last.value === value) last.end = end;
      else latest.set(mark.type, marks[marks.push({ type, start, end, value }) - 1] as Mark);
    }
  }
  const head = node.type.spec.code ? '' : (text.slice(0, LABEL_REACH).split('\n')[0] as string);
  // The ends of nodes and other control characters would make `parse` take the text for a binary file.
  const [first] = head.trim() ? parse(head.replace(/\p{Cc}/gu, ' '), { format: 'text' }).blocks : [];
  return { text, marks, typed: first?.label ? first : undefined };
}

/** Its text begins at the position before the row. */
function readRow(row: Node): Content {
  const content = { text: '', marks: [] as Mark[], cells: [] as Span[] };
  for (const cell of childrenOf(row, 1)) {
    let first: number | undefined;
    const add = ({ node, start }: Token) => {
      if (!holdsText(node) && !isObject(node)) return childrenOf(node, start + 1).forEach(add);
      const { text, marks } = contentOf(node);
      const offset = start + Number(holdsText(node));
      content.text = content.text.padEnd(offset, first === undefined ? '\t' : '\n') + text;
      first ??= offset;
      for (const mark of marks) content.marks.push(shift(mark, offset));
    };
    add(cell);
    content.cells.push(span(first as number, content.text.length));
  }
  return content;
}

function contentOf(node: Node): Content {
  let content = contents.get(node);
  if (!content) {
    if (holdsText(node)) content = readText(node);
    else content = isObject(node) ? { text: OBJECT, marks: [objectMark(node, 0)] } : readRow(node);
    contents.set(node, content);
  }
  return content;
}

function kindOf(node: Node, isItem: boolean): Block['kind'] {
  if (isRow(node) && !isObject(node)) return 'row';
  if (node.type.spec.code) return 'code';
  if (nameOf(node) === 'heading') return 'heading';
  return isItem ? 'item' : 'paragraph';
}

export function numberOf(list: Node, index: number): string | null {
  if (nameOf(list) !== 'orderedlist') return null;
  const first = Number(list.attrs.order ?? list.attrs.start ?? 1);
  return String((Number.isInteger(first) ? first : 1) + index);
}

/**
 * Puts 4.1 inside clause 4, and (a) inside that, so that their numbers follow one another's. No node says so: the depths
 * are those that `parse` finds in an outline of the headings and typed labels alone.
 */
function nest(blocks: readonly Block[], lines: readonly Line[]): void {
  const isTyped = (index: number) => (lines[index] as Line).labelLength > 0;
  const clauses = blocks.filter(({ kind }, index) => kind === 'heading' || (kind === 'paragraph' && isTyped(index)));
  if (clauses.every(({ kind }) => kind === 'heading')) return;
  const written = clauses.map(({ kind, level, label }) => {
    const hashes = kind === 'heading' ? `${'#'.repeat(Math.min(level + 1, DEEPEST_HEADING))} ` : '';
    return `${hashes}${label ?? ''} Some words.`;
  });
  const outline = parse(written.join('\n\n'), { format: 'markdown' }).blocks;
  if (outline.length !== clauses.length) return;
  let [next, offset, inside] = [0, 0, 0];
  for (const block of blocks) {
    if (block !== clauses[next]) {
      block.level += inside;
      continue;
    }
    const { level } = outline[next++] as Block;
    // A heading keeps the level that its node has, since a change in that is a restyling.
    if (block.kind === 'heading') offset = block.level - level;
    block.level = Math.max(0, level + offset);
    inside = block.level + 1;
  }
}

export function read(root: Node): Reading {
  const doc: Doc = { format: 'docx', text: '', blocks: [], marks: [], warnings: [] };
  const lines: Line[] = [];
  let tables = 0;

  const add = (node: Node, place: Span, depth: number, number: string | null) => {
    const { text, marks, cells, typed } = contentOf(node);
    const start = place.start + (cells?.[0]?.start ?? 0);
    const kind = kindOf(node, depth > 0);
    const level =
      kind === 'heading' ? Math.max(0, Math.trunc(Number(node.attrs.level)) - 1 || 0) : Math.max(0, depth - 1);
    const labelLength = typed?.bodyStart ?? 0;
    doc.text += '\n'.repeat(place.start - doc.text.length) + text;
    doc.blocks.push({
      kind,
      start,
      end: place.start + text.length,
      label: typed?.label ?? (cells ? null : number),
      bodyStart: start + labelLength,
      level,
      ...(cells && { table: tables - 1, cells: cells.map((cell) => shift(cell, place.start)) }),
    });
    for (const mark of marks) doc.marks.push(shift(mark, place.start));
    lines.push({ node, ...place, isText: holdsText(node), number, labelLength });
  };

  const visit = (parent: Node, from: number, depth: number, inherited: string | null) => {
    const inner = depth + (nameOf(parent).endsWith('list') ? 1 : 0);
    if (parent.firstChild && isRow(parent.firstChild)) tables++;
    for (const [index, { node, start, end }] of childrenOf(parent, from).entries()) {
      const number = numberOf(parent, index) ?? (index === 0 ? inherited : null);
      if (holdsText(node)) add(node, span(start + 1, end - 1), inner, number);
      else if (isObject(node) || isRow(node)) add(node, span(start, end), inner, number);
      else visit(node, start + 1, inner, number);
    }
  };

  if (root.inlineContent) add(root, span(0, root.content.size), 0, null);
  else visit(root, 0, 0, null);
  nest(doc.blocks, lines);
  return { root, doc, lines };
}
