// Where a stretch of a PDF's text stands on its pages.

import { firstPast } from '../base/bisect.js';
import { first, last, least, most, runs } from '../base/lists.js';
import type { Doc, Span } from '../base/types.js';
import { ASCENT, DESCENT, edgeOf, isPlaced, type Print, printOf, type Run, type SheetFrame, turn } from './model.js';

/** In points from the top left of a page as it is shown. */
export interface PageBox {
  /** From 1. */
  page: number;
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export class Pages {
  /** In the order of the text. Each copy of a header has the same span. */
  private readonly placed: (Run & Span)[];
  /** The furthest end up to each run. The copies of a header may be cut into runs differently. */
  private readonly reach: number[] = [];

  private constructor(private readonly print: Print) {
    this.placed = print.runs.filter(isPlaced).sort((a, b) => a.start - b.start);
    for (const { end } of this.placed) this.reach.push(Math.max(end, this.reach.at(-1) ?? 0));
  }

  /** Undefined unless the Doc is a PDF's, as it was read or compared. */
  static of(doc: Doc): Pages | undefined {
    const print = printOf(doc);
    return print && new Pages(print);
  }

  get sizes(): Print['pages'] {
    return this.print.pages;
  }

  /** A box for each line that the span touches, page by page. An empty span has one of no width, at the nearest letter. */
  boxes(span: Span): PageBox[] {
    const touched = this.runsIn(span.start < span.end ? span : this.letterAt(span.start));
    touched.sort((a, b) => a.sheet - b.sheet);
    return runs(touched, (line, next) => continues(last(line), next)).map((line) => this.around(line, span));
  }

  private runsIn({ start, end }: Span): (Run & Span)[] {
    const { placed, reach } = this;
    const from = firstPast(placed.length, (index) => (reach[index] as number) > start);
    const to = firstPast(placed.length, (index) => (placed[index] as Span).start >= end);
    return placed.slice(from, to).filter((run) => run.end > start);
  }

  /** The one that ends at the offset, or else the next, or else the last of all. */
  private letterAt(offset: number): Span {
    const { placed, reach } = this;
    const next = placed[firstPast(placed.length, (index) => (reach[index] as number) >= offset)];
    const end = next ? Math.max(offset, next.start + 1) : (reach.at(-1) ?? 0);
    return { start: end - 1, end };
  }

  private around(line: (Run & Span)[], span: Span): PageBox {
    const { page, angle, isMirrored, top } = this.print.sheets[first(line).sheet] as SheetFrame;
    const corners = line.flatMap((run) =>
      [span.start, span.end].flatMap((offset) => {
        const x = edgeAt(run, offset) * (isMirrored ? -1 : 1);
        return [-ASCENT, DESCENT].map((ems) => turn(x, top + run.y + ems * run.size, -angle));
      }),
    );
    const [across, down] = [({ x }: { x: number }) => x, ({ y }: { y: number }) => y];
    return {
      page,
      left: least(corners, across),
      top: least(corners, down),
      right: most(corners, across),
      bottom: most(corners, down),
    };
  }
}

/** A run's joint is with the one drawn before it, which may have been left out, so their heights must agree too. */
function continues(run: Run, next: Run): boolean {
  const isLevel = Math.abs(next.y - run.y) < Math.max(run.size, next.size) * ASCENT;
  return next.sheet === run.sheet && isLevel && next.joint !== 'line' && next.joint !== 'gap';
}

/** The text may spell a run with more units or fewer, as it does the call of a note. */
function edgeAt(run: Run & Span, offset: number): number {
  const { start, end, text } = run;
  const part = Math.min(1, Math.max(0, (offset - start) / Math.max(1, end - start)));
  return edgeOf(run, Math.round(part * text.length));
}
