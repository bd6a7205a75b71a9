// HTML as a tree, and back.

import { defaultTreeAdapter as adapter, html, serialize, type DefaultTreeAdapterTypes as Types } from 'parse5';
import { AnchorlineError } from '../base/error.js';
import { parse } from './parser.js';

export type Element = Types.Element;
export type Node = Types.ChildNode;
export type Text = Types.TextNode;

/** The tree is walked by recursion. Browsers stop nesting at about half of this. */
const MAX_DEPTH = 1000;
/** Writing and reading a tree that the parser had to mend can mend it further. */
const MAX_MENDINGS = 4;
const PROLOGUE = /\s*(?:<!--.*?-->|<\?[^>]*>)/gsy;
const WHOLE_PAGE = /^\s*<(?:!doctype|html|head|body)[\s>]/i;
/** Work goes through a parent's children nearly in order, so a search starts this far before the last one found. */
const LOOK_BACK = 64;
const MAX_ARGUMENTS = 10_000;
const DOCTYPE = /<!doctype[^>]*>/i;

export const { isElementNode: isElement, isTextNode: isText, createTextNode: createText } = adapter;

/** HTML's own white space, which has no no-break space. */
export const isSpace = (character = 'x') => ' \t\n\f\r'.includes(character);

export const createElement = (name: string): Element => adapter.createElement(name, html.NS.HTML, []);
export const isHtml = (element: Element) => element.namespaceURI === html.NS.HTML;
export const parentOf = (node: Node) => node.parentNode as Element;
export const attribute = (element: Element, name: string) => element.attrs.find((own) => own.name === name)?.value;

export function setAttribute(element: Element, name: string, value: string | undefined): void {
  element.attrs = element.attrs.filter((own) => own.name !== name);
  if (value !== undefined) element.attrs.push({ name, value });
}

/** The elements that hold a node, from its parent to the body. */
export function ancestorsOf(node: Node): Element[] {
  const ancestors: Element[] = [];
  for (let own = node; own.nodeName !== 'body' && own.parentNode; own = parentOf(own)) ancestors.push(parentOf(own));
  return ancestors;
}

const lastFound = new WeakMap<Node[], number>();

function indexOf(node: Node): number {
  const siblings = parentOf(node).childNodes;
  if (siblings.length <= LOOK_BACK) return siblings.indexOf(node);
  const near = siblings.indexOf(node, Math.max(0, (lastFound.get(siblings) ?? 0) - LOOK_BACK));
  const index = near < 0 ? siblings.indexOf(node) : near;
  lastFound.set(siblings, index);
  return index;
}

export const nextSibling = (node: Node): Node | undefined => parentOf(node).childNodes[indexOf(node) + 1];

/** The child that stands before another, or the last. */
export const childBefore = (parent: Element, node?: Node): Node | undefined =>
  parent.childNodes[(node ? indexOf(node) : parent.childNodes.length) - 1];

/** With nothing to go `before`, they go last. */
export function insert(parent: Element, nodes: readonly Node[], before?: Node): void {
  const siblings = parent.childNodes;
  const index = before ? indexOf(before) : siblings.length;
  for (const node of nodes) node.parentNode = parent;
  for (let done = 0; done < nodes.length; done += MAX_ARGUMENTS)
    siblings.splice(index + done, 0, ...nodes.slice(done, done + MAX_ARGUMENTS));
}

/** Puts an element around the siblings from `from` to `to`. */
export function wrap(from: Node, to: Node, wrapper: Element): void {
  const start = indexOf(from);
  wrapper.parentNode = from.parentNode;
  insert(wrapper, parentOf(from).childNodes.splice(start, indexOf(to) + 1 - start, wrapper));
}

export interface Page {
  body: Element;
  /** A whole page, if that is what was read, and otherwise what the body holds. */
  write(): string;
}

/** The parser drops a line end that follows these tags at once, and parse5 does not write one for it to drop. */
const writer: typeof adapter = {
  ...adapter,
  getTextNodeContent(node) {
    const { tagName, childNodes } = parentOf(node);
    const isDropped =
      node.value.startsWith('\n') && childNodes[0] === node && /^(?:pre|listing|textarea)$/.test(tagName);
    return isDropped ? `\n${node.value}` : node.value;
  },
};

/** Reads a page, or a part of one as the content of a body. */
export function parsePage(name: string, source: string): Page {
  const markup = source.replace(/^\ufeff/, '');
  const isWhole = WHOLE_PAGE.test(markup.replace(PROLOGUE, ''));
  let read = parseOnce(name, markup, isWhole);
  // From crossed tags the parser can make a tree that no tags would give, such as a link within a link.
  for (let left = MAX_MENDINGS; left > 0 && read.wasMended; left--) read = parseOnce(name, read.write(), isWhole);
  return read;
}

function parseOnce(name: string, markup: string, isWhole: boolean): Page & { wasMended: boolean } {
  let [depth, wasMended] = [0, false];
  const mending =
    <A extends unknown[]>(change: (...args: A) => void) =>
    (...args: A) => {
      wasMended = true;
      change(...args);
    };
  const treeAdapter: typeof adapter = {
    ...adapter,
    detachNode: mending(adapter.detachNode),
    insertBefore: mending(adapter.insertBefore),
    onItemPop: () => depth--,
    onItemPush(element) {
      if (++depth > MAX_DEPTH) throw new AnchorlineError('too-large', `${name} has tags nested over ${MAX_DEPTH} deep`);
      if (element.tagName === 'form') wasMended ||= ancestorsOf(element).some(({ tagName }) => tagName === 'form');
      // It has no end tag, so nothing could be written after it.
      if (element.tagName === 'plaintext') element.nodeName = element.tagName = 'pre';
    },
  };
  const document = parse(isWhole ? markup : `<!doctype html><body>${markup}`, { treeAdapter });
  const body = document.childNodes.find(isElement)?.childNodes.find((node) => node.nodeName === 'body');
  if (!body) throw new AnchorlineError('unsupported-format', `${name} is a frameset, whose text is in other files`);
  const write = () => {
    // Only a character reference can have put a CR in the tree.
    const written = serialize(isWhole ? document : (body as Element), { treeAdapter: writer }).replaceAll(
      '\r',
      '&#13;',
    );
    // parse5 writes every doctype as HTML5's, under which an old page would be laid out otherwise.
    return isWhole ? written.replace(DOCTYPE, (own) => DOCTYPE.exec(markup)?.[0] ?? own) : written;
  };
  return { body: body as Element, write, wasMended };
}
