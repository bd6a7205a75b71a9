// Takes from pdf.js the text of every page, and a record of what else the pages hold.

import type { PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { checkLength } from '../base/arguments.js';

import { sum } from '../base/lists.js';
import type { Print } from '../print/model.js';
import { spelling } from './characters.js';
import { addRules } from './fences.js';
import { toSheets } from './fragments.js';
import type { Area, Matrix } from './geometry.js';
import { type Opened, withDocument } from './library.js';
import { toLines } from './lines.js';
import type { Omissions, Sheet } from './model.js';
import { type Face, type Painting, paint } from './painting.js';
import { look } from './sight.js';
import { readTags } from './tags.js';

const BOLD = /bold|black|heavy|demi|-medi|^(\w+\+)?(cm|sf)bx/i;
const ITALIC = /ital|obli|-(bold)?it$|^(\w+\+)?(cm|sf)(bx)?ti/i;
/** What a font gives for a glyph when it does not say which character that is. */
const UNKNOWN = /\ufffd|\p{Co}{3}/u;
/** pdf.js's AnnotationMode.DISABLE. */
const WITHOUT_ANNOTATIONS = 0;
/** Pictures that cover this share of a page make it a scan, if it has no more text than a stamp has. */
const SCANNED_SHARE = 0.6;
const STAMP = { lines: 3, length: 200 };

const FONT_ID = /_f\d+$/;
/** For a page too damaged to say. */
const LETTER = { width: 612, height: 792 };

export interface Extracted {
  pages: Print['pages'];
  sheets: Sheet[];
  omissions: Omissions;
}

export type Progress = (pagesRead: number, pageCount: number) => void;

export async function extract(bytes: Uint8Array, hasPictures: boolean, onProgress?: Progress): Promise<Extracted> {
  // pdf.js passes over errors in silence unless it is told to stop at them, and then it stops at a picture too.
  return withDocument(bytes, 'strict', (strict) =>
    withDocument(bytes, 'lenient', async (lenient) => {
      const { document } = lenient;
      const found: Extracted = {
        pages: [],
        sheets: [],
        omissions: noOmissions(Boolean(await document.getAttachments())),
      };
      const [drawStrictly, drawLeniently] = [await drawer(strict, hasPictures), await drawer(lenient, hasPictures)];
      let length = 0;
      for (let number = 1; number <= document.numPages; number++) {
        const failures = strict.failures();
        let drawn = hasPictures ? undefined : await drawStrictly(number);
        if (!drawn || strict.failures() > failures) {
          drawn = await drawLeniently(number);
          if (!drawn || !(await isSound(strict, number))) found.omissions.damaged.push(number);
        }
        length += drawn?.painting.glyphs.length ?? 0;
        checkLength('The PDF’s text', length);
        found.pages.push(
          drawn ? { width: drawn.area.right, height: drawn.area.bottom } : (found.pages.at(-1) ?? LETTER),
        );
        if (drawn) await addPage(drawn, found);
        onProgress?.(number, document.numPages);
      }
      found.omissions.lacksCharacterMap = lenient.lacksCharacterMap() || strict.lacksCharacterMap();
      return found;
    }),
  );
}

const noOmissions = (hasAttachments: boolean): Omissions => ({
  blank: [],
  scanned: [],
  recognised: [],
  damaged: [],
  garbled: [],
  pictured: [],
  overlaid: [],
  annotated: [],
  withFields: [],
  withLinks: [],
  covered: [],
  hasAttachments,
  lacksCharacterMap: false,
});

interface Drawn {
  page: PDFPageProxy;
  area: Area;
  painting: Painting;
}

/** Gives a function that follows one page's drawing. That gives undefined if the page cannot be opened. */
async function drawer({ document, commandNames }: Opened, hasPictures: boolean) {
  const layers = await document.getOptionalContentConfig();
  const faces = new Map<string, Face>();
  return async (number: number): Promise<Drawn | undefined> => {
    try {
      const page = await document.getPage(number);
      const { width, height, transform } = page.getViewport({ scale: 1 });
      const area = { left: 0, top: 0, right: width, bottom: height };
      const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: WITHOUT_ANNOTATIONS });
      for (const [at, code] of fnArray.entries()) {
        if (commandNames.get(code) !== 'dependency') continue;
        for (const id of argsArray[at])
          if (!faces.has(id) && FONT_ID.test(id)) faces.set(id, faceOf(page.commonObjs.get(id)));
      }
      const painting = paint(fnArray, argsArray, commandNames, {
        matrix: transform as Matrix,
        page: area,
        hasPictures,
        face: (id) => faces.get(id) ?? PLAIN,
        shows: (layer) => layers.isVisible(layer),
      });
      page.cleanup();
      return { page, area, painting };
    } catch {
      return undefined;
    }
  };
}

