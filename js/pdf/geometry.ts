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

export const apply = ([a, b, c, d, e, f]: Matrix, x: number, y: number): Point => [
  a * x + c * y + e,
  b * x + d * y + f,
];

export function product(outer: Matrix, inner: ArrayLike<number>): Matrix {
  const [[a, b, c, d], [g, h, i, j, x, y]] = [outer, Array.from(inner) as Matrix];
  return [a * g + c * h, b * g + d * h, a * i + c * j, b * i + d * j, ...apply(outer, x, y)];
}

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
