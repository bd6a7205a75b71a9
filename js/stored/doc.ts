// The structure of a Doc that has none to trust: one stored by 0.1.0, made by hand, or altered since it was read.
// There may be no engine to ask, so this works it out as 0.1.0 did. New rules belong in src/document, not here.

import { isLikeWord } from '../base/change-set.js';
import type { Block, Doc, Mark } from '../base/types.js';
import { type Frame, keptStructure, type Structure, type Syntax } from '../wire/structure.js';

/** `marksIn` gives a block's marks, with offsets from its start. */
export function structureOf(doc: Doc, marksIn: (index: number) => readonly Mark[]): Structure {
  return (
    keptStructure(doc) ?? {
      ...findTree(doc.blocks),
      frame(index) {
        return findFrame(doc, index, this.depths[index] ?? 0);
      },
      syntax(index) {
        const block = doc.blocks[index] as Block;
        return doc.format === 'markdown'
          ? findSyntax(doc.text.slice(block.start, block.end), block, marksIn(index))
          : [];
      },
    }
  );
}

function findTree(blocks: readonly Block[]): Pick<Structure, 'parents' | 'depths'> {
  const parents: (number | undefined)[] = [];
  const depths: number[] = [];
  let innermost: number | undefined;
  for (const [index, { kind, level, label }] of blocks.entries()) {
    if (kind === 'note' || kind === 'running') {
      const continuesNote = kind === 'note' && !label && blocks[index - 1]?.kind === 'note';
      parents.push(continuesNote ? (parents[index - 1] ?? index - 1) : undefined);
      depths.push(0);
      continue;
    }
    const isAlike = (outer: number) => (blocks[outer]?.kind === 'heading') === (kind === 'heading');
    const holds = (outer: number) => (isAlike(outer) ? (blocks[outer] as Block).level < level : kind !== 'heading');
    while (innermost !== undefined && !holds(innermost)) innermost = parents[innermost];
    parents.push(innermost);
    depths.push(innermost !== undefined && isAlike(innermost) ? (depths[innermost] ?? 0) + 1 : 0);
    if (kind === 'heading' || kind === 'paragraph' || kind === 'item') innermost = index;
  }
  return { parents, depths };
}

const RULE = /^(?:[-*_=][ \t]*){3,}$/;
const TABLE_DIVIDER = /^[\s|:+=-]+$/;
const BULLET = /^[-+*•:](?=\s|$)/;

function findFrame(doc: Doc, index: number, depth: number): Frame {
  const block = doc.blocks[index] as Block;
  const prefix = doc.text.slice(block.start, block.bodyStart);
  const parts: [Frame['part'], boolean][] = [
    ['divider', isDivider(doc, index)],
    ['table-head', isDivider(doc, index + 1)],
    ['rule', block.kind === 'markup' && RULE.test(doc.text.slice(block.start, block.end))],
    ['definition', prefix.trimStart().startsWith(':')],
  ];
  const part = parts.find(([, holds]) => holds)?.[0] ?? 'ordinary';
  const rank = isLikeWord(doc) ? block.level + 1 : (/^[\s>]*(#+)/.exec(prefix)?.[1]?.length ?? depth + 2);

  const isInCell = block.cells?.length && (!isLikeWord(doc) || block.cells[0]?.start === block.start);
  const seen = doc.format === 'markdown' ? prefix.replace(/<[^<>]*>|[#>*_\\]/g, '') : prefix;
  const typed = seen.trim().replace(BULLET, '').trim().replace(/\s+/g, ' ');
  const label = typed || block.label || (block.kind === 'item' && part !== 'definition' ? '•' : '');
  return {
    part,
    isQuoted: /^\s*>/.test(prefix),
    rank: block.kind === 'heading' ? rank : 0,
    shownLabel: block.kind === 'code' || block.kind === 'markup' || isInCell ? '' : label,
  };
}

function isDivider({ text, blocks }: Doc, index: number): boolean {
  const [above, block] = [blocks[index - 1], blocks[index]];
  if (above?.kind !== 'row' || block?.kind !== 'markup') return false;
  const source = text.slice(block.start, block.end);
  return source.includes('|') && TABLE_DIVIDER.test(source);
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
function findSyntax(source: string, block: Block, marks: readonly Mark[]): Syntax[] {
  const found: Syntax[] = [];
  const isTaken = new Uint8Array(source.length);
  const add = (shown: Syntax['shown'], start: number, end: number) => {
    found.push({ shown, start, end });
    isTaken.fill(1, start, end);
  };
  if (block.kind === 'code') {
    for (const { index, 0: fence } of source.matchAll(FENCE)) add('where-changed', index, index + fence.length);
    return found;
  }

  /** Takes up to `most` of `characters`, going outwards past the delimiters of inner marks. */
  const takeRun = (from: number, step: 1 | -1, characters: string, most: number) => {
    let at = from;
    while (isTaken[at]) at += step;
    for (let left = most; left > 0 && characters.includes(source[at] ?? '\0'); left--, at += step) {
      add('never', at, at + 1);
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
      if (target) add(start === end ? 'quietly' : 'where-changed', target.index, target.index + target[0].length);
    }
  }

  for (const { type, start, end } of marks) if (type === 'code') isTaken.fill(1, start, end);
  for (const { index, 0: text, groups = {} } of source.matchAll(INLINE_SYNTAX)) {
    if (isTaken[index]) continue;
    if (groups.escape) add('never', index, index + 1);
    else if (groups.lineBreak) add('as-line-break', index, index + text.length);
    else
      add(
        groups.tag || groups.anchor ? 'where-changed' : groups.quiet ? 'quietly' : 'never',
        index,
        index + text.length,
      );
  }
  const ending = block.kind === 'heading' && HEADING_END.exec(source);
  if (ending) add('never', ending.index, source.length);
  return found;
}
