// From a page's glyphs to fragments that all run from left to right.

import { commonest, first, groupBy, last, least, most, runs } from '../base/lists.js';
import { type Look, turn } from '../print/model.js';
import { spelling, withAccents, withoutOverprints, withoutVoids } from './characters.js';
import { directionsOf, FORWARD, isRightToLeft, turnBrackets } from './direction.js';
import type { Area } from './geometry.js';
import { SPACE, TAB } from './lines.js';
import type { Direction, Fragment, Sheet, Tag } from './model.js';
import type { Glyph } from './painting.js';
import { darkestChannel } from './sight.js';

/** Directions are told apart to this many degrees, so that the skewed lines of a scan stay together. */
const ANGLE_STEP = 15;
/** In ems. A glyph further than this from the last one's baseline is raised or lowered, or on another line. */
const SHIFT = 0.1;
/** Kerning and condensed type step back by less than this. */
const BACKSTEP = 0.3;
/** Letters are spaced by less than this, and evenly to within kerning. */
const WIDEST_TRACKING = 1;
const KERNING = 0.11;
/** So many even gaps in a row are letter spacing. Two are also around a word of one letter. */
const MIN_TRACKED = 3;
/** A colour whose every channel is above this is pale. */
const PALE = 150;
/** Symbol fonts give private characters for their bullets. These of Wingdings are no ordinary ones. */
const TELLING_BULLETS: Record<string, string> = {
  '\uf06f': '☐',
  '\uf0a8': '☐',
  '\uf0fb': '✗',
  '\uf0fc': '✓',
  '\uf0fd': '☒',
  '\uf0fe': '☑',
};
const PRIVATE_BULLET = /^[\uf06c-\uf077\uf0a7\uf0a8\uf0b7\uf0d8\uf0fb-\uf0fe](?= |$)/;

/** A character that is no space, with what is between it and the one before. */
interface Spaced {
  character: Glyph;
  followsSpace: boolean;
  /** In ems. */
  gap: number;
  /** How much of that gap is letter spacing. */
  tracking: number;
  direction: Direction;
}

/** A sheet for each direction in which the page has text. */
export function toSheets(page: number, area: Area, glyphs: Glyph[], tags: Map<number, Tag>): Sheet[] {
  const angleOf = ({ pen }: Glyph) => (Math.round(pen.angle / ANGLE_STEP) * ANGLE_STEP + 360) % 360;
  const readable = glyphs.filter((glyph) => {
    glyph.text = spelling(glyph.text);
    return glyph.text && glyph.pen.size > 0 && Number.isFinite(glyph.x + glyph.y + glyph.width + glyph.pen.size);
  });
  const groups = [...groupBy(readable, angleOf)];
  const upright = groups.filter(([angle]) => angle % 90 === 0);
  const mainAngle = commonest(upright.length > 0 ? upright : groups, first, ([, group]) => group.length);
  let order = 0;
  return groups.flatMap(([angle, group]): Sheet | [] => {
    const corners = [area.left, area.right].flatMap((x) => [area.top, area.bottom].map((y) => turn(x, y, angle)));
    const top = least(corners, ({ y }) => y);
    for (const glyph of group) {
      const { x, y } = turn(glyph.x, glyph.y, angle);
      glyph.x = x;
      glyph.y = y - top;
    }
    const characters = withAccents(withoutOverprints(withoutVoids(group)));
    const isMirrored = isRightToLeft(characters);
    const fragments = cut(characters, isMirrored).map((own) => toFragment(own, order++, isMirrored, tags));
    if (fragments.length === 0) return [];
    turnBrackets(fragments);
    const height = most(corners, ({ y }) => y) - top;
    const sheet = { page, angle, isMirrored, top, height, isAside: angle !== mainAngle, fragments, rules: [] };
    for (const fragment of fragments) fragment.sheet = sheet;
    return sheet;
  });
}

/** Cuts wherever the look, the line or the direction changes, and at each gap that may not be a space. */
function cut(characters: Glyph[], isMirrored: boolean): Spaced[][] {
  const drawsSpaces = characters.some(({ text }) => text === ' ');
  const isLevel = (a: Glyph, b: Glyph) => Math.abs(a.y - b.y) < SHIFT * Math.max(a.pen.size, b.pen.size);
  let followsSpace = false;
  const strokes = runs(characters, (run, next) => isLevel(last(run), next)).map((stroke) => {
    const directions = directionsOf(stroke, isMirrored);
    const spaced: Spaced[] = [];
    for (let at = 0; at < stroke.length; at++) {
      const character = stroke[at] as Glyph;
      const before = spaced.at(-1)?.character;
      const gap = before ? (character.x - before.x - before.width) / character.pen.size : Infinity;
      if (character.text !== ' ')
        spaced.push({ character, followsSpace, gap, tracking: 0, direction: directions?.[at] ?? FORWARD });
      followsSpace = character.text === ' ';
    }
    return spaced;
  });
  findTracking(strokes, drawsSpaces);
  return strokes.flatMap((stroke) =>
    runs(stroke, (run, next) => {
      const room = next.gap - next.tracking;
      // Where a page draws no spaces, any room is one.
      const isNear = room < (next.followsSpace || !drawsSpaces ? TAB : SPACE) && room > -BACKSTEP;
      next.followsSpace ||= !drawsSpaces && isNear && room > SPACE;
      const isMark = next.character.width === 0 && Math.abs(room) < 1;
      return (
        (isNear || isMark) &&
        next.direction.isBackward === last(run).direction.isBackward &&
        looksAlike(last(run).character, next.character)
      );
    }),
  );
}

