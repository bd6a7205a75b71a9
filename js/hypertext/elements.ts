// What each element is to a reader, and where the parser lets it stand.

import { ancestorsOf, attribute, type Element, isElement, isSpace, isText, type Node } from './tree.js';

const names = (list: string) => new Set(list.split(/\s+/));

export const HEADINGS = names('h1 h2 h3 h4 h5 h6');
export const LISTS = names('ul ol menu dir');
export const PREFORMATTED = names('pre listing');
const SECTIONS = names('thead tbody tfoot');
const CELLS = names('td th');
/** They hold their own parts, and the parser moves anything else out. */
const GRIDS = new Set([...SECTIONS, ...names('table tr colgroup')]);
/** They hold words and no blocks. */
const PARAGRAPHS = new Set([...HEADINGS, ...PREFORMATTED, ...names('p legend')]);
const BLOCKS = new Set([
  ...[PARAGRAPHS, LISTS, GRIDS, CELLS].flatMap((own) => [...own]),
  ...names(`address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure
    footer form header hgroup hr li main nav search section summary xmp`),
]);
const UNSEEN = names('script style template title meta link base noscript noembed noframes datalist');
/** What is inside them is no running text, or could not take an <ins>. Each is compared as a whole. */
const OBJECTS = names(
  'img picture svg math video audio canvas iframe object embed input select textarea meter progress hr xmp',
);

/** The parents that the parts of a list, a table and the like need. */
const PARENTS = new Map(
  (
    [
      [names('li'), LISTS],
      [names('dt dd'), names('dl')],
      [new Set([...SECTIONS, 'caption', 'colgroup']), names('table')],
      [names('col'), names('colgroup')],
      [names('tr'), SECTIONS],
      [CELLS, names('tr')],
      [names('rb rp rt rtc'), names('ruby')],
      [names('option optgroup'), names('select optgroup')],
    ] as const
  ).flatMap(([parts, parents]) => [...parts].map((part) => [part, parents] as const)),
);
/** A second one closes the first. */
const NEVER_NESTED = names('a button form nobr');

export const isBlock = (node: Node) => BLOCKS.has(node.nodeName);
export const isObject = (node: Node) => OBJECTS.has(node.nodeName) || (isElement(node) && isPlaceholder(node));
export const isCell = (node: Node) => CELLS.has(node.nodeName);
export const isGrid = (node: Node) => GRIDS.has(node.nodeName);
export const isPart = (node: Node) => PARENTS.has(node.nodeName);

/** They name an element or serve the keyboard, and show nothing. */
const UNSHOWN_ATTRIBUTE = /^(?:id|tabindex|role|aria-.*|data-change|data-v-.*)$/;

/** An editor gives a rule or a frame a `data-id`. On a placeholder it may be the content, as a mention's is. */
export const shownAttributes = ({ attrs, tagName }: Element): Element['attrs'] =>
  attrs.filter(({ name }) => !UNSHOWN_ATTRIBUTE.test(name) && !(name === 'data-id' && OBJECTS.has(tagName)));

/**
 * An empty element that a style sheet or a script fills, as `<i class="tick">` or `<div data-latex="x">`. Not an editor's
 * own handles, nor what is left of a styled run.
 */
function isPlaceholder(element: Element): boolean {
  const { childNodes, attrs, tagName } = element;
  if (childNodes.length > 0 || attrs.length === 0 || attribute(element, 'contenteditable') !== undefined) return false;
  const isBox = /^(?:div|span|i)$/.test(tagName);
  const isIcon = (classes: string) => tagName === 'i' || (tagName === 'span' && /icon|\b(?:fa|bi|mdi)-/i.test(classes));
  const isTelling = (name: string, value: string) =>
    name === 'url' || (isBox && name.startsWith('data-')) || (name === 'class' && value !== '' && isIcon(value));
  return shownAttributes(element).some(({ name, value }) => isTelling(name, value));
}

export function isUnseen(node: Node): boolean {
  if (!isElement(node)) return !isText(node);
  return UNSEEN.has(node.tagName) || (node.tagName === 'input' && attribute(node, 'type')?.toLowerCase() === 'hidden');
}

/** Whether one can stand for the other, as <ol> does for <ul>. */
export function areOfOneFamily({ tagName: one }: Element, { tagName: other }: Element): boolean {
  return one === other || [LISTS, SECTIONS, CELLS].some((family) => family.has(one) && family.has(other));
}

/** Whether the node, written inside `parent`, would be read back there. */
export function canStand(node: Node, parent: Element): boolean {
  const { nodeName: name } = node;
  if (isText(node)) return !isGrid(parent) || [...node.value].every((character) => isSpace(character));
  const needed = PARENTS.get(name);
  if (needed || isGrid(parent)) return needed?.has(parent.tagName) ?? false;
  const around = [parent, ...ancestorsOf(parent)];
  if (NEVER_NESTED.has(name) && around.some(({ tagName }) => tagName === name)) return false;
  return !isBlock(node) || !PARAGRAPHS.has(around.find(isBlock)?.tagName ?? '');
}
