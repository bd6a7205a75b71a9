// Whatever is in no hunk is the same in both versions, down to every mark and attribute, so nothing can be hidden by
// what a Doc leaves out.

import type { Node } from 'prosemirror-model';
import type { Both, Side } from '../../base/change-set.js';
import { size } from '../../base/spans.js';
import type { Span } from '../../base/types.js';
import { span, textIn } from './tokens.js';

/** Positions in the original that stand as other positions now. */
export interface Hunk extends Both<Span> {
  /** 'format': the same text with other marks. 'node': a whole block on one side. 'frame': the ends of nodes. */
  kind: 'text' | 'label' | 'format' | 'node' | 'frame';
  /** Hunks with the same link are one change. */
  link?: unknown;
  /** A block that was inserted into a moved run, or deleted from it. */
  isCarried?: boolean;
}

export const isColumn = ({ kind, link }: Hunk): boolean => kind === 'node' && typeof link === 'string';

/** Takes hunks in order, and joins those that touch. */
export class HunkList {
  private readonly found: Hunk[] = [];

  constructor(readonly docs: Both<Node>) {}

  /** A deletion and an insertion that were joined may cancel out, as when one side alone reads a label in them. */
  all(): Hunk[] {
    const slice = (side: Side, hunk: Hunk) => this.docs[side].slice(hunk[side].start, hunk[side].end);
    const isNothing = (hunk: Hunk) => size(hunk.old) === size(hunk.new) && slice('old', hunk).eq(slice('new', hunk));
    return this.found.filter((hunk) => hunk.kind === 'frame' || !isNothing(hunk));
  }

  add(kind: Hunk['kind'], old: Span, now: Span, link?: unknown): void {
    if (size(old) + size(now) === 0) return;
    const last = this.found.at(-1);
    const isSpace = (range: Span, side: Side = 'new') => !textIn(this.docs[side], range).trim();
    const isPast = (by: number) => last?.old.end === old.start - by && last.new.end === now.start - by;
    // A space that was typed after new words may be counted as the second of two.
    const isSecondSpace = kind === 'text' && isPast(1) && isSpace(span(now.start - 1, now.end)) && isSpace(old, 'old');
    const canJoin = last && (isPast(0) || isSecondSpace) && kind !== 'node' && (kind === 'frame' || last.link === link);
    // Which of two spaces went with a word is a toss-up, so the marks of the other are no change of their own.
    if (canJoin && last.kind === 'format' && kind === 'text' && isSpace(last.new)) last.kind = 'text';
    if (canJoin && (last.kind === kind || (last.kind === 'text' && kind === 'format' && isSpace(now))))
      [last.old.end, last.new.end] = [old.end, now.end];
    else this.found.push({ kind, old: span(old.start, old.end), new: span(now.start, now.end), link });
  }
}
