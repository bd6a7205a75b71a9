// The marks that an element gives its text, by its name and its own attributes. Style sheets are not read.

import type { Mark } from '../base/types.js';
import { isBlock } from './elements.js';
import { ancestorsOf, attribute, type Element } from './tree.js';

export interface Look extends Pick<Mark, 'type' | 'value'> {
  /** It does not reach the blocks inside its element. Otherwise a wrapper's new margin would restyle the whole page. */
  isLocal?: boolean;
}

/** By name, so that an inner colour replaces an outer one. */
export type Looks = ReadonlyMap<string, Look>;

const byName = <T>(table: Record<string, T>) =>
  new Map(Object.entries(table).flatMap(([names, value]) => names.split(' ').map((name) => [name, value] as const)));

const TYPES = byName<Mark['type']>({
  'b strong th': 'bold',
  'i em cite dfn var': 'italic',
  'u ins': 'underline',
  's strike del': 'strike',
  'code kbd samp tt': 'code',
  sup: 'superscript',
  sub: 'subscript',
  mark: 'highlight',
});

const PROPERTIES = byName<[name: string, setting: string]>({
  small: ['size', 'small'],
  big: ['size', 'large'],
  q: ['quotation marks', 'yes'],
  rt: ['ruby', 'yes'],
  center: ['text-align', 'center'],
  th: ['part', 'table head'],
  dt: ['part', 'term'],
  dd: ['part', 'definition'],
  'caption figcaption': ['part', 'caption'],
  summary: ['part', 'summary'],
});

/** The attributes that say how something is shown, with the name of what they set. */
const ATTRIBUTES = new Map(
  Object.entries({
    ...{
      class: 'class',
      align: 'text-align',
      color: 'color',
      face: 'font-family',
      size: 'font-size',
      dir: 'direction',
    },
    ...{
      alt: 'description',
      title: 'tip',
      bgcolor: 'background-color',
      'data-checked': 'ticked',
      width: 'width',
      height: 'height',
    },
    ...{ colspan: 'merged columns', rowspan: 'merged rows' },
  }),
);

/** A property in a `style` that means a kind of mark, and the values that set it. */
const STYLES: readonly [property: RegExp, type: Mark['type'], isOn: RegExp][] = [
  [/^font-weight$/, 'bold', /bold|^[6-9]00/],
  [/^font-style$/, 'italic', /italic|oblique/],
  [/^text-decoration(?:-line)?$/, 'underline', /underline/],
  [/^text-decoration(?:-line)?$/, 'strike', /line-through/],
  [/^vertical-align$/, 'superscript', /super/],
  [/^vertical-align$/, 'subscript', /sub/],
];
const HIDING = /^(?:display: none|visibility: hidden|opacity: 0(?![.\d])|font-size: 0(?![.\d]))/;
/** What such an element says of itself holds for the blocks inside it, as a cell's colour does. */
const HOLDERS = /^(?:tr|td|th|li)$/;
const INHERITED =
  /^(?:color|font|text-align|text-transform|direction|white-space|list-style|part|merged|quote level|open)/;
const HIDDEN: Look = { type: 'invisible', value: 'hidden' };

export function looksIn(element: Element, outer: Looks): Looks {
  const { tagName, attrs } = element;
  const isPlain =
    attrs.length === 0 &&
    !TYPES.has(tagName) &&
    !PROPERTIES.has(tagName) &&
    !/^(?:blockquote|dialog|details)$/.test(tagName);
  if (isPlain && outer.size === 0) return outer;
  const looks = new Map([...outer].filter(([, { isLocal }]) => !isLocal || !isBlock(element)));
  const set = (name: string, setting: string, key = name) =>
    looks.set(key, {
      type: 'format',
      value: `${name}: ${setting}`,
      isLocal: !INHERITED.test(name) && !HOLDERS.test(tagName),
    });

  const [type, property] = [TYPES.get(tagName), PROPERTIES.get(tagName)];
  if (type) looks.set(type, { type });
  if (property) set(property[0], property[1]);
  if (tagName === 'dialog' || tagName === 'details')
    set('open', attribute(element, 'open') === undefined ? 'no' : 'yes');
  if (tagName === 'blockquote') set('quote level', String(Number(settingOf(outer, 'quote level') ?? 0) + 1));
  for (const { name, value } of attrs) {
    const [shown, setting] = [ATTRIBUTES.get(name), value.trim().replace(/\s+/g, ' ')];
    if (name === 'href' && tagName === 'a') looks.set('link', { type: 'link', value: setting });
    else if (name === 'hidden') looks.set('hidden', HIDDEN);
    // An inner class adds to an outer one, even of the same name.
    else if (name === 'class')
      for (const own of setting.match(/\S+/g) ?? []) set(name, own, `.${own} ${ancestorsOf(element).length}`);
    else if (shown && setting && !(name.endsWith('span') && setting === '1')) set(shown, setting);
  }
  for (const declaration of attribute(element, 'style')?.toLowerCase().split(';') ?? []) {
    const [name = '', setting = ''] = declaration.split(/:(.*)/s).map((part) => part.trim().replace(/\s+/g, ' '));
    const meant = STYLES.filter(([pattern]) => pattern.test(name));
    for (const [, own, isOn] of meant) {
      if (isOn.test(setting)) looks.set(own, { type: own });
      // No inner style takes away a line or lowers what is raised.
      else if (name.startsWith('font')) looks.delete(own);
    }
    // An inner size or visibility shows the text again, and nothing undoes the others.
    if (HIDING.test(`${name}: ${setting}`))
      looks.set(/^(?:font-size|visibility)$/.test(name) ? name : 'hidden', HIDDEN);
    else if (setting && meant.length === 0) set(name, setting);
  }
  return looks;
}

export const settingOf = (looks: Looks, name: string) => looks.get(name)?.value?.slice(`${name}: `.length);
