import type { PagePainter } from 'anchorline/viewer';
import { openPainter } from '../shell/pdf.js';
import type { Source } from '../shell/source.js';

/** A painter for each PDF among the inputs. It opens its file while the comparison is still being made. */
export class Painters {
  readonly #open = new Map<Source['document'], { painter: PagePainter; closing: AbortController }>();

  of({ document }: Source): PagePainter | undefined {
    return this.#open.get(document)?.painter;
  }

  /** Returns whether any painter was closed. */
  holdOnly(sources: readonly Source[]): boolean {
    const documents = sources.map(({ document }) => document);
    const gone = [...this.#open].filter(([document]) => !documents.includes(document));
    for (const [document, { closing }] of gone) {
      closing.abort();
      this.#open.delete(document);
    }
    for (const document of documents) {
      if (document?.doc.format !== 'pdf' || this.#open.has(document)) continue;
      const closing = new AbortController();
      this.#open.set(document, { painter: openPainter(document.bytes, closing.signal), closing });
    }
    return gone.length > 0;
  }
}
