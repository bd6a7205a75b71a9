// A long list of items of unknown height, of which only those near the screen exist.

import { firstPast } from '../base/bisect.js';

/** Drawn beyond each edge of the screen, in pixels, so that a fast scroll meets no blank. */
const OVERSCAN = 600;
/** Measuring can show that more items are needed. This bounds the rounds where many are empty. */
const MAX_ROUNDS = 8;

export interface Items {
  length: number;
  estimate(index: number): number;
  draw(index: number): HTMLElement;
}

/** An item, and how far below the top of the screen it starts. */
export interface Position {
  index: number;
  offset: number;
}

export class VirtualList {
  readonly drawn = new Map<number, HTMLElement>();
  /** Nodes whose items must stay, however far away they are scrolled. */
  held: () => (Node | null | undefined)[] = () => [];
  onDraw: () => void = () => {};
  private items: Items | null = null;
  private heights = new Float64Array(0);
  /** One more than there are items. */
  private tops = new Float64Array(1);

  constructor(
    readonly scroller: HTMLElement,
    private readonly content: HTMLElement,
  ) {
    scroller.addEventListener('scroll', () => this.update(), { passive: true });
  }

  get height(): number {
    return this.top(this.heights.length);
  }

  /** Of the first item on the screen. */
  get position(): Position {
    const { scrollTop } = this.scroller;
    const index = this.indexAt(scrollTop);
    return { index, offset: this.top(index) - scrollTop };
  }

  get lastVisible(): number {
    return this.indexAt(this.scroller.scrollTop + this.scroller.clientHeight - 1);
  }

  top(index: number): number {
    return this.tops[index] ?? 0;
  }

  indexAt(y: number): number {
    return firstPast(Math.max(0, this.heights.length - 1), (index) => this.top(index + 1) > y);
  }

  indexOf(node: Node | null | undefined): number | undefined {
    for (const [index, item] of this.drawn) if (node && item.contains(node)) return index;
    return undefined;
  }

  show(items: Items, position: Position = { index: 0, offset: 0 }): void {
    this.items = items;
    this.drawn.clear();
    this.content.replaceChildren();
    this.heights = Float64Array.from({ length: items.length }, (_, index) => items.estimate(index));
    this.tops = new Float64Array(items.length + 1);
    this.addUp();
    this.update(position);
  }

  redraw(): void {
    const { position } = this;
    this.drawn.clear();
    this.content.replaceChildren();
    this.update(position);
  }

  /** Draws what is near `target`, or else near where the user is, and holds that still while estimates are corrected. */
  update(target?: Position): void {
    const { scroller, items } = this;
    const screen = Math.min(scroller.clientHeight, Math.max(window.innerHeight, window.screen.height));
    if (!items || screen === 0) return;
    const isAtEnd = !target && scroller.scrollTop > 0 && scroller.scrollTop + screen >= scroller.scrollHeight - 1;
    const anchor = target ?? this.steadyPosition();
    const wanted = () => {
      const end = Math.max(0, this.height - scroller.clientHeight);
      return isAtEnd ? end : Math.min(end, Math.max(0, this.top(anchor.index) - anchor.offset));
    };
    for (let round = 0; round < MAX_ROUNDS && items.length > 0; round++) {
      const y = wanted();
      this.fill(items, this.indexAt(y - OVERSCAN), this.indexAt(y + screen + OVERSCAN));
      if (!this.measure()) break;
    }
    this.space();
    // Setting it needlessly would stop a scroll that is under way.
    if (Math.abs(wanted() - scroller.scrollTop) >= 1) scroller.scrollTop = wanted();
    this.onDraw();
  }

  /** An item on the screen that the user has already seen, if there is one. */
  private steadyPosition(): Position {
    const { scrollTop } = this.scroller;
    const first = this.position;
    for (let index = first.index, last = this.lastVisible; scrollTop > 0 && index <= last; index++) {
      if (this.drawn.has(index)) return { index, offset: this.top(index) - scrollTop };
    }
    return first;
  }

  private fill(items: Items, first: number, last: number): void {
    const held = this.held();
    for (const [index, item] of this.drawn) {
      if ((index >= first && index <= last) || held.some((node) => node && item.contains(node))) continue;
      item.remove();
      this.drawn.delete(index);
    }
    let following = this.drawn.get(Math.min(...[...this.drawn.keys()].filter((index) => index > last))) ?? null;
    for (let index = last; index >= first; index--) {
      const item = this.drawn.get(index) ?? this.content.insertBefore(items.draw(index), following);
      this.drawn.set(index, item);
      following = item;
    }
  }

  /** Whether any height was not as expected. */
  private measure(): boolean {
    let isChanged = false;
    for (const [index, item] of this.drawn) {
      // Unlike a bounding box, this is not scaled with a host that is zoomed or animated.
      const height = Number.parseFloat(getComputedStyle(item).height) || 0;
      isChanged ||= height !== this.heights[index];
      this.heights[index] = height;
    }
    if (isChanged) this.addUp();
    return isChanged;
  }

  private addUp(): void {
    const { heights, tops } = this;
    for (let index = 0; index < heights.length; index++) tops[index + 1] = this.top(index) + (heights[index] ?? 0);
    this.content.style.height = `${this.height}px`;
  }

  /** Margins stand in for the items that are not drawn. */
  private space(): void {
    let next = 0;
    for (const [index, item] of [...this.drawn].sort(([a], [b]) => a - b)) {
      item.style.marginTop = index === next ? '' : `${this.top(index) - this.top(next)}px`;
      next = index + 1;
    }
  }
}
