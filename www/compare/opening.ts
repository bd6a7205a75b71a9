import type { AnchorlineViewer } from 'anchorline/viewer';

/** Of the example's changes, the one that shows most in a screen: a figure edited inside a moved clause. */
const OPENING_CHANGE = 11;

/** Opens the example at a move. That place is the page's choice, so a later redline does not inherit it. */
export class Opening {
  readonly #viewer: AnchorlineViewer;
  #isUntouched = false;

  constructor(viewer: AnchorlineViewer) {
    this.#viewer = viewer;
    const touch = () => {
      this.#isUntouched = false;
    };
    for (const type of ['pointerdown', 'wheel', 'keydown']) viewer.addEventListener(type, touch, { passive: true });
  }

  show(comparison: AnchorlineViewer['comparison'], isExample: boolean): void {
    const viewer = this.#viewer;
    if (this.#isUntouched || isExample) viewer.comparison = null;
    viewer.comparison = comparison;
    this.#isUntouched = isExample;
    if (isExample) for (let step = 0; step < OPENING_CHANGE; step++) viewer.next();
  }
}
