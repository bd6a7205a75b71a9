// The entry `anchorline/pdf`.

import { fileBytes } from './base/arguments.js';
import { AnchorlineError } from './base/error.js';
import type { Doc } from './base/types.js';
import { assemble } from './pdf/assemble.js';
import { checkFile, hasPictures } from './pdf/bytes.js';
import { splitColumns } from './pdf/columns.js';
import { extract } from './pdf/extract.js';
import { takeFootnotes } from './pdf/footnotes.js';
import { Joiner } from './pdf/joiner.js';
import { bodySize } from './pdf/lines.js';
import { findParagraphs } from './pdf/paragraphs.js';
import { dropRunning } from './pdf/running.js';
import { findTables } from './pdf/tables.js';
import { warnings } from './pdf/warnings.js';
import { useInlineCore } from './runtime/inline.js';

useInlineCore();

/** Reads the text of a PDF into paragraphs, headings, rows and notes. It needs the package pdfjs-dist. */
export async function readPdf(bytes: Uint8Array): Promise<Doc> {
  // The caller may reuse the bytes as soon as this returns its promise.
  const file = new Uint8Array(fileBytes('bytes', bytes));
  checkFile(file);
  const { sheets, omissions } = await extract(file);
  if (sheets.length === 0) {
    if (omissions.damaged.length > 0) throw new AnchorlineError('corrupt-document', 'The PDF’s pages are damaged');
    throw new AnchorlineError(
      'unsupported-format',
      omissions.lacksCharacterMap || omissions.garbled.length > 0
        ? 'The PDF has no text that can be read: its fonts do not say which characters they show'
        : 'The PDF has no text. If it is a scan, run text recognition (OCR) on it first',
    );
  }

  const size = bodySize(sheets.flatMap((sheet) => sheet.fragments));
  const { body, running } = dropRunning(sheets, size);
  const { regions, notes } = takeFootnotes(splitColumns(body, size), size);
  const { flow, repeatedHeads } = findTables(regions);
  const joiner = new Joiner(body);
  const doc = assemble([...findParagraphs(flow), ...notes], joiner, size);
  doc.warnings = warnings({
    ...omissions,
    running: [...running, ...repeatedHeads],
    guessedHyphens: joiner.guesses,
    hasPictures: hasPictures(file),
  });
  return doc;
}
