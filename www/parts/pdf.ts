// The script of the worker that reads one PDF.
import type { Doc } from 'anchorline';
import { readPdf } from 'anchorline/pdf';
import { messageOf } from '../words.js';

export type PdfReply = { doc: Doc } | { problem: string };

/** pdf.js posts messages of its own from any worker that it finds itself in, so the reply has its own port. */
addEventListener('message', ({ data, ports: [port] }: MessageEvent<Uint8Array>) => {
  const reply = (message: PdfReply) => port?.postMessage(message);
  readPdf(data).then(
    (doc) => reply({ doc }),
    (error) => reply({ problem: messageOf(error) }),
  );
});
