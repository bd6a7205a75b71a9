// The scrolling text: its lines, its folds, and going to a place in it.

import { SIDES } from '../redline/model.js';
import { rowCarrier } from './carry.js';
import { closest, element } from './dom.js';
import { drawLine } from './draw-line.js';
import { type Layout, type Line, layLines, rowsInView } from './lines.js';
import type { Model } from './model.js';
import { VirtualList } from './virtual-list.js';

/** For guessing a line's height before it is drawn, in pixels of the default type. */
const GUESS = { character: 7.6, line: 25, padding: 10, margins: 100, fold: 44, inlineWidth: 768 };
/** Where a change is put, as a share of the screen's height: high, but with its context above it. */
export const READING_HEIGHT = 0.3;
/** A place that starts lower than this share of the screen's height has too little after it to count as in view. */
export const LOWEST_IN_VIEW = 0.75;

/** Of a paragraph with so many characters, in pixels. */
export function guessHeight(length: number, width: number): number {
  return GUESS.padding + GUESS.line * Math.ceil(length / Math.max(1, (width - GUESS.margins) / GUESS.character));
}

export class Pane {
  readonly content = element('div', { class: 'lines' });
  readonly scroller = element(
    'div',
    { class: 'scroller', tabindex: '0', role: 'document', 'aria-label': 'Redline', translate: 'no' },
    this.content,
  );
  readonly list = new VirtualList(this.scroller, this.content);
  model: Model | null = null;
  layout: Layout = 'side-by-side';
  lines: Line[] = [];
  private inView: Uint8Array = new Uint8Array(0);
  private opened = new Set<number>();
  private lineOfRow = new Uint32Array(0);

  constructor(private readonly decorate: (line: HTMLElement) => void) {
    // A picture has no height until it is decoded.
    this.content.addEventListener('load', () => this.list.update(), true);
    this.content.addEventListener('click', ({ target }) => {
      const index = this.list.indexOf(closest(target, '.fold button'));
      if (index === undefined) return;
      this.unfold(index);
      this.scroller.focus({ preventScroll: true });
    });
  }

  /** Keeps the user's place, if the new model has it. */
  show(model: Model | null, layout: Layout): void {
    const { index, offset } = this.list.position;
    const visible = this.lines.slice(index, this.list.lastVisible + 1);
    const isAtTop = this.scroller.scrollTop === 0;
    let carry = (row: number): number | null => row;
    if (model !== this.model) {
      carry = model && this.model ? rowCarrier(this.model, model) : () => null;
      // What the user is looking at stays in view even if it is no longer near a change.
      const seen = isAtTop ? [] : visible.flatMap(({ rows, isFold }) => (isFold ? [] : rows));
      this.opened = new Set([...this.opened, ...seen].flatMap((row) => carry(row) ?? []));
      this.inView = model ? rowsInView(model) : new Uint8Array(0);
    }
    [this.model, this.layout] = [model, layout];
    for (const [step, { rows }] of isAtTop ? [] : visible.entries()) {
      const row = carry(rows[0] ?? 0);
      if (row === null) continue;
      this.lay(row, offset + this.list.top(index + step) - this.list.top(index));
      return;
    }
    this.lay(0, 0);
  }

  /** Folds the text afresh, after a change in what there is to see. */
  refold(): void {
    if (this.model) this.inView = rowsInView(this.model);
    this.show(this.model, this.layout);
  }

  lineOf(row: number): number {
    return this.lineOfRow[row] ?? 0;
  }

  /** The first row on the screen. */
  get topRow(): number {
    return this.lines[this.list.position.index]?.rows[0] ?? 0;
  }

  isOnScreen(row: number): boolean {
    return this.lineOf(row) >= this.list.position.index && this.lineOf(row) <= this.list.lastVisible;
  }

  /** Brings a row on to the screen, out of its fold if need be. `find` picks the very spot in its line. */
  reveal(row: number, find: (line: HTMLElement) => Element | Range | null | undefined): void {
    const { list, scroller } = this;
    if (this.lines[this.lineOf(row)]?.isFold) this.unfold(this.lineOf(row));
    const index = this.lineOf(row);
    const readingHeight = scroller.clientHeight * READING_HEIGHT;
    if (!list.drawn.has(index)) list.update({ index, offset: readingHeight });
    const line = list.drawn.get(index);
    if (!line) return;
    const spot = (find(line) ?? line).getBoundingClientRect();
    const screen = scroller.getBoundingClientRect();
    const lowest = screen.top + screen.height * LOWEST_IN_VIEW;
    if (spot.top >= screen.top && spot.top <= lowest && spot.bottom <= screen.bottom) return;
    list.update({ index, offset: readingHeight - (spot.top - line.getBoundingClientRect().top) });
    // A screen that starts with a whole paragraph is easier to take in.
    const first = list.position;
    const isNearItsStart = -first.offset < readingHeight && list.lastVisible < this.lines.length - 1;
    if (isNearItsStart) list.update({ index: first.index, offset: 0 });
  }

  scrollToEnd(end: 'first' | 'last'): void {
    this.list.update({ index: end === 'first' ? 0 : this.lines.length, offset: 0 });
  }

  /** Every line, with no folds. */
  drawWhole(): DocumentFragment {
    const { model } = this;
    const whole = document.createDocumentFragment();
    if (model) for (const line of layLines(model.redline.rows, this.layout, () => true)) whole.append(this.draw(line));
    return whole;
  }

  private draw(line: Line): HTMLElement {
    const drawn = drawLine(this.model as Model, line, this.layout);
    this.decorate(drawn);
    return drawn;
  }

  private unfold(index: number): void {
    const rows = this.lines[index]?.rows ?? [];
    for (const row of rows) this.opened.add(row);
    this.lay(rows[0] ?? 0, this.list.top(index) - this.scroller.scrollTop);
  }

  /** Lays out the lines afresh, with `row` at `offset` from the top of the screen. */
  private lay(row: number, offset: number): void {
    const { model, layout } = this;
    const rows = model?.redline.rows ?? [];
    const lines = layLines(rows, layout, (at) => this.inView[at] === 1 || this.opened.has(at));
    this.lines = lines;
    this.lineOfRow = new Uint32Array(rows.length);
    for (const [index, line] of lines.entries()) for (const at of line.rows) this.lineOfRow[at] = index;
    const whole = this.scroller.clientWidth || GUESS.inlineWidth;
    const width = layout === 'inline' ? Math.min(whole, GUESS.inlineWidth) : whole / 2;
    const estimate = (index: number) => {
      const line = lines[index] as Line;
      if (line.isFold || !model) return GUESS.fold;
      let longest = 0;
      for (const at of line.rows) {
        for (const side of SIDES) {
          const span = model.redline.span(model.row(at), side);
          if (span) longest = Math.max(longest, span.end - span.start);
        }
      }
      return guessHeight(longest, width);
    };
    const draw = (index: number) => this.draw(lines[index] as Line);
    this.list.show({ length: lines.length, estimate, draw }, { index: this.lineOf(row), offset });
  }
}
