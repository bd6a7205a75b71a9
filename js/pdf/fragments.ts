// From pdf.js's text items to fragments that all run from left to right.

import type { PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { isRightToLeft } from './direction.js';
import { commonest, groupBy, least, most } from './lists.js';
import type { Fragment, Sheet, Tag } from './model.js';

type Content = Awaited<ReturnType<PDFPageProxy['getTextContent']>>['items'][number];
export type Item = Extract<Content, { str: string }>;
export type Face = Pick<Fragment, 'bold' | 'italic'>;

/** Directions are told apart to this many degrees, so that the skewed lines of a scan stay together. */
const ANGLE_STEP = 15;
/** Text drawn twice within this many ems is an imitation of bold, or a shadow. */
const OVERPRINT = 0.12;
/** Ligatures, the shaped forms of Hebrew and Arabic, and the radicals that fonts give for Han characters. */
const GLYPH_FORMS = /[\u2e80-\u2fd5\ufb00-\ufdff\ufe70-\ufefc]+/g;
/** Symbol fonts give private characters for their bullets. */
const PRIVATE_BULLET = /^[\uf06c-\uf077\uf0a7\uf0a8\uf0b7\uf0d8\uf0fc](?=\s|$)/;
/** The dots that lead to a page number in a table of contents. */
const LEADER = /(?<!\. ?)(?:\. ?){5,}(?=[\divx]+$)/;
/** TeX draws an accent and then its letter. */
const ACCENTED = /([´¨ˆ˜¸ˇ])(\p{L})/gu;
const ACCENTS: Record<string, string> = {
  '´': '\u0301',
  '¨': '\u0308',
  ˆ: '\u0302',
  '˜': '\u0303',
  '¸': '\u0327',
  ˇ: '\u030c',
};

function clean(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\ufffc]/gu, '')
    .replace(GLYPH_FORMS, (forms) => forms.normalize('NFKC'))
    .replace(ACCENTED, (whole, accent: string, letter: string) => {
      const composed = (letter + ACCENTS[accent]).normalize();
      return composed.length === 1 && /[aeiounczr]/i.test(letter) ? composed : whole;
    })
    .trim()
    .replace(LEADER, ' ')
    .replace(PRIVATE_BULLET, '•');
}

function angleOf({ transform: [a = 1, b = 0], dir }: Item): number {
  const degrees = (Math.atan2(b, a) * 180) / Math.PI - (dir === 'ttb' ? 90 : 0);
  return (Math.round(degrees / ANGLE_STEP) * ANGLE_STEP + 360) % 360;
}

function turn(x: number, y: number, angle: number): { x: number; y: number } {
  const [cos, sin] = [Math.cos((angle * Math.PI) / 180), Math.sin((angle * Math.PI) / 180)];
  return { x: x * cos + y * sin, y: x * sin - y * cos };
}

/** A sheet for each direction in which the page has text. `view` is the page's box. */
export function toSheets(
  page: number,
  view: number[],
  contents: Content[],
  faces: Map<string, Face>,
  tags: Map<string, Tag>,
): Sheet[] {
  const drawn: { angle: number; fragment: Fragment }[] = [];
  const open: { id?: string; tag?: string }[] = [];
  let followsSpace = false;
  for (const item of contents) {
    if (!('str' in item)) {
      if (item.type === 'endMarkedContent') open.pop();
      else open.push(item);
      continue;
    }
    const text = clean(item.str);
    const [, , c = 0, d = 0, e = 0, f = 0] = item.transform as number[];
    const [angle, size] = [angleOf(item), Math.hypot(c, d)];
    const { x, y } = turn(e, f, angle);
    const right = x + (item.dir === 'ttb' ? item.height : item.width);
    if (text && size > 0 && Number.isFinite(right + y + size)) {
      const fragment: Fragment = {
        ...(faces.get(item.fontName) ?? { bold: false, italic: false }),
        text,
        left: x,
        right,
        y,
        size,
        order: drawn.length,
        followsSpace: followsSpace || item.str.startsWith(' '),
        isMirrored: false,
        isArtifact: open.some(({ tag }) => tag === 'Artifact'),
        tag: tags.get(open.findLast(({ id }) => id)?.id ?? ''),
      };
      drawn.push({ angle, fragment });
    }
    if (item.str) followsSpace = item.str.endsWith(' ');
  }

  const mainAngle = commonest(
    drawn,
    ({ angle }) => angle,
    ({ fragment }) => fragment.text.length,
  );
  return [...groupBy(drawn, ({ angle }) => angle)].map(([angle, group]) => {
    const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] = view;
    const corners = [turn(x0, y0, angle), turn(x0, y1, angle), turn(x1, y0, angle), turn(x1, y1, angle)];
    const top = least(corners, ({ y }) => y);
    const fragments = withoutOverprints(group.map(({ fragment }) => fragment));
    const isMirrored = isRightToLeft(fragments);
    for (const fragment of fragments) {
      fragment.y -= top;
      if (isMirrored) Object.assign(fragment, { left: -fragment.right, right: -fragment.left, isMirrored });
    }
    return { page, height: most(corners, ({ y }) => y) - top, isAside: angle !== mainAngle, fragments };
  });
}

function withoutOverprints(fragments: Fragment[]): Fragment[] {
  const latest = new Map<string, Fragment>();
  return fragments.filter((fragment) => {
    const twin = latest.get(fragment.text);
    latest.set(fragment.text, fragment);
    return !twin || Math.hypot(twin.left - fragment.left, twin.y - fragment.y) > OVERPRINT * fragment.size;
  });
}
