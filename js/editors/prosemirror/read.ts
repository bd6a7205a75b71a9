// Reads the nodes of any schema as a Doc, and remembers where each block stands.

import type { Node, Mark as NodeMark } from 'prosemirror-model';
import { firstPast } from '../../base/bisect.js';
import type { Block, Doc, Mark, Span } from '../../base/types.js';
import { parse } from '../../calls/parse.js';
import { childrenOf, isRow, nameOf, OBJECT, span, textIn, tokensIn } from './tokens.js';

/** Longer than any label, with enough words after it for `parse` to judge. */
const LABEL_REACH = 120;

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
  /** The offset in the Doc of `start`. */
  offset: number;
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

const shift = <T extends Span>(item: T, by: number): T => ({ ...item, start: item.start + by, end: item.end + by });
const holdsText = (node: Node) => node.isTextblock && !node.isAtom;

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

function readRow(row: Node): Content {
  const content = { text: '', marks: [] as Mark[], cells: [] as Span[] };
  row.forEach((cell, _offset, index) => {
    if (index > 0) content.text += '\t';
    const start = content.text.length;
    const add = (node: Node) => {
      if (!node.isTextblock && !node.isAtom) return node.forEach(add);
      if (content.text.length > start) content.text += '\n';
      const { text, marks } = contentOf(node);
      for (const mark of marks) content.marks.push(shift(mark, content.text.length));
      content.text += text;
    };
    add(cell);
    content.cells.push(span(start, content.text.length));
  });
  return content;
}

function contentOf(node: Node): Content {
  let content = contents.get(node);
  if (!content) {
    if (holdsText(node)) content = readText(node);
    else content = isRow(node) ? readRow(node) : { text: OBJECT, marks: [objectMark(node, 0)] };
    contents.set(node, content);
  }
  return content;
}

function kindOf(node: Node, isItem: boolean): Block['kind'] {
  if (isRow(node)) return 'row';
  if (node.type.spec.code) return 'code';
  if (nameOf(node) === 'heading') return 'heading';
  return isItem ? 'item' : 'paragraph';
}

export function numberOf(list: Node, index: number): string | null {
  if (nameOf(list) !== 'orderedlist') return null;
  const first = Number(list.attrs.order ?? list.attrs.start ?? 1);
  return String((Number.isInteger(first) ? first : 1) + index);
}

export function read(root: Node): Reading {
  const doc: Doc = { format: 'docx', text: '', blocks: [], marks: [], warnings: [] };
  const lines: Line[] = [];
  let tables = 0;

  const add = (node: Node, place: Span, depth: number, number: string | null) => {
    const { text, marks, cells, typed } = contentOf(node);
    if (!text.trim()) return;
    const start = doc.text.length;
    const prefix = number === null || cells ? '' : `${number}. `;
    const offset = start + prefix.length;
    const kind = kindOf(node, depth > 0);
    const level =
      kind === 'heading' ? Math.max(0, Math.trunc(Number(node.attrs.level)) - 1 || 0) : Math.max(0, depth - 1);
    const labelLength = typed?.bodyStart ?? 0;
    doc.text += `${prefix}${text}\n\n`;
    doc.blocks.push({
      kind,
      start,
      end: offset + text.length,
      label: prefix ? number : (typed?.label ?? null),
      bodyStart: offset + labelLength,
      level,
      ...(cells && { table: tables - 1, cells: cells.map((cell) => shift(cell, offset)) }),
    });
    for (const mark of marks) doc.marks.push(shift(mark, offset));
    lines.push({ node, ...place, isText: holdsText(node), offset, number: prefix ? number : null, labelLength });
  };

  const visit = (parent: Node, from: number, depth: number, inherited: string | null) => {
    const inner = depth + (nameOf(parent).endsWith('list') ? 1 : 0);
    if (parent.firstChild && isRow(parent.firstChild)) tables++;
    for (const [index, { node, start, end }] of childrenOf(parent, from).entries()) {
      const number = numberOf(parent, index) ?? (index === 0 ? inherited : null);
      if (holdsText(node)) add(node, span(start + 1, end - 1), inner, number);
      else if (node.isAtom || isRow(node)) add(node, span(start, end), inner, number);
      else visit(node, start + 1, inner, number);
    }
  };

  if (root.inlineContent) add(root, span(0, root.content.size), 0, null);
  else visit(root, 0, 0, null);
  return { root, doc, lines };
}

/** The positions of a span of the Doc. An offset in a list's number or between blocks goes to the nearest text. */
export function positionsOf({ doc, lines }: Reading, { start, end }: Span): Span {
  const position = (offset: number) => {
    const line = lines[firstPast(lines.length, (index) => (doc.blocks[index] as Block).start > offset) - 1];
    return line ? Math.min(line.end, line.start + Math.max(0, offset - line.offset)) : 0;
  };
  return span(position(start), position(end));
}
