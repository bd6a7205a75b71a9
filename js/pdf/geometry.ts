// Points, rectangles and paths on a page.

import { last } from '../base/lists.js';

/** In points from the top left of the page as it is shown. */
export interface Area {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type Point = [x: number, y: number];
export type Matrix = [number, number, number, number, number, number];

export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];
/** How many numbers follow each of pdf.js's codes in a path: move, line, cubic curve, quadratic curve, close. */
const PATH_OPERANDS = [2, 2, 6, 4, 0];
const [MOVE, LINE] = [0, 1];
/** Points by which an edge may slope and still be level or upright. */
const STRAIGHT = 0.5;

// These two run for every glyph, and taking a matrix apart by name would double their time.
export const apply = (m: Matrix, x: number, y: number): Point => [
  m[0] * x + m[2] * y + m[4],
  m[1] * x + m[3] * y + m[5],
];

export const product = (m: Matrix, n: Matrix): Matrix => [
  m[0] * n[0] + m[2] * n[1],
  m[1] * n[0] + m[3] * n[1],
  m[0] * n[2] + m[2] * n[3],
  m[1] * n[2] + m[3] * n[3],
  m[0] * n[4] + m[2] * n[5] + m[4],
  m[1] * n[4] + m[3] * n[5] + m[5],
];

export function bounds(points: Point[]): Area {
  const area = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    [area.left, area.right] = [Math.min(area.left, x), Math.max(area.right, x)];
    [area.top, area.bottom] = [Math.min(area.top, y), Math.max(area.bottom, y)];
  }
  return area;
}

export const corners = (matrix: Matrix, [x0 = 0, y0 = 0, x1 = 0, y1 = 0]: Iterable<number>) =>
  bounds([apply(matrix, x0, y0), apply(matrix, x0, y1), apply(matrix, x1, y0), apply(matrix, x1, y1)]);

export const within = (a: Area, b: Area): Area => ({
  left: Math.max(a.left, b.left),
  top: Math.max(a.top, b.top),
  right: Math.min(a.right, b.right),
  bottom: Math.min(a.bottom, b.bottom),
});

export const isStraight = ([x0, y0]: Point, [x1, y1]: Point) =>
  Math.min(Math.abs(x1 - x0), Math.abs(y1 - y0)) < STRAIGHT;

export interface Outline {
  points: Point[];
  isCurved: boolean;
}

export const isRectangle = ({ points, isCurved }: Outline) =>
  !isCurved && points.length <= 5 && points.every((point, at) => isStraight(point, points.at(at - 1) as Point));

export function outlines(path: ArrayLike<number>, matrix: Matrix): Outline[] {
  const all: Outline[] = [];
  for (let at = 0; at < path.length; ) {
    const code = path[at++] as number;
    if (code === MOVE || all.length === 0) all.push({ points: [], isCurved: false });
    const end = at + (PATH_OPERANDS[code] ?? 0);
    last(all).isCurved ||= code > LINE && end > at;
    for (; at < end; at += 2) last(all).points.push(apply(matrix, path[at] as number, path[at + 1] as number));
  }
  return all.filter(({ points }) => points.length > 1);
}

export const isInside = (inner: Area, outer: Area) =>
  inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;

export const holds = (area: Area, x: number, y: number) =>
  x >= area.left && x <= area.right && y >= area.top && y <= area.bottom;