function findTracking(strokes: Spaced[][], drawsSpaces: boolean): void {
  const isLoose = ({ gap, followsSpace }: Spaced) => !followsSpace && gap > SPACE / 2 && gap < WIDEST_TRACKING;
  const isEven = (a: Spaced, b: Spaced) => Math.abs(a.gap - b.gap) < KERNING;
  const streaks = strokes
    .filter((stroke) => stroke.some(isLoose))
    .flatMap((stroke) => runs(stroke, (run, next) => isLoose(first(run)) && isLoose(next) && isEven(first(run), next)))
    // The signs of "a + b = c" are evenly spaced too.
    .filter(
      (run) =>
        run.length >= MIN_TRACKED && (drawsSpaces || !run.some(({ character }) => /\p{Sm}/u.test(character.text))),
    );
  if (streaks.length === 0) return;
  for (const spaced of streaks.flat()) spaced.tracking = spaced.gap;
  const known = [...groupBy(streaks.map(first), ({ gap }) => Math.round(gap / KERNING)).values()].map(first);
  for (const stroke of strokes) {
    // A short word has too few gaps to tell, but then the spaces around it are drawn.
    for (const spaced of drawsSpaces ? stroke.filter(isLoose) : []) {
      if (known.some((other) => isEven(spaced, other))) spaced.tracking = spaced.gap;
    }
    // A space is spread like any other character.
    for (const [at, spaced] of stroke.entries()) {
      const [before, after] = [stroke[at - 1], stroke[at + 1]].map((own) =>
        own && !own.followsSpace ? own.tracking : 0,
      );
      if (spaced.followsSpace) spaced.tracking = 2 * Math.max(before ?? 0, after ?? 0);
    }
  }
}

function looksAlike(a: Glyph, b: Glyph): boolean {
  const { pen: one } = a;
  const { pen: other } = b;
  return (
    a.isStruck === b.isStruck &&
    a.unseen === b.unseen &&
    a.isDoubled === b.isDoubled &&
    (one === other ||
      (one.face.bold === other.face.bold &&
        one.face.italic === other.face.italic &&
        Math.abs(one.size - other.size) < SHIFT &&
        one.content === other.content &&
        one.isArtifact === other.isArtifact))
  );
}

function toFragment(spaced: Spaced[], order: number, isMirrored: boolean, tags: Map<number, Tag>): Fragment {
  const { character: head, direction, followsSpace, tracking } = first(spaced);
  const { isBackward, isLeftward } = direction;
  const { pen } = head;
  let [text, end] = ['', head.x];
  const edges: number[] = [];
  for (const { character, followsSpace } of spaced) {
    if (text && followsSpace) edges.push(end);
    // A ligature's letters are in reading order already, and must still be once the line is reversed.
    const letters = isBackward ? [...character.text].reverse().join('') : character.text;
    text += text && followsSpace ? ` ${letters}` : letters;
    for (let unit = 0; unit < letters.length; unit++)
      edges.push(character.x + (unit * character.width) / letters.length);
    end = Math.max(end, character.x + character.width);
  }
  edges.push(end);
  const left = head.x - tracking * pen.size;
  const looks: Look[] = [];
  if (pen.face.bold || head.isDoubled) looks.push({ type: 'bold' });
  if (pen.face.italic) looks.push({ type: 'italic' });
  if (head.isStruck) looks.push({ type: 'strike' });
  if (head.unseen) looks.push({ type: 'invisible', value: head.unseen });
  return {
    text: isBackward
      ? [...text].reverse().join('')
      : text.replace(PRIVATE_BULLET, (own) => TELLING_BULLETS[own] ?? '•'),
    edges: (isBackward ? edges.reverse() : edges).map((edge) => (isMirrored ? -edge : edge)),
    left: isMirrored ? -end : left,
    right: isMirrored ? -left : end,
    y: head.y,
    size: pen.size,
    looks,
    order,
    followsSpace,
    isBackward,
    isLeftward,
    isMirrored,
    isArtifact: pen.isArtifact,
    isInFigure: head.isInFigure,
    isPale: pen.opacity < 1 || (Boolean(pen.colour) && darkestChannel(pen.colour as string) > PALE),
    tag: tags.get(pen.content ?? -1),
  };
}
