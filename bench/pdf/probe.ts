// Runs in the page: drops two PDFs, and times each step up to their first painted pages.
import type { PdfRequest } from '../../www/parts/pdf.js';

/** Milliseconds, by the name of each step in order. */
export type Parts = Record<string, number>;

declare global {
  function timePages(files: string[]): Promise<Parts>;
}

const frame = () => new Promise(requestAnimationFrame);

globalThis.timePages = async (files) => {
  const viewer = document.querySelector('anchorline-viewer') as HTMLElement;
  const dataTransfer = new DataTransfer();
  for (const [index, base64] of files.entries()) {
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], `${index}.pdf`));
  }
  const parts: Parts = {};
  let last = performance.now();
  const end = (step: string) => {
    if (step in parts) return;
    parts[step] = performance.now() - last;
    last += parts[step];
  };

  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (this: Worker, request: PdfRequest, ...rest: unknown[]) {
    if ('read' in request) end('loading the reader');
    if ('open' in request) end('reading');
    if ('page' in request) end('laying out');
    Reflect.apply(postMessage, this, [request, ...rest]);
  };
  const set = Object.getOwnPropertyDescriptor(Object.getPrototypeOf(viewer), 'comparison')?.set;
  Object.defineProperty(viewer, 'comparison', {
    get: () => Reflect.get(Object.getPrototypeOf(viewer), 'comparison', viewer),
    set(comparison) {
      end('comparing');
      set?.call(viewer, comparison);
    },
  });

  document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  const done = '[data-page="1"][aria-busy="false"]:has(.highlights i):not(:has(.undrawn))';
  while (viewer.shadowRoot?.querySelectorAll(done).length !== files.length) {
    const problem =
      document.querySelector('.problem[role=alert]')?.textContent ||
      viewer.shadowRoot?.querySelector('.undrawn')?.textContent;
    if (problem) throw new Error(problem);
    await frame();
  }
  await frame();
  end('painting');
  return parts;
};
