// One version in the Pages view: a scrolling list of pages or of paragraphs.

import type { Span } from '../../base/types.js';
import type { Side } from '../../redline/model.js';
import { element } from '../dom.js';
import { SIDE_NAMES } from '../draw-line.js';
import { type Items, VirtualList } from '../virtual-list.js';

/** An item's index, plus the share of its height that lies above. Unlike pixels, it outlasts measuring and resizing. */
export type Place = number;

export abstract class Column implements Items {
  abstract readonly length: number;
  readonly content = element('div', { class: 'lines' });
  readonly scroller = element(
    'div',
    { class: 'scroller', tabindex: '0', role: 'document', translate: 'no' },
    this.content,
  );
  readonly list = new VirtualList(this.scroller, this.content);
  readonly element: HTMLElement;
  /** Where it was last put or seen. A scroll event that finds it there is only the echo of that. */
  private restingTop = 0;

  constructor(readonly side: Side) {
    this.scroller.ariaLabel = SIDE_NAMES[side];
    const name = element('div', { class: 'version-name', lang: 'en' }, SIDE_NAMES[side]);
    this.element = element('div', { class: 'version' }, name, this.scroller);
  }

  abstract estimate(index: number): number;
  abstract draw(index: number): HTMLElement;
  /** Where a stretch of this version's text starts. */
  abstract placeOf(span: Span): Place;

  /** Frees whatever the drawn items hold. */
  release(): void {}

  onUserScroll(act: () => void): void {
    const listener = () => {
      if (Math.abs(this.scroller.scrollTop - this.restingTop) < 1) return;
      this.restingTop = this.scroller.scrollTop;
      act();
    };
    this.scroller.addEventListener('scroll', listener, { passive: true });
  }

  /** `y` is in pixels below the top of the screen, here and in the next two. */
  placeAt(y: number): Place {
    const depth = this.scroller.scrollTop + y;
    const index = this.list.indexAt(depth);
    return index + Math.min(1, (depth - this.list.top(index)) / (this.heightOf(index) || 1));
  }

  yOf(place: Place): number {
    const index = Math.floor(place);
    return this.list.top(index) + (place - index) * this.heightOf(index) - this.scroller.scrollTop;
  }

  scrollTo(place: Place, y: number): void {
    const index = Math.floor(place);
    // Its height is only a guess until it is drawn.
    if (!this.list.drawn.has(index)) this.list.update({ index, offset: y });
    this.list.update({ index, offset: y - (place - index) * this.heightOf(index) });
    this.restingTop = this.scroller.scrollTop;
  }

  private heightOf(index: number): number {
    return Math.max(0, this.list.top(index + 1) - this.list.top(index));
  }
}
