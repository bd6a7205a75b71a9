// Runs inside the page that is being measured, ours or the peer's.
import type { Pair } from '../workloads.js';

export interface Drop {
  milliseconds: number;
  elements: number;
}

interface Scroll {
  screens: number;
  rowsChecked: number;
  /** The most that the two sides of a row were out of level, in pixels. */
  drift: number;
  mostElements: number;
}

/** Enough of a paragraph's end to tell it from the example that the page opens on. */
const FINGERPRINT_WORDS = 3;

const viewer = () => document.querySelector('anchorline-viewer')?.shadowRoot;

/** Resolves once the next frame has been laid out and painted. */
function painted(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

function countElements(root: ParentNode = document): number {
  const all = [...root.querySelectorAll('*')];
  return all.reduce((sum, { shadowRoot }) => sum + (shadowRoot ? countElements(shadowRoot) : 0), all.length);
}

/** From dropping both files to the first painted frame with a redline of them. */
async function timeDrop(texts: Pair): Promise<Drop> {
  const dataTransfer = new DataTransfer();
  for (const side of ['old', 'new'] as const) dataTransfer.items.add(new File([texts[side]], `${side}.txt`));
  const root = viewer() ?? document.body;
  const firstMark = () => root.querySelector(':is(.scroller, .d2h-code-line-ctn) ins');
  const stale = firstMark();
  const drawn = new Promise<void>((resolve) => {
    const observer = new MutationObserver(() => {
      if (!firstMark() || firstMark() === stale) return;
      observer.disconnect();
      resolve();
    });
    observer.observe(root, { childList: true, subtree: true });
  });
  await painted();

  const start = performance.now();
  document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  await drawn;
  await painted();
  const milliseconds = performance.now() - start;

  const shown = firstMark()?.closest('[data-row], .d2h-code-line-ctn')?.textContent ?? '';
  const fingerprint = shown.trim().split(/\s+/).slice(-FINGERPRINT_WORDS).join(' ');
  if (!fingerprint || !texts.new.includes(fingerprint)) throw new Error(`This is not the dropped text: ${shown}`);
  return { milliseconds, elements: countElements() };
}

/** A screen at a time, checking every row that is drawn on both sides. */
async function scrollThrough(): Promise<Scroll> {
  const scroller = viewer()?.querySelector('.scroller');
  if (!scroller) throw new Error('The page has no redline to scroll');
  const rows = new Set<string | undefined>();
  const result = { screens: 0, drift: 0, mostElements: 0 };
  for (let isAtEnd = false; !isAtEnd; result.screens++) {
    for (const old of scroller.querySelectorAll<HTMLElement>('.old [data-row]')) {
      const partner = scroller.querySelector(`.new [data-row="${old.dataset.row}"]`);
      if (!partner) continue;
      rows.add(old.dataset.row);
      const drift = Math.abs(old.getBoundingClientRect().top - partner.getBoundingClientRect().top);
      result.drift = Math.max(result.drift, drift);
    }
    result.mostElements = Math.max(result.mostElements, countElements());
    isAtEnd = scroller.scrollTop + scroller.clientHeight >= scroller.scrollHeight - 1;
    scroller.scrollTop += scroller.clientHeight;
    await painted();
  }
  if (rows.size === 0) throw new Error('No row was drawn on both sides');
  return { ...result, rowsChecked: rows.size };
}

declare global {
  var probe: { timeDrop: typeof timeDrop; scrollThrough: typeof scrollThrough };
}
globalThis.probe = { timeDrop, scrollThrough };
