// Keeps the tags of HTML in pairs, where it is compared or merged as source. It only counts them, and is no parser.

import type { Span } from './types.js';

export interface Tag extends Span {
  name: string;
  isClosing: boolean;
}

const TAG =
  /<!--[\s\S]*?(?:-->|$)|<(script|style|textarea)\b[\s\S]*?(?:<\/\1|$)|<(\/?)([a-z][^\s/<>]*)(?:[\s/][^<>]*)?>/gi;
const VOID = /^(?:area|base|br|col|embed|hr|img|input|link|meta|source|track|wbr)$/;

/** Those that need a partner. */
export function tagsIn(text: string): Tag[] {
  const tags: Tag[] = [];
  for (const { 0: written, 2: slash, 3: spelt = '', index: start } of text.matchAll(TAG)) {
    const name = spelt.toLowerCase();
    if (name && !VOID.test(name) && !written.endsWith('/>'))
      tags.push({ name, isClosing: slash === '/', start, end: start + written.length });
  }
  return tags;
}

/** The tags, in order, without which the rest are nested. Of `<b><i></b></i>`, that is both of `i`. */
export function unpairedTags(text: string): Tag[] {
  const [open, unpaired]: [Tag[], Tag[]] = [[], []];
  const counts = new Map<string, number>();
  const count = ({ name }: Tag, step: number) => counts.set(name, (counts.get(name) ?? 0) + step);
  for (const tag of tagsIn(text)) {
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

/** Spaces take the place of the tags, so that offsets still hold and the words on either side stay apart. */
export function blanked(text: string, tags: readonly Span[]): string {
  const kept = tags.map(({ start, end }, at) => text.slice(tags[at - 1]?.end ?? 0, start) + ' '.repeat(end - start));
  return kept.join('') + text.slice(tags.at(-1)?.end ?? 0);
}
