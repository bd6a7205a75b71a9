import { type Source, writtenLike } from './source.js';

/** Some browsers read the blob only after asking where to save it. */
const URL_LIFETIME_MS = 60_000;

export const WORD_TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';

export function download(name: string, contents: string | Uint8Array, type = 'text/plain'): void {
  const link = document.createElement('a');
  const options = { type: typeof contents === 'string' ? `${type};charset=utf-8` : type };
  link.href = URL.createObjectURL(new Blob([contents as BlobPart], options));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), URL_LIFETIME_MS);
}

/** As in "lease-redline.html" for "lease.md". */
export function nameAfter(source: Source, suffix: string): string {
  return `${source.name.replace(/\.[^.]*$/, '') || 'document'}-${suffix}`;
}

/** Saves a new version of `source`. It is named as text, so that opening it never runs markup that it holds. */
export function downloadVersion(source: Source, suffix: string, text: string): void {
  const extension = /\.(md|markdown|rst|adoc|tex)$/i.exec(source.name)?.[0] ?? '.txt';
  download(nameAfter(source, suffix + extension), writtenLike(source, text));
}
