// The script of a worker that reads a PDF, or paints the pages of one.
import type { Doc } from 'anchorline';
import { readPdf } from 'anchorline/pdf';
import { messageOf } from '../words.js';
import { openToPaint, paint } from './paint.js';

export type PdfRequest = { read: Uint8Array } | { open: Uint8Array } | { page: number; scale: number };
export type PdfAnswer = Doc | ImageBitmap | undefined;
export type PdfReply = { answer: PdfAnswer } | { problem: string } | { progress: [read: number, count: number] };

let opened: ReturnType<typeof openToPaint>;

/** pdf.js posts messages of its own from any worker that it finds itself in, so the replies have their own port. */
addEventListener('message', async ({ data, ports: [port] }: MessageEvent<PdfRequest>) => {
  const reply = (message: PdfReply, ...transfer: Transferable[]) => port?.postMessage(message, transfer);
  try {
    if ('read' in data) {
      reply({ answer: await readPdf(data.read, { onProgress: (...progress) => reply({ progress }) }) });
    } else if ('open' in data) {
      opened = openToPaint(data.open);
      await opened;
      reply({ answer: undefined });
    } else {
      const bitmap = await paint(await opened, data.page, data.scale);
      reply({ answer: bitmap }, bitmap);
    }
  } catch (error) {
    reply({ problem: messageOf(error) });
  }
});
