// Walks a page as a browser lays it out: into lines of words and objects, some of which are the cells of rows.
//
// It prepares the tree for marking, and leaves its markup as it was. White space that nobody sees is parted from the
// words beside it, and each line gets an empty text node that stands for its end, as a paragraph mark does in Word.

import { last } from '../base/lists.js';
import { OBJECT } from '../base/objects.js';
import type { Span } from '../base/types.js';
import {
  HEADINGS,
  isBlock,
  isCell,
  isGrid,
  isObject,
  isUnseen,
  LISTS,
  PREFORMATTED,
  shownAttributes,
} from './elements.js';
import { counterOf, type Item, integer } from './lists.js';
import { type Look, type Looks, looksIn, settingOf } from './looks.js';
import {
  attribute,
  createText,
  type Element,
  insert,
  isElement,
  isSpace,
  isText,
  type Node,
  nextSibling,
  parentOf,
  type Text,
} from './tree.js';

/** A text node, a <br>, an object or a line's end. It gets its span once the Doc is written. */
export interface Leaf extends Span {
  node: Node;
  /** What the Doc has for it. Empty for a line's end, whose span is the separator that follows the line. */
  text: string;
  looks: Looks;
  line: Line;
}

/** What stands between two edges of blocks, however many lines it takes on a screen. */
export interface Line {
  /** The nearest block around it. */
  container: Element;
  leaves: Leaf[];
  /** From 1 in a heading, and else 0. */
  rank: number;
  isCode: boolean;
  /** How many lists it is in. */
  depth: number;
  /** The nearest around it. */
  cell?: Cell | undefined;
  /** The item that it opens. */
  item?: Item | undefined;
}

export interface Row {
  table: number;
  /** By column. A cell that is merged away has no lines, and an empty one has a line that only ends. */
  cells: Line[][];
}

/** A table, as far as it has been read. */
interface Grid extends Row {
  isLayout: boolean;
  /** For each column, how many more rows a cell from above takes. */
  below: number[];
  section?: Element;
}

interface Context extends Omit<Line, 'leaves' | 'item'> {
  looks: Looks;
  keepsSpace: boolean;
  count: (item: Element) => Item;
  grid?: Grid | undefined;
}

const SPACE = /[ \t\n\f\r]{2,}|[\t\n\f\r]/g;
/** Looking for these is many times as fast as the pattern, which stops at every space. */
const UNCOLLAPSED = ['\n', '  ', '\t', '\f', '\r'];
const LEADING_SPACE = /^[ \t\n\f\r]+/;
/** Wider than any real table. It keeps a careless `colspan="999"` from making that many cells in each row. */
const MAX_COLSPAN = 64;
/** A cell of data may have a heading and a line under it. */
const MAX_HEADED_BLOCKS = 2;

/** A cell that was read knows its column, and so do its copies. One that stayed learns which it had. */
export type Cell = Element & { column?: number; formerColumn?: number | undefined };

export const extentOf = (cell: Element) => ({
  columns: Math.min(MAX_COLSPAN, Math.max(1, integer(cell, 'colspan') ?? 1)),
  rows: integer(cell, 'rowspan') ?? 1,
});

export const endsLine = (leaf: Leaf) => last(leaf.line.leaves) === leaf;

export function linesOf(body: Element): (Line | Row)[] {
  const walker = new Walker();
  const top = { container: body, rank: 0, isCode: false, depth: 0, looks: new Map(), keepsSpace: false };
  walker.element(body, { ...top, count: counterOf(body) });
  return walker.parts;
}

class Walker {
  parts: (Line | Row)[] = [];
  private line: Line | undefined;
  /** It waits for its first words. */
  private item: Item | undefined;
  private tables = 0;