async function addPage({ page, area, painting }: Drawn, { sheets, omissions }: Extracted): Promise<void> {
  const number = page.pageNumber;
  const isTagged = painting.glyphs.some(({ pen }) => pen.content !== undefined);
  const tags = readTags(isTagged ? await page.getStructTree().catch(() => null) : null);
  const sight = look(painting);
  const own = toSheets(number, area, sight.glyphs, tags);
  for (const sheet of own) if (sheet.angle === 0) addRules(sheet, painting.shapes);
  const fragments = own.flatMap((sheet) => sheet.fragments);
  const isRead = fragments.some(({ text }) => /[^\ufffd ]/.test(text));
  if (isRead) sheets.push(...own);

  const pictures = painting.shapes.filter(({ kind }) => kind === 'picture');
  const sizeOf = ({ left, top, right, bottom }: Area) => (right - left) * (bottom - top);
  const isScanned =
    sum(pictures, sizeOf) > SCANNED_SHARE * sizeOf(area) &&
    !sight.isRecognised &&
    sum(fragments, ({ text }) => text.length) <= STAMP.length &&
    sum(own, (sheet) => toLines(sheet.fragments).length) <= STAMP.lines;
  const annotations: { subtype: string; url?: string }[] = await page.getAnnotations({ intent: 'any' }).catch(() => []);
  const applies = {
    blank: !isRead && (painting.shapes.length > 0 || fragments.length > 0),
    scanned: isRead && isScanned,
    recognised: sight.isRecognised,
    garbled: fragments.some(({ text }) => UNKNOWN.test(text)),
    pictured: pictures.length > 0 && isRead && !isScanned && !sight.isRecognised,
    overlaid: sight.isOverlaid && !isScanned,
    withFields: annotations.some(({ subtype }) => subtype === 'Widget'),
    withLinks: annotations.some(({ subtype, url }) => subtype === 'Link' && url),
    annotated: annotations.some(({ subtype }) => subtype !== 'Widget' && subtype !== 'Link'),
  };
  for (const [name, isSo] of Object.entries(applies)) if (isSo) omissions[name as keyof typeof applies].push(number);
  const covered = sight.covered
    .map(({ text }) => spelling(text))
    .join('')
    .trim();
  if (covered) omissions.covered.push({ page: number, text: covered });
}

const PLAIN: Face = { bold: false, italic: false, isVertical: false, scale: 0.001, height: 1 };

interface Font {
  name?: string;
  vertical?: boolean;
  isType3Font?: boolean;
  fontMatrix?: number[];
  bbox?: number[];
}

function faceOf(font: Font | null): Face {
  const { name = '', vertical = false, isType3Font, fontMatrix, bbox } = font ?? {};
  const [scale = PLAIN.scale, , , upward = scale] = fontMatrix ?? [];
  const [, bottom = 0, , top = 0] = bbox ?? [];
  const drawnHeight = Math.abs((top - bottom) * upward);
  // A font of drawings may have a scale of its own. Its bounds then say how large its letters are.
  const height = isType3Font && drawnHeight > 2 ? drawnHeight : 1;
  return { bold: BOLD.test(name), italic: ITALIC.test(name), isVertical: vertical, scale, height };
}

/** With a reader, since Safari cannot iterate a stream. */
async function isSound({ document, lacksCharacterMap }: Opened, number: number): Promise<boolean> {
  try {
    const page = await document.getPage(number);
    const reader = page.streamTextContent({ disableNormalization: true }).getReader();
    while (!(await reader.read()).done);
    return true;
  } catch {
    return lacksCharacterMap();
  }
}
