// Tells Markdown's syntax from the words that it sets. The core has found the marks; this finds what surrounds them.

import type { Block, Mark, Span } from '../base/types.js';

export interface Syntax extends Span {
  /**
   * A 'delimiter' shows in the style that it gives. An 'aside' is worth showing only where it changed.
   * What is 'quiet' is always shown, though not as prose. A 'break' ends a line.
   */
  role: 'delimiter' | 'aside' | 'quiet' | 'break';
}

/** Only tags that merely arrange text. Anything else may be a placeholder such as <Customer>, and stays in view. */
const LAYOUT_TAGS =
  'a|b|i|u|em|strong|code|span|div|p|center|small|sup|sub|ul|ol|li|table|thead|tbody|tr|td|th|figure|figcaption|h[1-6]';
const INLINE_SYNTAX = new RegExp(
  [
    String.raw`(?<escape>\\[!-/:-@[-\x60{-~])`,
    String.raw`(?<lineBreak><br ?/?>|(?:\\|  )(?=\r?\n))`,
    String.raw`(?<tag></?(?:${LAYOUT_TAGS})(?:\s+[\w-]+\s*=[^<>]*|\s*/?)>)`,
    String.raw`(?<anchor>\{#[^\s{}]+\}$)`,
    String.raw`(?<quiet><!--[^<]*?-->|<img\s[^<>]*>)`,
    String.raw`(?<=\n)(?<quote>(?:[ \t]*>)+ ?)`,
  ].join('|'),
  'gi',
);
const HEADING_END = /(?<=\s)#+$|\n[ \t>]*(?:=+|-+)$/;
const LINK_TARGET = /\((?:[^()\\]|\\.|\([^()]*\))*\)|\[[^[\]]*\]/y;
const FENCE = /^[ \t>]*(?:`{3,}|~{3,})[^\n]*\n?|\n?(?<=^|\n)[ \t>]*(?:`{3,}|~{3,})\s*$/g;
const EMPHASIS_WIDTH: Partial<Record<Mark['type'], number>> = { bold: 2, italic: 1 };

/** The syntax in a block. Offsets count from the block's start, in `marks` too. */
export function findSyntax(source: string, block: Block, marks: readonly Mark[]): Syntax[] {
  const found: Syntax[] = [];
  const isTaken = new Uint8Array(source.length);
  const add = (role: Syntax['role'], start: number, end: number) => {
    found.push({ role, start, end });
    isTaken.fill(1, start, end);
  };
  if (block.kind === 'code') {
    for (const { index, 0: fence } of source.matchAll(FENCE)) add('aside', index, index + fence.length);
    return found;
  }

  /** Takes up to `most` of `characters`, going outwards past the delimiters of inner marks. */
  const takeRun = (from: number, step: 1 | -1, characters: string, most: number) => {
    let at = from;
    while (isTaken[at]) at += step;
    for (let left = most; left > 0 && characters.includes(source[at] ?? '\0'); left--, at += step) {
      add('delimiter', at, at + 1);
    }
    return at;
  };
  const innermostFirst = [...marks].sort((a, b) => a.end - a.start - (b.end - b.start));
  for (const { type, start, end } of innermostFirst) {
    const width = EMPHASIS_WIDTH[type];
    if (width) {
      takeRun(start - 1, -1, '*_', width);
      takeRun(end, 1, '*_', width);
    } else if (type === 'code') {
      const padding = Number(source[start - 1] === ' ');
      takeRun(start - 1 - padding, -1, '`', Infinity);
      takeRun(end + padding, 1, '`', Infinity);
    } else if (type === 'link' || type === 'picture') {
      const opening = takeRun(start - 1, -1, '[', 1);
      if (type === 'picture') takeRun(opening, -1, '!', 1);
      LINK_TARGET.lastIndex = takeRun(end, 1, ']', 1);
      const target = source[LINK_TARGET.lastIndex - 1] === ']' && LINK_TARGET.exec(source);
      if (target) add(start === end ? 'quiet' : 'aside', target.index, target.index + target[0].length);
    }
  }

  for (const { type, start, end } of marks) if (type === 'code') isTaken.fill(1, start, end);
  for (const { index, 0: text, groups = {} } of source.matchAll(INLINE_SYNTAX)) {
    if (isTaken[index]) continue;
    if (groups.escape) add('delimiter', index, index + 1);
    else if (groups.lineBreak) add('break', index, index + text.length);
    else add(groups.tag || groups.anchor ? 'aside' : groups.quiet ? 'quiet' : 'delimiter', index, index + text.length);
  }
  const ending = block.kind === 'heading' && HEADING_END.exec(source);
  if (ending) add('delimiter', ending.index, source.length);
  return found;
}

const NAMED_CHARACTERS = new Map(
  Object.entries({
    ...{ amp: '&', lt: '<', gt: '>', quot: '"', apos: "'", nbsp: '\u00a0', ensp: '\u2002', emsp: '\u2003' },
    ...{ ndash: '–', mdash: '—', lsquo: '‘', rsquo: '’', ldquo: '“', rdquo: '”', hellip: '…', bull: '•' },
    ...{ sect: '§', para: '¶', copy: '©', reg: '®', trade: '™', euro: '€', pound: '£', times: '×', le: '≤', ge: '≥' },
  }),
);
const MAX_CODE_POINT = 0x10ffff;

/** Writes out numbered characters and the common named ones. The rest stay as they were typed. */
export function decodeEntities(text: string): string {
  return text.replace(/&(?:#(\d+|x[\da-f]+)|([a-z]+));/gi, (entity, digits?: string, name?: string) => {
    if (name) return NAMED_CHARACTERS.get(name) ?? entity;
    const codePoint = Number(`0${digits}`);
    return codePoint >= 0x20 && codePoint <= MAX_CODE_POINT ? String.fromCodePoint(codePoint) : entity;
  });
}

/** What a reader sees of the text before a block's body. */
export function withoutBlockSyntax(prefix: string): string {
  return decodeEntities(prefix.replace(/<[^<>]*>|[#>*_\\]/g, ''));
}
