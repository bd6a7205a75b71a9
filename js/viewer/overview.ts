// The strip beside the scroll bar that shows where the changes lie.

import { element } from './dom.js';
import type { Stop } from './model.js';
import type { Pane } from './pane.js';

/** Finer than this, marks would run together; it also bounds the elements. */
const BANDS = 200;
/** The marks are placed again once measuring has changed the text's height by this share. */
const MAX_DRIFT = 0.005;

export class Overview {
  /** The list of changes and the keys do the same job for those who can't see it. */
  readonly element = element('div', { class: 'overview', 'aria-hidden': 'true' });
  private marks: { stop: Stop; share: number }[] = [];
  private drawnFor: { stops?: readonly Stop[]; lines?: unknown; height?: number } = {};

  constructor(
    private readonly pane: Pane,
    choose: (stop: Stop) => void,
  ) {
    this.element.addEventListener('click', ({ clientY }) => {
      const { top, height } = this.element.getBoundingClientRect();
      const distance = ({ share }: { share: number }) => Math.abs(share - (clientY - top) / height);
      const [nearest] = [...this.marks].sort((a, b) => distance(a) - distance(b));
      if (nearest) choose(nearest.stop);
    });
  }

  show(stops: readonly Stop[]): void {
    const { pane, drawnFor } = this;
    const height = Math.max(pane.list.height, pane.scroller.clientHeight, 1);
    const hasDrifted = Math.abs(height - (drawnFor.height ?? 0)) > height * MAX_DRIFT;
    if (stops === drawnFor.stops && pane.lines === drawnFor.lines && !hasDrifted) return;
    this.drawnFor = { stops, lines: pane.lines, height };
    this.marks = stops.map((stop) => ({ stop, share: pane.list.top(pane.lineOf(stop.row)) / height }));
    const bands = new Map<number, string>();
    for (const { stop, share } of this.marks) {
      const band = Math.floor(share * BANDS);
      const { kind, isWeighty } = stop.entry;
      if (isWeighty || [undefined, 'edit', 'renumbering'].includes(bands.get(band))) {
        bands.set(band, isWeighty ? 'weighty' : kind);
      }
    }
    const ticks = [...bands].map(([band, kind]) => {
      const tick = element('i', { class: kind });
      tick.style.top = `${(100 * band) / BANDS}%`;
      return tick;
    });
    this.element.replaceChildren(...ticks);
  }
}
