// Takes from pdf.js the text of every page, and a record of what else the pages hold.

import type { PDFPageProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { checkLength } from '../base/arguments.js';
import { AnchorlineError } from '../base/error.js';
import { type Face, type Item, toSheets } from './fragments.js';
import { type Opened, withDocument } from './library.js';
import { sum } from './lists.js';
import type { Omissions, Sheet } from './model.js';
import { readTags } from './tags.js';

const BOLD = /bold|black|heavy|demi|-medi|^(\w+\+)?(cm|sf)bx/i;
const ITALIC = /ital|obli|-(bold)?it$|^(\w+\+)?(cm|sf)(bx)?ti/i;
/** What a font gives for a glyph when it does not say which character that is. */
const UNKNOWN = /(?![\t\n\r])[\p{Cc}\ufffd]|\p{Co}{3}/u;
/** pdf.js's AnnotationMode.DISABLE. */
const WITHOUT_ANNOTATIONS = 0;

export async function extract(bytes: Uint8Array): Promise<{ sheets: Sheet[]; omissions: Omissions }> {
  const { sheets, omissions } = await withDocument(bytes, 'lenient', readPages);
  // pdf.js passes over errors in silence unless it is told to stop at them.
  const damaged = await withDocument(bytes, 'strict', findDamage);
  omissions.damaged = [...new Set([...omissions.damaged, ...damaged])].sort((a, b) => a - b);
  return { sheets, omissions };
}

async function readPages({ document, lacksCharacterMap }: Opened) {
  const sheets: Sheet[] = [];
  const omissions: Omissions = {
    blank: [],
    damaged: [],
    garbled: [],
    annotated: [],
    withFields: [],
    withLinks: [],
    hasAttachments: Boolean(await document.getAttachments()),
    lacksCharacterMap: false,
  };
  const faces = new Map<string, Face>();
  let length = 0;
  for (let number = 1; number <= document.numPages; number++) {
    try {
      const page = await document.getPage(number);
      const { items } = await page.getTextContent({ includeMarkedContent: true, disableNormalization: true });
      const texts = items.filter((item) => 'str' in item);
      length += sum(texts, ({ str }) => str.length);
      checkLength('The PDF’s text', length);
      await learnFaces(page, texts, faces);
      const tags = readTags(texts.length < items.length ? await page.getStructTree().catch(() => null) : null);
      const found = toSheets(number, page.view, items, faces, tags);
      sheets.push(...found);
      if (texts.some(({ str }) => UNKNOWN.test(str))) omissions.garbled.push(number);
      if (found.length === 0) omissions.blank.push(number);
      await noteAnnotations(page, omissions);
      page.cleanup();
    } catch (error) {
      if (error instanceof AnchorlineError) throw error;
      omissions.damaged.push(number);
    }
  }
  omissions.lacksCharacterMap = lacksCharacterMap();
  return { sheets, omissions };
}

async function findDamage({ document, lacksCharacterMap }: Opened): Promise<number[]> {
  const damaged: number[] = [];
  for (let number = 1; number <= document.numPages; number++) {
    try {
      await (await document.getPage(number)).getTextContent();
    } catch {
      if (!lacksCharacterMap()) damaged.push(number);
    }
  }
  return damaged;
}

/** A font's name comes only with a page's drawing commands, so those are asked for when a font is first met. */
async function learnFaces(page: PDFPageProxy, texts: Item[], faces: Map<string, Face>): Promise<void> {
  const unknown = new Set(texts.map(({ fontName }) => fontName).filter((name) => !faces.has(name)));
  if (unknown.size === 0) return;
  await page.getOperatorList({ annotationMode: WITHOUT_ANNOTATIONS });
  for (const id of unknown) {
    const name = String((page.commonObjs.has(id) && page.commonObjs.get(id)?.name) || '');
    faces.set(id, { bold: BOLD.test(name), italic: ITALIC.test(name) });
  }
}

async function noteAnnotations(page: PDFPageProxy, omissions: Omissions): Promise<void> {
  const annotations: { subtype: string; url?: string }[] = await page.getAnnotations({ intent: 'any' });
  if (annotations.some(({ subtype }) => subtype === 'Widget')) omissions.withFields.push(page.pageNumber);
  if (annotations.some(({ subtype, url }) => subtype === 'Link' && url)) omissions.withLinks.push(page.pageNumber);
  if (annotations.some(({ subtype }) => !['Widget', 'Link'].includes(subtype))) {
    omissions.annotated.push(page.pageNumber);
  }
}
