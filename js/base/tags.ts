// Keeps the tags of HTML in pairs, where it is compared or merged as source. It only counts them, and is no parser.

import type { Span } from './types.js';

export interface Tag extends Span {
  /** Empty for markup that needs no partner: a comment, a whole script, an <img>. */
  name: string;
  isClosing: boolean;
}

const MARKUP =
  /<!--[\s\S]*?(?:-->|$)|<(script|style|textarea)(?=[\s/>])[\s\S]*?(?:<\/\1\s*>|$)|<[!?][^<>]*>|<(\/?)([a-z][\w:.-]*)(?:[\s/][^<>"']*(?:(?:"[^"<]*"|'[^'<]*')[^<>"']*)*)?>/gi;
const VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;
/** The slash of `<a href=/a/>` belongs to the address. */
const SELF_CLOSED = /(?:["'\s]|^<[^\s]*)\/>$/;

export function tagsIn(text: string): Tag[] {
  return Array.from(text.matchAll(MARKUP), ({ 0: written, 2: slash, 3: spelt = '', index: start }) => {
    const name = VOID.test(spelt.toLowerCase()) || SELF_CLOSED.test(written) ? '' : spelt.toLowerCase();
    return { name, isClosing: slash === '/', start, end: start + written.length };
  });
}

/** The tags, in order, without which the rest are nested. Of `<b><i></b></i>`, that is both of `i`. */
export function unpairedTags(text: string): Tag[] {
  const [open, unpaired]: [Tag[], Tag[]] = [[], []];
  const counts = new Map<string, number>();
  const count = ({ name }: Tag, step: number) => counts.set(name, (counts.get(name) ?? 0) + step);
  for (const tag of tagsIn(text).filter(({ name }) => name)) {
    if (!tag.isClosing) {
      open.push(tag);
      count(tag, 1);
    } else if (!counts.get(tag.name)) unpaired.push(tag);
    else {
      for (const own of open.splice(open.findLastIndex(({ name }) => name === tag.name)).reverse()) {
        count(own, -1);
        if (own.name !== tag.name) unpaired.push(own);
      }
    }
  }
  return [...unpaired, ...open].sort((a, b) => a.start - b.start);
}

/** Whether it is markup from end to end, with every tag paired. Only then is a lone tag in a result surely a fault. */
export function isNestedMarkup(text: string): boolean {
  return text.trimStart().startsWith('<') && text.trimEnd().endsWith('>') && unpairedTags(text).length === 0;
}

/** Whether a mix of some nested markup has a lone tag, or what is left of one: a `<a href="`, or a comment's `-->`. */
export function isBroken(mix: string, sources: readonly string[]): boolean {
  const strays = (text: string) =>
    text.replace(MARKUP, (own) => (/^<!--(?!.*-->$)/s.test(own) ? '<' : '')).split(/[<>]/).length;
  return unpairedTags(mix).length > 0 || strays(mix) > Math.min(...sources.map(strays));
}

/** Spaces take the place of the tags, so that offsets still hold and the words on either side stay apart. */
export function blanked(text: string, tags: readonly Span[]): string {
  const kept = tags.map(({ start, end }, at) => text.slice(tags[at - 1]?.end ?? 0, start) + ' '.repeat(end - start));
  return kept.join('') + text.slice(tags.at(-1)?.end ?? 0);
}
