// The ways in which a document's headings, clauses and items are labelled.
import type { Model } from './model.js';

interface Place {
  section: number;
  clause: number;
  item: number;
}

type Labeller = (place: Place) => string;

export interface Numbering {
  heading?: Labeller;
  clause?: Labeller;
  item?: Labeller;
}

const ROMAN = Object.entries({ c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 });
const ALPHABET = 'abcdefghijklmnopqrstuvwxyz';

function roman(n: number): string {
  const [numeral, value] = ROMAN.find(([, value]) => value <= n) ?? [];
  return value ? numeral + roman(n - value) : '';
}

/** After z come aa and bb, as in contracts. */
function letter(n: number): string {
  return ALPHABET.charAt((n - 1) % ALPHABET.length).repeat(Math.ceil(n / ALPHABET.length));
}

/** Up to 99. */
function chinese(n: number): string {
  const digit = (d: number) => ' 一二三四五六七八九'.charAt(d).trim();
  return (n >= 20 ? digit(Math.floor(n / 10)) : '') + (n >= 10 ? '十' : '') + digit(n % 10);
}

const decimal: Labeller = ({ section, clause }) => `${section}.${clause}`;
const bracketed: Labeller = ({ clause }) => `(${clause})`;
const lettered: Labeller = ({ item }) => `(${letter(item)})`;
const numbered: Labeller = ({ item }) => `${item}.`;

export const NUMBERINGS = {
  decimal: { heading: (p) => `${p.section}.`, clause: decimal, item: lettered },
  deep: { heading: (p) => `${p.section}.`, clause: decimal, item: (p) => `${decimal(p)}.${p.item}` },
  section: { heading: (p) => `Section ${p.section}`, clause: decimal, item: (p) => `(${roman(p.item)})` },
  article: { heading: (p) => `ARTICLE ${roman(p.section).toUpperCase()}`, clause: decimal, item: lettered },
  lettered: { heading: (p) => `${letter(p.section).toUpperCase()}.`, item: numbered },
  statute: { heading: (p) => `§ ${p.section}`, clause: bracketed, item: numbered },
  art: { heading: (p) => `Art. ${p.section}`, clause: bracketed, item: lettered },
  chinese: { heading: (p) => `第${chinese(p.section)}条`, clause: decimal, item: (p) => `(${p.item})` },
  none: {},
} satisfies Record<string, Numbering>;

export type NumberingName = keyof typeof NUMBERINGS;

/** Each block's label, in order. */
export function labels(model: Model, numbering: Numbering): (string | null)[] {
  const place = { section: 0, clause: 0, item: 0 };
  return model.map(({ role, skipsNumber }) => {
    if (role === 'literal') return null;
    if (role === 'heading')
      Object.assign(place, { section: place.section + (skipsNumber ? 2 : 1), clause: 0, item: 0 });
    else if (role === 'clause') Object.assign(place, { clause: place.clause + 1, item: 0 });
    else place.item++;
    place.section ||= 1;
    return numbering[role]?.({ ...place, clause: place.clause || 1 }) ?? null;
  });
}
