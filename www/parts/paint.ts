// Paints a PDF's pages with pdf.js in a worker, where there is no document, with nothing fetched or evaluated.
import type { PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';

/** The build supplies pdf.js's standard fonts and decoders of pictures: base64, by file name. */
declare const PDF_RESOURCES: Record<string, string>;

class BinaryDataFactory {
  async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
    const base64 = PDF_RESOURCES[filename];
    if (!base64) throw new Error(`The page does not hold ${filename}`);
    return Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
  }
}

class CanvasFactory {
  create(width: number, height: number) {
    const canvas = new OffscreenCanvas(width, height);
    return { canvas, context: canvas.getContext('2d', { willReadFrequently: true }) };
  }

  reset({ canvas }: { canvas: OffscreenCanvas }, width: number, height: number): void {
    Object.assign(canvas, { width, height });
  }

  destroy(held: { canvas: OffscreenCanvas }): void {
    this.reset(held, 0, 0);
  }
}

/** pdf.js makes its filters of SVG elements, which a worker lacks. */
class FilterFactory {
  addFilter = () => 'none';
  addAlphaFilter = this.addFilter;
  addLuminosityFilter = this.addFilter;
  destroy(): void {}
}

export async function openToPaint(data: Uint8Array): Promise<PDFDocumentProxy> {
  const { getDocument, VerbosityLevel } = await import('pdfjs-dist/legacy/build/pdf.mjs');
  // With this global, pdf.js parses in this thread, and starts no worker of its own.
  Object.assign(globalThis, { pdfjsWorker: await import('pdfjs-dist/legacy/build/pdf.worker.mjs') });
  return getDocument({
    data,
    BinaryDataFactory,
    CanvasFactory,
    FilterFactory,
    verbosity: VerbosityLevel.ERRORS,
    // Letters are drawn as shapes, so that no font has to be loaded.
    disableFontFace: true,
    isEvalSupported: false,
    useSystemFonts: false,
    useWorkerFetch: false,
  }).promise;
}

export async function paint(document: PDFDocumentProxy, number: number, scale: number): Promise<ImageBitmap> {
  const page = await document.getPage(number);
  const viewport = page.getViewport({ scale });
  const canvas = new OffscreenCanvas(Math.round(viewport.width), Math.round(viewport.height));
  try {
    await page.render({ canvas: canvas as unknown as HTMLCanvasElement, viewport }).promise;
    return canvas.transferToImageBitmap();
  } finally {
    page.cleanup();
  }
}
