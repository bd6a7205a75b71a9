import type { Doc } from 'anchorline';
import type { ReadPdfOptions } from 'anchorline/pdf';
import type { PagePainter } from 'anchorline/viewer';
import { loadPart } from '../parts/load.js';
import type { PdfAnswer, PdfReply, PdfRequest } from '../parts/pdf.js';

/** A worker that has read a PDF waits this long to paint one, which spares starting pdf.js a second time. */
const IDLE_MS = 10_000;

/** Each with the timer that will end it. */
const idle = new Map<Worker, ReturnType<typeof setTimeout>>();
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

function takeIdle(): Worker | undefined {
  const [worker] = idle.keys();
  if (!worker) return undefined;
  clearTimeout(idle.get(worker));
  idle.delete(worker);
  return worker;
}

async function start(signal: AbortSignal): Promise<Worker> {
  const url = await loadScript();
  signal.throwIfAborted();
  return takeIdle() ?? new Worker(url, { name: 'pdf' });
}

function ask(worker: Worker, request: PdfRequest, signal: AbortSignal, onProgress?: ReadPdfOptions['onProgress']) {
  signal.throwIfAborted();
  const { port1, port2 } = new MessageChannel();
  const listening = new AbortController();
  return new Promise<PdfAnswer>((resolve, reject) => {
    port1.onmessage = ({ data }: MessageEvent<PdfReply>) => {
      if ('progress' in data) onProgress?.(...data.progress);
      else if ('answer' in data) resolve(data.answer);
      else reject(new Error(data.problem));
    };
    const onError = (event: ErrorEvent) => {
      event.preventDefault();
      reject(new Error(`the PDF reader stopped (${event.message ?? 'it could not start'})`));
    };
    worker.addEventListener('error', onError, { signal: listening.signal });
    signal.addEventListener('abort', () => reject(signal.reason), { signal: listening.signal });
    worker.postMessage(request, [port2]);
  }).finally(() => {
    port1.close();
    listening.abort();
  });
}

/** Reads a PDF in a worker of its own, so that the page stays alive and the work can be cancelled. */
export async function readPdf(
  bytes: Uint8Array,
  signal: AbortSignal,
  onProgress: ReadPdfOptions['onProgress'],
): Promise<Doc> {
  const worker = await start(signal);
  try {
    const doc = (await ask(worker, { read: bytes }, signal, onProgress)) as Doc;
    // The timers fire in the order of the map, so this one finds its own worker first.
    idle.set(
      worker,
      setTimeout(() => takeIdle()?.terminate(), IDLE_MS),
    );
    return doc;
  } catch (error) {
    worker.terminate();
    throw error;
  }
}

/** Holds a PDF open in a worker until `closing` is aborted. */
export function openPainter(bytes: Uint8Array, closing: AbortSignal): PagePainter {
  const opened = start(closing).then(async (worker) => {
    if (closing.aborted) worker.terminate();
    closing.addEventListener('abort', () => worker.terminate());
    await ask(worker, { open: bytes }, closing);
    return worker;
  });
  // One page at a time, so that those which were scrolled past meanwhile are never begun.
  let turn: Promise<unknown> = opened.catch(() => {});
  return (page, scale, signal) => {
    const painted = turn.then(async () => {
      signal.throwIfAborted();
      return (await ask(await opened, { page, scale }, closing)) as ImageBitmap;
    });
    turn = painted.catch(() => {});
    return painted;
  };
}
