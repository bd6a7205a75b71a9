// White space, made visible and put into words.

import type { Span } from '../base/types.js';
import type { Side } from './model.js';
import type { Version, Versions } from './version.js';

const SIGNS: Record<string, string> = { ' ': '·', '\t': '⇥', '\n': '↵', '\r': '<CR>', '\u00a0': '°' };
export const SIGNS_EXPLAINED = '· is a space, ° a no-break space, ⇥ a tab and ↵ a line end.';

/** A longer word or run of white space is not followed to its end, which keeps the work linear. */
const MAX_RUN = 80;
const HARD_BREAK = /(?: {2}|\\)\r?\n|<br ?\/?>/gi;

export function withSigns(text: string): string {
  const code = (character: string) => character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  return text.replace(/[\s\p{Cf}]/gu, (character) => SIGNS[character] ?? `<U+${code(character)}>`);
}

/** A span with the characters of one kind on both sides of it, as far as they are `within`. */
export function widened(text: string, span: Span, kind: RegExp, within: Span = { start: 0, end: text.length }): Span {
  let { start, end } = span;
  while (start > Math.max(within.start, span.start - MAX_RUN) && kind.test(text.charAt(start - 1))) start--;
  while (end < Math.min(within.end, span.end + MAX_RUN) && kind.test(text.charAt(end))) end++;
  return { start, end };
}

/** As in "line break removed". Null for an edit that changes anything but white space. */
export function spaceEdit(versions: Versions, spans: Record<Side, Span>): string | null {
  const [before, after] = [spaceIn(versions.old, spans.old), spaceIn(versions.new, spans.new)];
  if (before.words !== after.words || before.text === after.text) return null;
  const gain = (pattern: RegExp) => tally(pattern, after.text) - tally(pattern, before.text);
  const [breaks, tabs, spaces] = [after.breaks() - before.breaks(), gain(/\t/g), gain(/[^\S\t\r\n]/g)];
  const named = (noun: string, gained: number) =>
    `${Math.abs(gained) > 1 ? `${Math.abs(gained)} ${noun}s` : noun} ${gained > 0 ? 'added' : 'removed'}`;
  if (breaks) return named('line break', breaks);
  if (tabs * spaces < 0) return tabs > 0 ? 'space → tab' : 'tab → space';
  if (tabs) return named('tab', tabs);
  return spaces ? named('space', spaces) : 'white space changed';
}

const tally = (pattern: RegExp, text: string) => text.match(pattern)?.length ?? 0;

/** Line breaks are counted on demand, since nearly every edit is told apart by its words. */
function spaceIn(version: Version, span: Span): { text: string; words: string; breaks: () => number } {
  const { kind } = version.block(version.blockAt(span.start));
  const isFlowing = version.doc.format === 'markdown' && kind !== 'code' && kind !== 'markup';
  const text = version.text(span);
  // An edit may hold only a part of what makes a hard break, such as its backslash.
  const breaks = () =>
    isFlowing ? tally(HARD_BREAK, version.text(widened(version.doc.text, span, /\s/))) : tally(/\n/g, text);
  const unbroken = isFlowing ? text.replace(/\\(?=\r?\n|$)|<br ?\/?>/gi, ' ') : text;
  const words = unbroken !== text && breaks() > 0 ? unbroken : text;
  return { text, words: words.trim().replace(/\s+/g, ' '), breaks };
}