  element(element: Element, outer: Context): void {
    const context = this.within(element, outer);
    const { tagName } = element;
    if (tagName === 'br') {
      if (!context.keepsSpace) this.trimEnd();
      this.add(element, '\n', context);
    } else if (isObject(element)) {
      const [text, look] = shownAs(element);
      this.add(element, text, look ? { ...context, looks: new Map(context.looks).set('object', look) } : context);
      if (isBlock(element)) this.finish();
    } else if (context.grid && tagName === 'tr') this.row(element, context, context.grid);
    else if (context.grid && isCell(element)) this.cell(element, context, context.grid);
    else this.children(element, context);
    if (tagName === 'li') this.item = undefined;
  }

  private within(element: Element, outer: Context): Context {
    const { tagName } = element;
    const looks = looksIn(element, outer.looks);
    const isCode = outer.isCode || PREFORMATTED.has(tagName);
    const keepsSpace = isCode || /^(?:pre|break)/.test(settingOf(looks, 'white-space') ?? '');
    const { rank, depth, count, grid } = outer;
    const container = isBlock(element) ? element : outer.container;
    const cell = isCell(element) ? element : outer.cell;
    const context: Context = { container, cell, rank, isCode, depth, looks, keepsSpace, count, grid };
    if (HEADINGS.has(tagName)) context.rank = Number(tagName[1]);
    else if (LISTS.has(tagName)) Object.assign(context, { depth: outer.depth + 1, count: counterOf(element) });
    else if (tagName === 'li') this.item = outer.count(element);
    else if (tagName === 'table')
      context.grid = { table: this.tables++, isLayout: holdsLayout(element), below: [], cells: [] };
    return context;
  }

  private children(parent: Element, context: Context): void {
    for (const child of parent.childNodes.splice(0)) {
      if (isBlock(child)) this.endLine(parent, context);
      if (isText(child) && !isGrid(parent)) this.text(child, context);
      else parent.childNodes.push(child);
      if (isElement(child) && !isUnseen(child)) this.element(child, context);
    }
    if (isBlock(parent)) this.endLine(parent, context);
  }

  private row(row: Element, context: Context, grid: Grid): void {
    // A merged cell ends with its section.
    if (grid.section !== row.parentNode) grid.below = [];
    [grid.cells, grid.section] = [[], parentOf(row)];
    this.children(row, context);
    grid.below = grid.below.map((rows) => rows - 1);
    if (!grid.isLayout && grid.cells.length > 0) this.parts.push({ table: grid.table, cells: grid.cells });
  }

  private cell(cell: Cell, context: Context, { isLayout, below, cells }: Grid): void {
    while ((below[cells.length] ?? 0) > 0) cells.push([]);
    const [column, outside, lines] = [cells.length, this.parts, [] as Line[]];
    const { columns, rows } = extentOf(cell);
    cell.column = column;
    for (let own = 0; own < columns; own++) below[cells.push(own === 0 ? lines : []) - 1] = rows;
    if (isLayout) {
      // Its blocks stand by themselves, so nothing else would tell that one went to another column.
      const place: Look = { type: 'aside', value: `column: ${column + 1}` };
      this.children(cell, { ...context, looks: new Map(context.looks).set('column', place) });
      return;
    }
    this.parts = lines;
    this.children(cell, context);
    if (lines.length === 0) this.end(cell, context);
    this.parts = outside;
  }

  private text(node: Text, context: Context): void {
    const parent = parentOf(node);
    const before = this.line ? last(this.line.leaves).text : ' ';
    const isAfterSpace = before.endsWith(' ') || before.endsWith('\n');
    const [unseen = ''] = (!context.keepsSpace && isAfterSpace && LEADING_SPACE.exec(node.value)) || [];
    const isBlank = unseen === node.value;
    if (unseen && !isBlank) {
      insert(parent, [createText(unseen)]);
      node.value = node.value.slice(unseen.length);
    }
    parent.childNodes.push(node);
    if (isBlank) return;
    const { value } = node;
    const shown =
      context.keepsSpace || !UNCOLLAPSED.some((space) => value.includes(space)) ? value : value.replace(SPACE, ' ');
    this.add(node, shown.replaceAll(OBJECT, '\ufffd'), context);
  }

