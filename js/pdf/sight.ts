// What a reader sees of each glyph: it may be struck through, covered, or as white as the paper.

import { groupBy } from '../base/lists.js';
import { findFigures } from './figures.js';
import { holds } from './geometry.js';
import type { Glyph, Painting, Shape } from './painting.js';

export interface Sight {
  glyphs: Glyph[];
  covered: Glyph[];
  /** Text that is not painted lies on a picture, so a program recognised it there. */
  isRecognised: boolean;
  /** A picture was painted over some text. Whether that shows through is not known. */
  isOverlaid: boolean;
}

/** In ems above the baseline: the middle of a small letter. */
const MIDDLE = 0.3;
/** A line strikes a glyph if it is no further than this from its middle, and no thicker. An underline is further. */
const STRIKE_REACH = 0.18;
/** A box that is higher than this hides a letter. */
const COVER_HEIGHT = 0.45;
/** In points. */
const TINY = 3;
/** Two colours whose channels differ by less than this in all cannot be told apart. */
const SAME_COLOUR = 24;
const [PAPER, INK] = ['#ffffff', '#000000'];
const NONE: never[] = [];
/** Shapes are looked up in strips of this many points, so that a page of many is not searched for each glyph. */
const STRIP = 12;

const channel = (colour: string, at: number) => Number.parseInt(colour.slice(at, at + 2), 16);

export const darkestChannel = (colour: string) => Math.min(channel(colour, 1), channel(colour, 3), channel(colour, 5));

function isSameColour(one: string, other: string): boolean {
  if (!one || !other) return false;
  let distance = 0;
  for (let at = 1; at < one.length; at += 2) distance += Math.abs(channel(one, at) - channel(other, at));
  return distance < SAME_COLOUR;
}

export function look({ glyphs, shapes }: Painting): Sight {
  const sight: Sight = { glyphs: [], covered: [], isRecognised: false, isOverlaid: false };
  const entries = shapes.flatMap((shape, layer) => {
    const [from, to] = [Math.floor(shape.top / STRIP) - 1, Math.floor(shape.bottom / STRIP) + 1];
    return Array.from({ length: to - from + 1 }, (_, step) => ({ strip: from + step, shape, layer }));
  });
  const strips = groupBy(entries, ({ strip }) => strip);
  const figures = findFigures(shapes);

  const direction = { angle: 0, cos: 1, sin: 0 };
  for (const glyph of glyphs) {
    const { size, angle, colour, clip, layer: own } = glyph.pen;
    if (angle !== direction.angle)
      Object.assign(direction, {
        angle,
        cos: Math.cos((angle * Math.PI) / 180),
        sin: Math.sin((angle * Math.PI) / 180),
      });
    const { cos, sin } = direction;
    const x = glyph.x + (cos * glyph.width) / 2 + sin * MIDDLE * size;
    const y = glyph.y + (sin * glyph.width) / 2 - cos * MIDDLE * size;
    const isLevel = Math.abs(cos) > Math.abs(sin);
    // Empty where a picture or a figure makes it unknown.
    let ground = PAPER;
    let isOnPicture = false;
    let isCovered = !holds(clip, x, y) && !holds(clip, x, y - MIDDLE * size) && !holds(clip, x, glyph.y);
    for (const { shape, layer } of strips.get(Math.floor(y / STRIP)) ?? NONE) {
      const thickness = isLevel ? shape.bottom - shape.top : shape.right - shape.left;
      if (thickness < STRIKE_REACH * size) {
        glyph.isStruck ||= strikes(shape, isLevel, x, y, size) && !isSameColour(shape.colour, ground);
      } else if (shape.kind !== 'rule' && holds(shape, x, y)) {
        const isSolid = shape.kind === 'box' && shape.isOpaque;
        const breadth = isLevel ? shape.right - shape.left : shape.bottom - shape.top;
        if (layer < own) ground = isSolid ? shape.colour : '';
        else isCovered ||= isSolid && thickness > COVER_HEIGHT * size && breadth > glyph.width / 2;
        isOnPicture ||= shape.kind === 'picture';
        sight.isOverlaid ||= shape.kind === 'picture' && layer >= own && colour !== null && /\S/.test(glyph.text);
      }
    }
    (isCovered ? sight.covered : sight.glyphs).push(glyph);
    sight.isRecognised ||= colour === null && isOnPicture;
    if (colour === null) glyph.unseen = isOnPicture ? undefined : 'unpainted';
    else if ((colour !== INK || ground !== PAPER) && isSameColour(colour, ground)) glyph.unseen = 'white';
    else if (size < TINY) glyph.unseen = 'tiny';
    for (const area of figures) glyph.isInFigure ||= holds(area, x, y);
  }
  return sight;
}

function strikes({ kind, left, top, right, bottom }: Shape, isLevel: boolean, x: number, y: number, size: number) {
  const [along, from, to, off] = isLevel
    ? [x, left, right, (top + bottom) / 2 - y]
    : [y, top, bottom, (left + right) / 2 - x];
  return (kind === 'rule' || kind === 'box') && along > from && along < to && Math.abs(off) < STRIKE_REACH * size;
}
