// A PDF's own pages, with the changes highlighted on them. Only those near the screen are painted.

import { count } from '../../base/count.js';
import { groupBy } from '../../base/lists.js';
import type { Span } from '../../base/types.js';
import type { PageBox, Pages } from '../../print/boxes.js';
import type { Side } from '../../redline/model.js';
import type { Attributes } from '../../redline/tree.js';
import { element } from '../dom.js';
import { Column, type Place } from './column.js';
import type { Highlight } from './highlights.js';
import type { PagePainter } from './painter.js';

/** Safari gives no canvas with more pixels. */
const MAX_PIXELS = 4096 * 4096;
/** In points, for a page that is too damaged to have a size. */
const LETTER = { width: 612, height: 792 };

const percent = (part: number, whole: number) => `${(100 * part) / whole}%`;

export class PageColumn extends Column {
  readonly length: number;
  private readonly boxesOfPage: Map<number, (PageBox & { attributes: Attributes })[]>;
  /** For each drawn page, the scale that it was last asked for at. */
  private readonly paintings = new Map<HTMLElement, { scale: number; job: AbortController }>();

  constructor(
    side: Side,
    private readonly pages: Pages,
    private readonly painter: PagePainter,
    highlights: readonly Highlight[],
    private readonly decorate: (line: HTMLElement) => void,
  ) {
    super(side);
    this.length = pages.sizes.length;
    const boxes = highlights.flatMap(({ attributes, ...span }) =>
      pages.boxes(span).map((box) => ({ ...box, attributes })),
    );
    this.boxesOfPage = groupBy(boxes, ({ page }) => page);
    this.list.onDraw = () => this.paintDrawn();
  }

  estimate(index: number): number {
    const { width, height } = this.sizeOf(index);
    return (this.content.clientWidth * height) / width;
  }

  draw(index: number): HTMLElement {
    const { width, height } = this.sizeOf(index);
    const marks = (this.boxesOfPage.get(index + 1) ?? []).map(({ left, top, right, bottom, attributes }) => {
      const mark = element('i', attributes);
      Object.assign(mark.style, {
        left: percent(left, width),
        top: percent(top, height),
        width: percent(right - left, width),
        height: percent(bottom - top, height),
      });
      return mark;
    });
    const name = `Page ${count(index + 1)} of ${count(this.length)}`;
    const sheet = element(
      'div',
      { class: 'sheet', lang: 'en' },
      element('canvas', { role: 'img', 'aria-label': name, width: '0', height: '0' }),
      element('span', { class: 'folio', 'aria-hidden': 'true' }, name),
      element('div', { class: 'highlights', 'aria-hidden': 'true' }, ...marks),
    );
    sheet.style.aspectRatio = `${width} / ${height}`;
    const leaf = element('div', { class: 'leaf', 'data-page': String(index + 1) }, sheet);
    this.decorate(leaf);
    return leaf;
  }

  /** A header stands on many pages, of which the nearest is meant. */
  placeOf(span: Span): Place {
    const letter = { start: span.start, end: Math.min(span.end, span.start + 1) };
    const boxes = [letter, { ...letter, end: letter.start }].map((its) => this.pages.boxes(its));
    const places = (boxes.find(({ length }) => length > 0) ?? []).map(
      ({ page, top }) => page - 1 + Math.max(0, top) / this.sizeOf(page - 1).height,
    );
    if (places.length < 2) return places[0] ?? 0;
    const here = this.placeAt(this.scroller.clientHeight / 2);
    return places.reduce((best, place) => (Math.abs(place - here) < Math.abs(best - here) ? place : best));
  }

  override release(): void {
    for (const leaf of this.paintings.keys()) this.forget(leaf);
  }

  private sizeOf(index: number): { width: number; height: number } {
    const size = this.pages.sizes[index];
    return size?.width && size.height ? size : LETTER;
  }

  private forget(leaf: HTMLElement): void {
    this.paintings.get(leaf)?.job.abort();
    this.paintings.delete(leaf);
    // The pixels would otherwise wait for the collector.
    leaf.querySelector('canvas')?.getContext('bitmaprenderer')?.transferFromImageBitmap(null);
  }

  private paintDrawn(): void {
    for (const leaf of this.paintings.keys()) if (leaf.parentNode !== this.content) this.forget(leaf);
    const middle = this.placeAt(this.scroller.clientHeight / 2);
    const nearestFirst = [...this.list.drawn].sort(
      ([a], [b]) => Math.abs(a + 0.5 - middle) - Math.abs(b + 0.5 - middle),
    );
    for (const [index, leaf] of nearestFirst) {
      const { width, height } = this.sizeOf(index);
      const pixels = Math.round((leaf.firstElementChild as HTMLElement).clientWidth * devicePixelRatio);
      const scale = Math.min(pixels / width, Math.sqrt(MAX_PIXELS / (width * height)));
      const earlier = this.paintings.get(leaf);
      if (scale === 0 || scale === earlier?.scale) continue;
      earlier?.job.abort();
      const job = new AbortController();
      this.paintings.set(leaf, { scale, job });
      void this.paint(leaf, index + 1, scale, job.signal);
    }
  }

  private async paint(leaf: HTMLElement, page: number, scale: number, signal: AbortSignal): Promise<void> {
    const canvas = leaf.querySelector('canvas') as HTMLCanvasElement;
    leaf.ariaBusy = 'true';
    leaf.querySelector('.undrawn')?.remove();
    Object.assign(canvas.style, { width: '', height: '' });
    try {
      const { painter } = this;
      const bitmap = await painter(page, scale, signal);
      if (signal.aborted) return bitmap.close();
      [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
      canvas.getContext('bitmaprenderer')?.transferFromImageBitmap(bitmap);
      // Stretched by even a part of a pixel, the whole page would blur.
      const [width, height] = [canvas.width / devicePixelRatio, canvas.height / devicePixelRatio];
      if (Math.abs(width - canvas.clientWidth) <= 1) {
        Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
      }
    } catch {
      if (signal.aborted) return;
      const apology = `Page ${count(page)} could not be drawn. “Side by side” and “Inline” show its text.`;
      canvas.parentElement?.append(element('p', { class: 'undrawn' }, apology));
    }
    leaf.ariaBusy = 'false';
  }
}
