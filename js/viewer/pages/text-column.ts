// A version that has no pages, as its whole text with its side of the changes.

import { firstPast } from '../../base/bisect.js';
import type { Span } from '../../base/types.js';
import type { Side } from '../../redline/model.js';
import { element } from '../dom.js';
import { drawRow } from '../draw-line.js';
import type { Model } from '../model.js';
import { guessHeight } from '../pane.js';
import { Column, type Place } from './column.js';

export class TextColumn extends Column {
  readonly length: number;
  private readonly rows: (Span & { row: number })[];

  constructor(
    private readonly model: Model,
    side: Side,
    private readonly decorate: (line: HTMLElement) => void,
  ) {
    super(side);
    this.rows = model.redline.rows.flatMap((its, row) => {
      const span = model.redline.span(its, side);
      return span ? { ...span, row } : [];
    });
    this.length = this.rows.length;
    // A picture has no height until it is decoded.
    this.content.addEventListener('load', () => this.list.update(), true);
  }

  estimate(index: number): number {
    const { start = 0, end = 0 } = this.rows[index] ?? {};
    return guessHeight(end - start, this.content.clientWidth);
  }

  draw(index: number): HTMLElement {
    const part = drawRow(this.model, this.rows[index]?.row ?? 0, this.side);
    const line = element('div', { class: 'line' }, element('div', { class: this.side }, part ?? ''));
    this.decorate(line);
    return line;
  }

  placeOf(span: Span): Place {
    const index = firstPast(this.length, (at) => (this.rows[at] as Span).end >= span.start);
    const { start = Infinity, end = 0 } = this.rows[index] ?? {};
    return index + (span.start > start ? (span.start - start) / (end - start) : 0);
  }
}
