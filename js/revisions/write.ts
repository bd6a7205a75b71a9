// Joins the pieces that some decisions leave, as src/changes/write.rs does.

import { firstPast } from '../base/bisect.js';
import { ALWAYS, type ChangeSet, kept, type Passage, type Side, SPACING_KEPT, spanOn } from '../base/change-set.js';
import type { Comparison, Span } from '../base/types.js';
import { decide, type Holds } from './decide.js';
import { gap } from './gaps.js';
import { type Rewritten, rewritten } from './numbers.js';

/** A stretch of one version, or text that is written afresh. */
export type Part = (Span & { side: Side }) | string;

const SPACES = ' \t\r\n';

export function textOf(comparison: Comparison, parts: readonly Part[]): string {
  return parts
    .map((part) => (typeof part === 'string' ? part : comparison[part.side].text.slice(part.start, part.end)))
    .join('');
}

export function write(
  comparison: Comparison,
  changeSet: ChangeSet,
  rejected: Iterable<number>,
  isMending: boolean,
): Part[] {
  const holds = decide(changeSet, rejected, isMending);
  const writer = new Writer(comparison, holds, isMending ? rewritten(changeSet.numbers, holds) : { old: [], new: [] });
  const layout = holds(SPACING_KEPT) ? 'new' : 'old';
  let last: Passage | undefined;
  for (const passage of changeSet.passages.filter(({ when }) => holds(when))) {
    writer.parts.push(gap(comparison, last, passage, layout, holds(passage.continuesTable)));
    writer.passage(passage);
    last = passage;
  }
  return [...writer.parts, gap(comparison, last, undefined, layout, false)];
}

class Writer {
  readonly parts: Part[] = [];
  /** Delimiters that wait for a word to touch. */
  private readonly openers: Part[] = [];
  private lastWritten: Rewritten['written'] | undefined;

  constructor(
    private readonly comparison: Comparison,
    private readonly holds: Holds,
    private readonly rewritten: Record<Side, Rewritten[]>,
  ) {}

  passage({ pieces }: Passage): void {
    for (const piece of pieces) {
      const { revision, when = ALWAYS, isNew = revision === null ? ALWAYS : kept(revision), role, filler } = piece;
      if (!this.holds(when)) continue;
      const side = this.holds(isNew) ? 'new' : 'old';
      const part = { side, ...spanOn(side, piece) } as const;
      if (filler !== undefined) this.push(filler);
      else if (role === 'opens') this.openers.push(part);
      else if (role === undefined) this.copy(part);
      // A pair with nothing left inside goes too.
      else if (!this.openers.pop()) this.close(part);
    }
    this.parts.push(...this.openers.splice(0));
  }

  private copy({ side, start, end }: Span & { side: Side }): void {
    const all = this.rewritten[side];
    let [done, index] = [start, firstPast(all.length, (at) => (all[at] as Rewritten).end > start)];
    for (let own = all[index]; own && own.start < end && start < end; own = all[++index]) {
      this.push({ side, start: done, end: Math.max(done, own.start) });
      // One number can lie in several pieces.
      if (own.written !== this.lastWritten) this.push(own.written.text);
      [this.lastWritten, done] = [own.written, Math.max(done, Math.min(own.end, end))];
    }
    this.push({ side, start: done, end });
  }

  private push(part: Part): void {
    const text = this.openers.length > 0 ? textOf(this.comparison, [part]) : '';
    let spaces = 0;
    while (spaces < text.length && SPACES.includes(text.charAt(spaces))) spaces++;
    if (spaces === text.length) this.parts.push(part);
    else this.parts.push(slice(part, 0, spaces), ...this.openers.splice(0), slice(part, spaces, text.length));
  }

  /** Puts a delimiter before the white space with which the text so far ends. */
  private close(delimiter: Part): void {
    const after: Part[] = [];
    for (let last = this.parts.pop(); last !== undefined; last = this.parts.pop()) {
      const text = textOf(this.comparison, [last]);
      let words = text.length;
      while (words > 0 && SPACES.includes(text.charAt(words - 1))) words--;
      after.unshift(slice(last, words, text.length));
      if (words === 0) continue;
      this.parts.push(slice(last, 0, words));
      break;
    }
    this.parts.push(delimiter, ...after);
  }
}

function slice(part: Part, from: number, to: number): Part {
  return typeof part === 'string'
    ? part.slice(from, to)
    : { side: part.side, start: part.start + from, end: part.start + to };
}
