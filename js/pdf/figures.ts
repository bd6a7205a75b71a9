// Where a page has drawings, such as charts.

import { least, most, runs } from '../base/lists.js';
import type { Area } from './geometry.js';
import type { Shape } from './painting.js';

/** In points. A drawing's labels, title and legend lie this near to its shapes. */
const REACH = 40;
/** A shape is more than a line if it is this thick each way. */
const SOLID = 3;
const MIN_SOLIDS = 2;
/** A shape goes on a drawing if it is near one of this many that were drawn last. */
const RECENT = 40;

const grown = ({ left, top, right, bottom }: Area): Area => ({
  left: left - REACH,
  top: top - REACH,
  right: right + REACH,
  bottom: bottom + REACH,
});

/** Shapes that are drawn one after another and near one another. */
export function findFigures(shapes: Shape[]): Area[] {
  const isNear = (one: Area, other: Area) => one.top < other.bottom && other.top < one.bottom;
  const isSolid = ({ kind, left, top, right, bottom }: Shape) =>
    kind !== 'picture' && Math.min(right - left, bottom - top) > SOLID;
  return runs(shapes, (run, next) => run.slice(-RECENT).some((shape) => isNear(grown(shape), next)))
    .filter((run) => run.filter(isSolid).length >= MIN_SOLIDS)
    .map((run) =>
      grown({
        left: least(run, ({ left }) => left),
        top: least(run, ({ top }) => top),
        right: most(run, ({ right }) => right),
        bottom: most(run, ({ bottom }) => bottom),
      }),
    );
}
