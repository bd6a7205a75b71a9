// The numbers and bullets that a browser puts before the items of a list.

import { attribute, type Element, isElement } from './tree.js';

const BULLET = '•';
/** Quill writes every list as an <ol>, and gives each item its kind in `data-list`. */
const BULLETS = new Map(Object.entries({ bullet: BULLET, checked: '☑', unchecked: '☐' }));

export const isNumbered = (item: Item | undefined) => item?.marker.endsWith('.') ?? false;

export interface Item {
  element: Element;
  marker: string;
  /** All that decides its marker but its place in the list. */
  numbering: string;
}

const ROMAN = { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };
const MAX_ROMAN = 3999;
const TYPES_OF_STYLES = new Map(
  Object.entries({
    'lower-alpha': 'a',
    'lower-latin': 'a',
    'upper-alpha': 'A',
    'upper-latin': 'A',
    'lower-roman': 'i',
    'upper-roman': 'I',
  }),
);

function roman(value: number): string {
  const [letters, worth] = Object.entries(ROMAN).find(([, own]) => own <= value) ?? [];
  return worth ? letters + roman(value - worth) : '';
}

/** a to z, and then aa, ab. */
const alphabetic = (value: number): string =>
  value > 0 ? alphabetic(Math.floor((value - 1) / 26)) + String.fromCharCode(0x61 + ((value - 1) % 26)) : '';

function numeral(value: number, type: string): string {
  const letters = /^a$/i.test(type) ? alphabetic(value) : /^i$/i.test(type) && value <= MAX_ROMAN ? roman(value) : '';
  return (type === type.toUpperCase() ? letters.toUpperCase() : letters) || String(value);
}

export function integer(element: Element, name: string): number | undefined {
  const value = Number.parseInt(attribute(element, name) ?? '', 10);
  return Number.isSafeInteger(value) ? value : undefined;
}

function typeOf(element: Element): string | undefined {
  const [, style = ''] = /list-style(?:-type)?\s*:\s*([\w-]+)/.exec(attribute(element, 'style') ?? '') ?? [];
  return TYPES_OF_STYLES.get(style) ?? attribute(element, 'type');
}

/** Gives each item of the list its marker, when called for them in order. */
export function counterOf(list: Element): (element: Element) => Item {
  const bulleted = (element: Element) => {
    const marker = BULLETS.get(attribute(element, 'data-list') ?? '') ?? BULLET;
    return { element, marker, numbering: marker };
  };
  if (list.tagName !== 'ol') return bulleted;
  const step = attribute(list, 'reversed') === undefined ? 1 : -1;
  const count = list.childNodes.filter((node) => isElement(node) && node.tagName === 'li').length;
  const start = integer(list, 'start');
  let value = (start ?? (step > 0 ? 1 : count)) - step;
  return (element) => {
    if (BULLETS.has(attribute(element, 'data-list') ?? '')) return bulleted(element);
    const [own, type] = [integer(element, 'value'), typeOf(element) ?? typeOf(list) ?? '1'];
    value = own ?? value + step;
    return { element, marker: `${numeral(value, type)}.`, numbering: [start ?? 1, step, own, type].join() };
  };
}
