// What may be shown on a terminal. Documents and file names are other people's, and must not steer it.

import { CONTROLS, hex, spelled } from '../base/controls.js';
import { shortened } from '../frontends/shortened.js';
import { eraseProgress } from './progress.js';

function replaceControls(text: string, replace: (character: string) => string): string {
  return text.replace(CONTROLS, (character) => (character === '\n' ? character : replace(character)));
}

/** Lines of text, with each control character spelled out. */
export const visible = (text: string) => replaceControls(text, spelled);

/** A text that must reach a file or a pipe exactly. */
export const safeFor = (isTerminal: boolean, text: string) =>
  isTerminal ? visible(text.replaceAll('\r\n', '\n')) : text;

/** One line, which cannot pass for several. */
export const visibleLine = (text: string) => text.replace(CONTROLS, spelled);

/** JSON of the same value, with no raw control character. */
export function inertJson(value: unknown): string {
  return `${replaceControls(JSON.stringify(value, null, 2), (character) => `\\u${hex(character)}`)}\n`;
}

/** A page with no raw control character. Those that a browser acts on still reach it. */
export function inertHtml(html: string): string {
  return replaceControls(html, (character) =>
    /[\x80-\x9f]/.test(character) ? `&lt;${spelled(character).slice(1)}` : `&#x${hex(character)};`,
  );
}

/** Writes a line to standard error. */
export function tell(line: string): void {
  eraseProgress();
  process.stderr.write(`${visibleLine(line)}\n`);
}

export function warn(warning: string): void {
  tell(`warning: ${warning}`);
}

/** Enough to know a passage by, on a line or two. */
const MAX_QUOTED = 200;

export function quote(text: string): string {
  return `“${shortened(text.replace(/[ \t\r\n]+/g, ' ').trim(), MAX_QUOTED)}”`;
}

/** Git passes its pager on to hooks and aliases too, whose output may be read by a script instead. */
const isInGitPager = () => isRunByGitDiff() && /^(true|1)$/.test(process.env.GIT_PAGER_IN_USE ?? '');

export const isRunByGitDiff = () => process.env.GIT_DIFF_PATH_TOTAL !== undefined;

/** 0 if it is not known. */
export const pagerWidth = () => (isInGitPager() && Number(process.env.COLUMNS)) || 0;

/** The flag decides, then NO_COLOR, then FORCE_COLOR, which is meant for standard output and not for files. */
export function wantsColour(flag: 'auto' | 'always' | 'never', isStandardOutput: boolean): boolean {
  if (flag !== 'auto') return flag === 'always';
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR || !isStandardOutput) return false;
  if (FORCE_COLOR) return FORCE_COLOR !== '0' && FORCE_COLOR !== 'false';
  return (process.stdout.isTTY === true || isInGitPager()) && TERM !== 'dumb';
}