  private add(node: Node, text: string, { container, cell, rank, isCode, depth, looks }: Context): void {
    this.line ??= { container, cell, leaves: [], rank, isCode, depth };
    this.line.leaves.push({ node, text, looks, line: this.line, start: 0, end: 0 });
  }

  /** Takes back the white space with which the line ends so far. At the very end of a line, a <br> is none either. */
  private trimEnd(takesBreaks = false): void {
    const leaves = this.line?.leaves ?? [];
    for (let leaf = leaves.pop(); leaf; leaf = leaves.pop()) {
      const { node } = leaf;
      if (isText(node)) {
        const unseen = node.value.slice(lengthToLastWord(node.value));
        if (unseen === node.value) continue;
        if (unseen) insert(parentOf(node), [createText(unseen)], nextSibling(node));
        node.value = node.value.slice(0, node.value.length - unseen.length);
        leaf.text = leaf.text.slice(0, lengthToLastWord(leaf.text));
      } else if (takesBreaks && node.nodeName === 'br') continue;
      leaves.push(leaf);
      return;
    }
    this.line = undefined;
  }

  private endLine(parent: Element, context: Context): void {
    this.trimEnd(true);
    // A paragraph of one no-break space only makes room.
    if (this.line?.leaves.some(({ text }) => text.trim())) this.end(parent, context);
    this.line = undefined;
  }

  private end(parent: Element, context: Context): void {
    const end = createText('');
    insert(parent, [end]);
    this.add(end, '', context);
    this.finish();
  }

  private finish(): void {
    this.parts.push(Object.assign(this.line as Line, { item: this.item }));
    [this.line, this.item] = [undefined, undefined];
  }
}

function lengthToLastWord(text: string): number {
  let length = text.length;
  while (length > 0 && isSpace(text[length - 1])) length--;
  return length;
}

/** Whether a table only arranges a page, by holding tables or whole sections. As a row, an article would be one block. */
function holdsLayout(parent: Element): boolean {
  const children = parent.childNodes.filter(isElement);
  const isSection = children.length > MAX_HEADED_BLOCKS && children.some(({ tagName }) => HEADINGS.has(tagName));
  return isSection || children.some((child) => child.tagName === 'table' || holdsLayout(child));
}

function shownAs(object: Element): [text: string, look?: Look] {
  const { tagName } = object;
  const [type, isChosen] = [attribute(object, 'type')?.toLowerCase(), attribute(object, 'checked') !== undefined];
  if (tagName === 'input' && type === 'checkbox') return [isChosen ? '☑' : '☐'];
  if (tagName === 'input' && type === 'radio') return [isChosen ? '●' : '○'];
  if (tagName === 'img')
    return [
      OBJECT,
      { type: 'picture', value: [attribute(object, 'src'), attribute(object, 'srcset')].join(' ').trim() },
    ];
  const value = spelled(object);
  return [OBJECT, { type: tagName === 'picture' || tagName === 'svg' ? 'picture' : 'object', value }];
}

/** An object's markup, without the ways of writing it that show nothing. */
function spelled(node: Node): string {
  if (isText(node)) {
    const { tagName, childNodes } = parentOf(node);
    if (tagName === 'textarea') return node.value;
    const collapsed = node.value.replace(SPACE, ' ');
    // Outside a drawing's runs of text, white space by itself or at the edge of an element is taken for indenting.
    if (tagName === 'tspan') return collapsed;
    if (collapsed === ' ' && tagName !== 'text') return '';
    const opened = node === childNodes[0] ? collapsed.replace(/^ /, '') : collapsed;
    return node === last(childNodes) ? opened.replace(/ $/, '') : opened;
  }
  if (!isElement(node)) return '';
  const setting = (name: string, value: string) =>
    name === 'class' ? value.trim().split(/\s+/).sort().join(' ') : value.replace(SPACE, ' ');
  const attributes = shownAttributes(node).map(({ name, value }) => ` ${name}="${setting(name, value)}"`);
  return `<${node.tagName}${attributes.sort().join('')}>${node.childNodes.map(spelled).join('')}</>`;
}
