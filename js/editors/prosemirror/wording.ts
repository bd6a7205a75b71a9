// The hunks within two versions of a text. The change set says which words differ, and the rest is checked for marks.

import type { Both, ChangeSet, Piece, Side } from '../../base/change-set.js';
import { size } from '../../base/spans.js';
import type { Comparison, Equivalence, Span } from '../../base/types.js';
import { diffInCore } from '../../calls/diff.js';
import { forgives } from '../../calls/equivalence.js';
import type { Hunk, HunkList } from './hunks.js';
import type { Reading } from './read.js';
import { ENDS, span, type Token, textIn, tokensIn } from './tokens.js';

/** Two documents, and what the engine made of them. */
export interface Compared extends ChangeSet {
  comparison: Comparison;
  readings: Both<Reading>;
  options: Equivalence;
}

/** Splitting at it gives white space, which may be empty, and words by turns. */
const WORD = new RegExp(`([${ENDS.open}${ENDS.close}]|[^\\s${ENDS.open}${ENDS.close}]+)`);

/** Two stretches that are one token each, or parts of one. */
function addTokenHunks(hunks: HunkList, before: Token, after: Token, old: Span, now: Span): void {
  if (before.kind === after.kind && (before.kind === 'close' || before.node.sameMarkup(after.node))) return;
  if (before.node.isText && after.node.isText) hunks.add('format', old, now);
  else hunks.add(before.kind === 'open' && after.kind === 'open' && before.node.isBlock ? 'frame' : 'text', old, now);
}

/** Two stretches that read the same in the Docs, position for position. */
function addMarkHunks(hunks: HunkList, old: Span, now: Span): void {
  const [olds, news] = [tokensIn(hunks.docs.old, old, true), tokensIn(hunks.docs.new, now, true)];
  const shift = now.start - old.start;
  for (let [a, b, start] = [0, 0, old.start]; start < old.end; ) {
    const [before, after] = [olds[a] as Token, news[b] as Token];
    const end = Math.min(before.end, after.end - shift);
    addTokenHunks(hunks, before, after, span(start, end), span(start + shift, end + shift));
    if (end === before.end) a++;
    if (end === after.end - shift) b++;
    start = end;
  }
}

/** `compare` always overlooks spacing and how an accent is stored. An editor shows them, unless an option says not to. */
function isHidden(before: string, after: string, { start, end }: Span, { readings, options }: Compared): boolean {
  // Whether a space counts depends on what it stands between.
  const { text } = readings.new.doc;
  const [[last = ''], [next = '']] = [
    [...text.slice(Math.max(0, start - 2), start)].reverse(),
    text.slice(end, end + 2),
  ];
  const placed = (own: string) => ((before + after).trim() ? own : last + own + next);
  return forgives(options) && diffInCore(placed(before), placed(after), options, 0).changes.length === 0;
}

/** Two stretches that the engine took for equal, though they are spelt differently. Their words are laid side by side. */
function addOverlookedHunks(hunks: HunkList, old: Span, now: Span, compared: Compared): void {
  const texts = [textIn(hunks.docs.old, old), textIn(hunks.docs.new, now)] as const;
  let [olds, news] = [texts[0].split(WORD), texts[1].split(WORD)];
  if (olds.length !== news.length) [olds, news] = [[texts[0]], [texts[1]]];
  let [a, b] = [span(old.start), span(now.start)];
  for (const [index, before] of olds.entries()) {
    const after = news[index] as string;
    [a, b] = [span(a.end, a.end + before.length), span(b.end, b.end + after.length)];
    if (before === after) addMarkHunks(hunks, a, b);
    else if (!isHidden(before, after, b, compared)) hunks.add('text', a, b);
    else if (before.trim() && after.trim()) {
      const [first, other] = [tokensIn(hunks.docs.old, a, true)[0], tokensIn(hunks.docs.new, b, true)[0]];
      addTokenHunks(hunks, first as Token, other as Token, a, b);
    }
  }
}

/**
 * The hunks of `whole`, which may be less than the pieces cover, as a cell is of its row.
 * `labels` are the lengths of the typed labels that it begins with.
 */
export function addWordingHunks(
  hunks: HunkList,
  compared: Compared,
  whole: Both<Span>,
  pieces: readonly Piece[],
  labels: Both<number> = { old: 0, new: 0 },
): void {
  const { readings, revisions } = compared;
  const at = { old: whole.old.start, new: whole.new.start };
  const takeUpTo = (oldEnd: number, newEnd: number, kind: Hunk['kind'] | 'overlooked', link?: unknown) => {
    const within = (side: Side, end: number) => span(at[side], Math.min(Math.max(end, at[side]), whole[side].end));
    const [old, now] = [within('old', oldEnd), within('new', newEnd)];
    [at.old, at.new] = [old.end, now.end];
    // The same words are an edit when their link has another target, which shows better as formatting.
    if (readings.old.doc.text.slice(old.start, old.end) === readings.new.doc.text.slice(now.start, now.end)) {
      if (size(old) > 0) addMarkHunks(hunks, old, now);
    } else if (kind === 'overlooked') addOverlookedHunks(hunks, old, now, compared);
    else hunks.add(kind, old, now, link);
  };

  for (const piece of pieces) {
    if (piece.filler !== undefined) continue;
    const { oldStart, oldEnd, newStart, newEnd, moved } = piece;
    const revision = revisions[moved?.revision ?? piece.revision ?? -1];
    if (moved?.side === 'old') takeUpTo(oldEnd, at.new, 'text', revision);
    else if (moved) takeUpTo(at.old, newEnd, 'text', revision);
    else if (revision?.kind === 'move') takeUpTo(oldEnd, newEnd, 'text', revision);
    else if (oldStart < whole.old.start + labels.old || newStart < whole.new.start + labels.new) {
      const isNumber = revision?.kind === 'renumbering' && labels.old > 0 && labels.new > 0;
      const beforeSpace = (side: Side, end: number) =>
        at[side] + readings[side].doc.text.slice(at[side], end).trimEnd().length;
      if (isNumber) takeUpTo(beforeSpace('old', oldEnd), beforeSpace('new', newEnd), 'label');
      takeUpTo(oldEnd, newEnd, 'text');
    } else takeUpTo(oldEnd, newEnd, revision?.kind === 'spacing' ? 'overlooked' : 'text');
  }
  takeUpTo(whole.old.end, whole.new.end, 'text');
}
