// Reads the user's files, whatever their names, or says why one cannot be read.
import type { Doc } from 'anchorline';
import type { ReadPdfOptions } from 'anchorline/pdf';
import {
  type FileKind,
  fileKind,
  isCompanion,
  isNamedAsDocument,
  MAX_DOCUMENT_MB,
  MISNAMED,
  TELLING_BYTES,
} from '../../js/frontends/file-kind.js';
import { plainText } from '../../js/frontends/plain-text.js';
import { messageOf } from '../words.js';
import { engine } from './engine.js';
import type { Report } from './jobs.js';
import { readPdf } from './pdf.js';
import { EMPTY, type Source, withLineFeeds } from './source.js';

/** Just under the engine's limit on a text's length. */
const MAX_TEXT_MB = 30;

const BYTE_ORDER_MARKS = [
  [0xef, 0xbb, 0xbf],
  [0xff, 0xfe],
  [0xfe, 0xff],
];

/** Whoever selects all of a folder means its documents. Alone, such a file is refused with its reason. */
export function withoutCompanions(files: readonly File[]): File[] {
  const documents = files.filter(({ name, size }) => !isCompanion(name, size));
  return documents.length > 0 ? documents : [...files];
}

/** Reads the files side by side, and reports the pages of all the PDFs among them as one count. */
export function readSources(files: readonly File[], signal: AbortSignal, report: Report): Promise<Source[]> {
  const [read, counts] = [files.map(() => 0), files.map(() => 0)];
  const onProgress = (index: number) => (pagesRead: number, pageCount: number) => {
    [read[index], counts[index]] = [pagesRead, pageCount];
    const [done = 0, total = 0] = [read, counts].map((each) => each.reduce((sum, pages) => sum + pages));
    report(`Reading page ${done.toLocaleString('en')} of ${total.toLocaleString('en')}`, done / total);
  };
  return Promise.all(files.map((file, index) => readSource(file, signal, { onProgress: onProgress(index) })));
}

/** Without an `encoding`, that of a text file is guessed. */
export async function readSource(
  file: File,
  signal: AbortSignal,
  { onProgress, encoding = '' }: Pick<ReadPdfOptions, 'onProgress'> & { encoding?: string },
): Promise<Source> {
  const refusal = (problem: string) => new Error(`“${file.name}” ${problem}`);
  const unreadable = () => {
    throw refusal('could not be read. It may be a folder, or may have been moved.');
  };
  const kind = await kindOf(file).catch(unreadable);
  if (isCompanion(file.name, file.size))
    throw refusal('is a lock or the like that a program keeps beside a document. Open the document itself.');
  if (file.size === 0 && isNamedAsDocument(file.name))
    throw refusal('is empty. It may not have been saved or downloaded in full.');
  const limit = kind === 'text' ? MAX_TEXT_MB : MAX_DOCUMENT_MB;
  if (file.size > limit * 1e6) throw refusal(`is larger than this page’s limit of ${limit} MB.`);
  const bytes = new Uint8Array(await file.arrayBuffer().catch(unreadable));
  const source = { ...EMPTY, name: file.name, origin: 'file' } as const;
  try {
    if (kind !== 'text') {
      const doc = await (kind === 'pdf' ? readPdf(bytes, signal, onProgress) : readWord(bytes, signal));
      return { ...source, ...withLineFeeds(plainText(doc)), warnings: doc.warnings, document: { doc, bytes } };
    }
    const hasByteOrderMark = BYTE_ORDER_MARKS.some((mark) => mark.every((byte, index) => bytes[index] === byte));
    const { text, warnings } = await engine().parse(
      bytes,
      { format: 'text', ...(encoding && { encoding }) },
      { signal },
    );
    const encoded = encoding || warnings.length > 0 ? { file, encoding } : null;
    const surprise = text === '' ? 'The file is empty.' : isNamedAsDocument(file.name) && MISNAMED;
    return {
      ...source,
      ...withLineFeeds(text),
      warnings: surprise ? [surprise, ...warnings] : warnings,
      hasByteOrderMark,
      encoded,
    };
  } catch (error) {
    throw refusal(`was not opened: ${messageOf(error)}`);
  }
}

export function readWord(bytes: Uint8Array, signal?: AbortSignal): Promise<Doc> {
  return engine().readDocx(bytes, { pictures: true }, { signal });
}

async function kindOf(file: File): Promise<FileKind> {
  const peek = async (part: Blob) => new Uint8Array(await part.arrayBuffer());
  return fileKind(...(await Promise.all([peek(file.slice(0, TELLING_BYTES)), peek(file.slice(-TELLING_BYTES))])));
}
