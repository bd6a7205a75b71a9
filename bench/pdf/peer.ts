// Runs in the browser: pdf.js alone, extracting the text of both files at once.
import { GlobalWorkerOptions, getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';

declare global {
  function timeExtraction(files: string[], workerScript: string): Promise<{ milliseconds: number; pages: number[] }>;
}

globalThis.timeExtraction = async (files, workerScript) => {
  GlobalWorkerOptions.workerSrc = URL.createObjectURL(new Blob([workerScript], { type: 'text/javascript' }));
  const contents = files.map((base64) => Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)));
  const start = performance.now();
  const pages = await Promise.all(
    contents.map(async (data) => {
      const document = await getDocument({ data }).promise;
      for (let page = 1; page <= document.numPages; page++) await (await document.getPage(page)).getTextContent();
      return document.numPages;
    }),
  );
  return { milliseconds: performance.now() - start, pages };
};
