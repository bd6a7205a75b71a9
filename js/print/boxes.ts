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

  private constructor(private readonly print: Print) {
    this.placed = print.runs.filter(isPlaced).sort((a, b) => a.start - b.start);
  }

  /** Undefined unless the Doc is a PDF's, as it was read or compared. */
  static of(doc: Doc): Pages | undefined {
    const print = printOf(doc);
    return print && new Pages(print);
  }

  get sizes(): Print['pages'] {
    return this.print.pages;
  }

  /** A box for each line that the span touches. An empty span has one of no width. */
  boxes({ start, end }: Span): PageBox[] {
    const { placed } = this;
    const from = firstPast(placed.length, (index) => (placed[index] as Span).end > start - Number(start === end));
    const to = firstPast(placed.length, (index) => (placed[index] as Span).start >= end);
    const touched = placed.slice(from, start === end ? from + 1 : to).sort((a, b) => a.sheet - b.sheet);
    const lines = runs(touched, (line, next) => next.sheet === last(line).sheet && !/line|gap/.test(next.joint));
    return lines.map((line) => this.around(line, { start, end }));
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

/** The text may spell a run with more units or fewer, as it does the call of a note. */
function edgeAt(run: Run & Span, offset: number): number {
  const { start, end, text } = run;
  const part = Math.min(1, Math.max(0, (offset - start) / Math.max(1, end - start)));
  return edgeOf(run, Math.round(part * text.length));
}
