import { revisions } from 'anchorline';
import type { AnchorlineViewer } from 'anchorline/viewer';

/** How many changes lead to the one that shows most in a screen: the first edit inside a moved clause. */
function stepsToShowpiece({ comparison, changes }: AnchorlineViewer): number {
  const [edit] = comparison?.moves.flatMap((move) => move.changes) ?? [];
  if (!comparison || !edit) return 0;
  const all = revisions(comparison);
  // The viewer steps in reading order. A reference is no revision, and its offset is in the new text already.
  return changes.filter(({ offset, revisions: [first = -1] }) => (all[first]?.new.start ?? offset) <= edit.newStart)
    .length;
}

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
    if (isExample) for (let steps = stepsToShowpiece(viewer); steps > 0; steps--) viewer.next();
  }
}
