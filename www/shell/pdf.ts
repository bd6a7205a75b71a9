import type { Doc } from 'anchorline';
import { loadPart } from '../parts/load.js';
import type { PdfReply } from '../parts/pdf.js';

let scriptUrl: Promise<string> | undefined;

function loadScript(): Promise<string> {
  scriptUrl ??= loadPart('pdf').then(
    (script) => URL.createObjectURL(new Blob([script], { type: 'text/javascript' })),
    (error) => {
      scriptUrl = undefined;
      throw error;
    },
  );
  return scriptUrl;
}

/** Reads a PDF in a worker of its own, so that the page stays alive and the work can be cancelled. */
export async function readPdf(bytes: Uint8Array, signal: AbortSignal): Promise<Doc> {
  const url = await loadScript();
  signal.throwIfAborted();
  const worker = new Worker(url, { name: 'pdf' });
  const { port1, port2 } = new MessageChannel();
  return new Promise<Doc>((resolve, reject) => {
    port1.onmessage = ({ data }: MessageEvent<PdfReply>) =>
      'doc' in data ? resolve(data.doc) : reject(new Error(data.problem));
    worker.addEventListener('error', (event) => {
      event.preventDefault();
      reject(new Error(`the PDF reader stopped (${event.message ?? 'it could not start'})`));
    });
    signal.addEventListener('abort', () => reject(signal.reason));
    worker.postMessage(bytes, [port2]);
  }).finally(() => {
    port1.close();
    worker.terminate();
  });
}
