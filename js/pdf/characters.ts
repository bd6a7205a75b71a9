// From glyphs to the characters that a writer typed.

import type { Glyph } from './painting.js';

/** Text drawn twice within this many ems is an imitation of bold, or a shadow. */
const OVERPRINT = 0.12;
/** In ems. The most condensed of spaces takes more. */
const NO_ROOM = 0.02;
/** In points: no shadow falls further. */
const MAX_SHADOW = 20;
/** A glyph straight after its like is the next letter, as in a narrow "ll", unless it is within this share of its width. */
const RESTRIKE = 0.25;
/** Ligatures, the shaped forms of Hebrew and Arabic, and the Kangxi radicals, which fonts give for Han characters. */
const GLYPH_FORMS = /[\u2f00-\u2fd5\ufb00-\ufdff\ufe70-\ufefc]+/g;
/** The other radicals, from U+2E80, as Unicode's property Equivalent_Unified_Ideograph has them. */
const RADICALS = [
  ...'⺀厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑彐忄心扌攵⺚旡日月歺母民氵氺灬爫爫丬牛犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂',
  ...'肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶邑钅長镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟',
];
const FIRST_RADICAL = 0x2e80;
/** The accents that TeX draws over a letter, and the marks that they stand for. */
const ACCENTS = new Map(
  Array.from('`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛', (accent, at) => [
    accent,
    '\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328'[at],
  ]),
);
/** How many glyphs before or after its accent a letter may be drawn. */
const ACCENT_REACH = 2;

/** A glyph whose font does not say which character it is becomes U+FFFD. */
export function spelling(text: string): string {
  if (text.length === 1 && text >= ' ' && text <= '~') return text;
  return text
    .replace(/\s+/g, ' ')
    .replaceAll('\u00ad', '-')
    .replace(/[\p{Cf}\ufffc]/gu, '')
    .replace(/\p{Cc}|\p{Cs}/gu, '\ufffd')
    .replace(GLYPH_FORMS, (forms) => forms.normalize('NFKC'))
    .replace(/[\u2e80-\u2ef3]/g, (radical) => RADICALS[radical.charCodeAt(0) - FIRST_RADICAL] as string);
}

/** Whether any glyph starts no further on than one before it on about its baseline. On most pages none does. */
function goesBack(all: Glyph[]): boolean {
  const reached = new Map<number, number>();
  let [row, furthest] = [Number.NaN, -Infinity];
  for (const { x, y, pen } of all) {
    if (Math.round(y) !== row) {
      const reach = Math.min(Math.ceil(OVERPRINT * pen.size), MAX_SHADOW);
      reached.set(row, furthest);
      [row, furthest] = [Math.round(y), -Infinity];
      for (let near = row - reach; near <= row + reach; near++)
        furthest = Math.max(furthest, reached.get(near) ?? -Infinity);
    }
    if (x < furthest + OVERPRINT * pen.size) return true;
    furthest = x;
  }
  return false;
}

/** Keeps the first of each glyph that is drawn again on the same spot. */
export function withoutOverprints(all: Glyph[]): Glyph[] {
  if (!goesBack(all)) return all;
  const places = Array.from(all.keys()).sort((a, b) => (all[a] as Glyph).x - (all[b] as Glyph).x);
  const again = new Set<number>();
  for (const [rank, at] of places.entries()) {
    const one = all[at] as Glyph;
    const reach = OVERPRINT * one.pen.size;
    for (let next = rank + 1; next < places.length && !again.has(at); next++) {
      const otherAt = places[next] as number;
      const other = all[otherAt] as Glyph;
      if (other.x - one.x > reach) break;
      if (other.text !== one.text || Math.abs(other.y - one.y) > reach) continue;
      if (Math.abs(otherAt - at) === 1 && other.x - one.x > RESTRIKE * one.width) continue;
      const [kept, copy] = at < otherAt ? [one, other] : [other, one];
      again.add(Math.max(at, otherAt));
      kept.isDoubled ||= kept.pen.colour === copy.pen.colour;
      kept.unseen &&= copy.unseen;
    }
  }
  return again.size > 0 ? all.filter((_, at) => !again.has(at)) : all;
}

/** Joins each accent to the letter that it stands over. One that stands by itself is a character. */
export function withAccents(all: Glyph[]): Glyph[] {
  return all.filter((accent, at) => {
    const mark = ACCENTS.get(accent.text);
    if (!mark) return true;
    const middle = accent.x + accent.width / 2;
    const isUnder = ({ text, x, y, width, pen }: Glyph) =>
      middle > x &&
      middle < x + width &&
      Math.abs(y - accent.y) < pen.size / 2 &&
      /^\p{L}/u.test(text) &&
      !ACCENTS.has(text);
    const letter = all.slice(Math.max(0, at - ACCENT_REACH), at + ACCENT_REACH + 1).find(isUnder);
    if (letter) letter.text = (letter.text.replace('ı', 'i').replace('ȷ', 'j') + mark).normalize();
    return !letter;
  });
}

/** A browser draws a space that takes no room where a word could have been broken. */
export function withoutVoids(all: Glyph[]): Glyph[] {
  return all.filter(({ text, x, y, pen }, at) => {
    const next = all[at + 1];
    return text !== ' ' || !next || next.y !== y || Math.abs(next.x - x) > NO_ROOM * pen.size;
  });
}
