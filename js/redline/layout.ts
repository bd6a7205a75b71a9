// Where the texts differ although `compare` counted nothing: spacing, wrapping, markup, and what an option ignored.

import { both, type ChangeSet, gapBefore, type Passage, spanOn } from '../base/change-set.js';
import type { Match, Span } from '../base/types.js';
import { shortened } from '../frontends/shortened.js';
import { SIDES, type Side } from './model.js';
import { MAX_QUOTED } from './quote.js';
import { widened, withSigns } from './space.js';
import type { Tables } from './tables.js';
import { hasPdf, type Versions } from './version.js';

type Pair = Record<Side, Span>;

const WORD_PART = /[\p{LC}\p{M}\p{N}]/u;

/** A place is a block, however many differences it holds, or the gap between two. */
export class LayoutDifferences {
  /** Both by the index of a new block. A gap is filed under the block after it, which the last one lacks. */
  private readonly inBlocks = new Map<number, Pair[]>();
  private readonly gaps = new Map<number, Pair>();

  constructor(
    private readonly versions: Versions,
    matches: readonly Match[],
    { revisions, passages }: ChangeSet,
    tables: Tables,
  ) {
    const spacing = revisions.length - 1;
    // A PDF's spacing and line ends are the reader's guesses, and no differences between the documents.
    if (revisions[spacing]?.kind !== 'spacing' || hasPdf(versions.old.doc, versions.new.doc)) return;
    for (const passage of passages) this.findInPassage(passage, spacing, tables);
    this.findGaps(matches);
  }

  get count(): number {
    return this.inBlocks.size + this.gaps.size;
  }

  /** The new blocks that have a difference in or beside them. */
  get blocks(): number[] {
    const last = this.versions.new.doc.blocks.length - 1;
    return [...this.inBlocks.keys(), ...this.gaps.keys()].map((block) => Math.min(block, last));
  }

  /** The differences in a new block, each as narrow as a word or the space between two. */
  within(block: number): Pair[] {
    const all = (this.inBlocks.get(block) ?? []).flatMap((pair) => this.narrowed(pair));
    // Two differences in one word have both grown to that word.
    return all.filter((pair, at) => SIDES.some((side) => pair[side].start !== all[at - 1]?.[side].start));
  }

  /** What to say of the white space around a new block. */
  around(block: number): string[] {
    const isLast = block === this.versions.new.doc.blocks.length - 1;
    const [above, below] = [this.gaps.get(block), isLast && this.gaps.get(block + 1)];
    return [...(above ? [`above: ${this.said(above)}`] : []), ...(below ? [`below: ${this.said(below)}`] : [])];
  }

  /** As in "↵ → ·". */
  said(pair: Pair): string {
    const shown = (side: Side) => withSigns(this.versions[side].text(pair[side]));
    return SIDES.map((side) => shortened(shown(side), MAX_QUOTED) || 'none').join(' → ');
  }

  private differs({ old, new: now }: Pair): boolean {
    return this.versions.old.text(old) !== this.versions.new.text(now);
  }

  private findInPassage(passage: Passage, spacing: number, tables: Tables): void {
    // A block that one side lacks was not compared, and what moved has its pieces at both ends.
    if (passage.moved?.side === 'old' || SIDES.some((side) => passage[side].start === passage[side].end)) return;
    const found: Pair[] = [];
    for (const piece of passage.pieces) {
      if (piece.revision !== spacing || piece.moved?.side === 'old') continue;
      const pair = both((side) => spanOn(side, piece));
      const isOneSided = SIDES.some((side) => pair[side].start === pair[side].end);
      // An empty cell, or its part of the divider, comes and goes with its column.
      const isOfColumn = isOneSided && tables.hasChangedColumns(passage.new.start) && this.holdsCellEdge(pair);
      if (isOfColumn) continue;
      const last = found.at(-1);
      if (last && SIDES.every((side) => last[side].end === pair[side].start)) {
        for (const side of SIDES) last[side].end = pair[side].end;
      } else found.push(pair);
    }
    const differing = found.filter((pair) => this.differs(pair));
    if (differing.length > 0) this.inBlocks.set(passage.new.start, differing);
  }

  private holdsCellEdge(pair: Pair): boolean {
    return SIDES.some((side) => /[|\t]/.test(this.versions[side].text(pair[side])));
  }

  private findGaps(matches: readonly Match[]): void {
    const next = { old: 0, new: 0 };
    const check = (first: Record<Side, number>, isReframed: boolean) => {
      if (first.old !== next.old || first.new !== next.new) return;
      const gap = both((side) => {
        const { start, end } = gapBefore(this.versions[side].doc, first[side]);
        // The indent of a block whose depth changed is a part of that restyling.
        return {
          start,
          end: isReframed ? start + this.versions[side].text({ start, end }).lastIndexOf('\n') + 1 : end,
        };
      });
      if (this.differs(gap)) this.gaps.set(first.new, gap);
    };
    for (const { old, new: now, restylings } of matches) {
      if (old[0] === undefined || now[0] === undefined) continue;
      check(
        { old: old[0], new: now[0] },
        (restylings?.[0]?.newEnd ?? Infinity) <= this.versions.new.block(now[0]).bodyStart,
      );
      [next.old, next.new] = [(old.at(-1) as number) + 1, (now.at(-1) as number) + 1];
    }
    check({ old: this.versions.old.doc.blocks.length, new: this.versions.new.doc.blocks.length }, false);
  }

  private narrowed(pair: Pair): Pair[] {
    const isInWord = SIDES.some((side) => WORD_PART.test(this.versions[side].text(pair[side])));
    // Words and the runs of white space between them, by turns.
    const [old, now] = SIDES.map((side) => {
      const version = this.versions[side];
      const whole = widened(
        version.doc.text,
        pair[side],
        isInWord ? WORD_PART : /\s/,
        version.block(version.blockAt(pair[side].end - 1)),
      );
      let end = whole.start;
      return version
        .text(whole)
        .split(/(\s+)/)
        .map(({ length }) => {
          end += length;
          return { start: end - length, end };
        });
    }) as [Span[], Span[]];
    const pairAt = (index: number) => ({ old: old.at(index) as Span, new: now.at(index) as Span });
    if (old.length === now.length) return old.map((_, index) => pairAt(index)).filter((its) => this.differs(its));
    const spare = Math.min(old.length, now.length) - 1;
    let [head, tail] = [0, 0];
    while (head < spare && !this.differs(pairAt(head))) head++;
    while (head + tail < spare && !this.differs(pairAt(-1 - tail))) tail++;
    return [both((side) => ({ start: pairAt(head)[side].start, end: pairAt(-1 - tail)[side].end }))];
  }
}
