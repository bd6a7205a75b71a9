// The entry `anchorline/pdf`.

import { callback, fileBytes, optional } from './base/arguments.js';
import { AnchorlineError } from './base/error.js';
import type { Doc } from './base/types.js';
import { checkFile, hasPictures } from './pdf/bytes.js';
import { extract } from './pdf/extract.js';
import { toDoc } from './pdf/layout.js';
import { useInlineCore } from './runtime/inline.js';

useInlineCore();

export interface ReadPdfOptions {
  /** Called after each page. */
  onProgress?: (pagesRead: number, pageCount: number) => void;
}

const checkOptions = optional<ReadPdfOptions>({ onProgress: callback });

/** Reads the text of a PDF into paragraphs, headings, rows, notes and headers. It needs the package pdfjs-dist. */
export function readPdf(bytes: Uint8Array, options?: ReadPdfOptions): Promise<Doc>;
export function readPdf(bytes: Uint8Array): Promise<Doc>;
export async function readPdf(bytes: Uint8Array, options?: ReadPdfOptions): Promise<Doc> {
  // The caller may reuse the bytes as soon as this returns its promise.
  const file = new Uint8Array(fileBytes('bytes', bytes));
  // `map` passes an index.
  const { onProgress } = typeof options === 'object' ? checkOptions('options', options) : {};
  checkFile(file);
  const extracted = await extract(file, hasPictures(file), onProgress);
  const { sheets, omissions } = extracted;
  if (sheets.some(({ page }) => !omissions.scanned.includes(page))) return toDoc(extracted);
  if (omissions.damaged.length > 0) throw new AnchorlineError('corrupt-document', 'The PDF’s pages are damaged');
  const ocr = 'run text recognition (OCR) on it first';
  throw new AnchorlineError(
    'unsupported-format',
    omissions.lacksCharacterMap || omissions.garbled.length > 0
      ? 'The PDF has no text that can be read: its fonts do not say which characters they show'
      : sheets.length > 0
        ? `The PDF has no text but a stamp. It is a scan, so ${ocr}`
        : `The PDF has no text. If it is a scan, ${ocr}`,
  );
}
