// Links the hunks at the two ends of a move. If either end cannot be parted from other changes, both are left as they
// are, a deletion and an insertion: rejecting a move must take nothing else with it.

import { firstPast } from '../../base/bisect.js';
import type { Move, Span } from '../../base/types.js';
import type { Hunk } from './aligner.js';
import type { Line, Reading } from './read.js';
import { type Both, covers, ENDS, type Side, size, span, textIn } from './tokens.js';

const SIDES = ['old', 'new'] as const;

export function linesIn({ lines }: Reading, { start, end }: Span): Line[] {
  const first = (isPast: (line: Line) => boolean) => firstPast(lines.length, (index) => isPast(lines[index] as Line));
  return lines.slice(
    first((line) => line.start >= start),
    first((line) => line.end > end),
  );
}

function hunkAround(hunks: readonly Hunk[], side: Side, inner: Span): Hunk | undefined {
  const hunk = hunks[firstPast(hunks.length, (index) => (hunks[index] as Hunk)[side].end >= inner.end)];
  return hunk && !hunk.link && covers(hunk[side], inner) ? hunk : undefined;
}

export function linkBlockMove(hunks: Hunk[], move: Move, lines: Both<Line[]>, readings: Both<Reading>): boolean {
  const ends: Hunk[] = [];
  for (const side of SIDES) {
    const members = new Set(lines[side]);
    for (const hunk of new Set(lines[side].map((line) => hunkAround(hunks, side, line)))) {
      if (hunk?.kind !== 'node' || !linesIn(readings[side], hunk[side]).every((line) => members.has(line)))
        return false;
      ends.push(hunk);
    }
  }
  for (const hunk of ends) hunk.link = move;
  return ends.length > 0;
}

/** A hunk of text cut so that the sentence, with the white space that went with it, stands alone. */
function carve(hunk: Hunk, side: Side, sentence: Span, text: string, move: Move): Hunk[] {
  const { start, end } = hunk[side];
  const [before, after] = [text.slice(0, sentence.start - start), text.slice(sentence.end - start)];
  const from = after.trim() && before.trim() ? sentence.start : start + before.trimEnd().length;
  const to = end - after.trimStart().length;
  const parts: Hunk[] =
    side === 'old'
      ? [
          { kind: 'text', old: span(start, from), new: span(hunk.new.start) },
          { kind: 'text', old: span(from, to), new: span(hunk.new.start), link: move },
          { kind: 'text', old: span(to, end), new: hunk.new },
        ]
      : [
          { kind: 'text', old: hunk.old, new: span(start, from) },
          { kind: 'text', old: span(hunk.old.end), new: span(from, to), link: move },
          { kind: 'text', old: span(hunk.old.end), new: span(to, end) },
        ];
  return parts.filter((part) => size(part.old) + size(part.new) > 0);
}

export function linkSentenceMove(hunks: Hunk[], move: Move, ends: Both<Span>, readings: Both<Reading>): boolean {
  const linked = [...hunks];
  for (const side of SIDES) {
    const hunk = size(ends[side]) > 0 ? hunkAround(linked, side, ends[side]) : undefined;
    if (!hunk) return false;
    const { root } = readings[side];
    const text = textIn(root, hunk[side]);
    if (hunk.kind === 'node') {
      const [line, ...others] = linesIn(readings[side], hunk[side]);
      if (!line?.isText || others.length > 0) return false;
      if (textIn(root, span(line.start + line.labelLength, line.end)).trim() !== textIn(root, ends[side])) return false;
      linked[linked.indexOf(hunk)] = { ...hunk, link: move };
    } else if (text.includes(ENDS.open) || text.includes(ENDS.close)) return false;
    else linked.splice(linked.indexOf(hunk), 1, ...carve(hunk, side, ends[side], text, move));
  }
  for (const [index, hunk] of linked.entries()) hunks[index] = hunk;
  return true;
}
