// Reads the Pages view off the screen. `page` is Playwright's or Puppeteer's.
import { give, until } from './main-flow.mjs';
import { lines, pdf } from './pdf.mjs';

/** Runs `act` in the page, with the viewer's shadow root and its two scrollers. */
export function inViewer(page, act, value) {
  const root = `document.querySelector('anchorline-viewer').shadowRoot`;
  const parts = `{ root: ${root}, scrollers: [...${root}.querySelectorAll('.spread .scroller')] }`;
  return page.evaluate(`(${act})(${parts}, ${JSON.stringify(value)})`);
}

export const frames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done()))));

export async function painted(page) {
  await frames(page);
  const isDone = ({ root }) =>
    root.querySelector('.spread:not([hidden]) .leaf') && !root.querySelector('[aria-busy=true]');
  await until(() => inViewer(page, isDone).then(Boolean), 'the pages were never painted');
}

/** Gives the page two files, and has it show their pages. */
export async function showPages(page, files) {
  await inViewer(page, ({ root }) => void Object.assign(window, { earlier: root.host.comparison }));
  await give(page, files);
  await until(() => inViewer(page, ({ root }) => root.host.comparison !== earlier), 'the files were never compared');
  await inViewer(page, ({ root }) => root.querySelector('.layouts > :last-child').click());
  await painted(page);
}

/** `side` is 0 or 1. */
export async function scrollTo(page, side, top) {
  await inViewer(page, ({ scrollers }, [side, top]) => void scrollers[side].scrollTo({ top }), [side, top]);
  await painted(page);
}

/**
 * The highlights on the drawn pages of one side, as shares of the painted page's width and height.
 * `ink` counts the dark pixels under each, and `inkBeside` those in a narrow band around it.
 */
export function highlights(page, side) {
  const read = ({ scrollers }, side) =>
    [...scrollers[side].querySelectorAll('.leaf')].flatMap((leaf) => {
      const canvas = leaf.querySelector('canvas');
      const [{ width, height }, frame] = [canvas, canvas.getBoundingClientRect()];
      const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
      context.drawImage(canvas, 0, 0);
      return [...leaf.querySelectorAll('.highlights i')].map((mark) => {
        const box = mark.getBoundingClientRect();
        const [left, right] = [box.left, box.right].map((x) => (x - frame.left) / frame.width);
        const [top, bottom] = [box.top, box.bottom].map((y) => (y - frame.top) / frame.height);
        const inkWithin = (reach) => {
          const size = [(right - left) * width, (bottom - top) * height].map((pixels) => Math.ceil(pixels + 2 * reach));
          const { data } = context.getImageData(left * width - reach, top * height - reach, ...size);
          return data.filter((value, at) => at % 4 === 0 && value < 200).length;
        };
        const [ink, wider] = [inkWithin(1), inkWithin(3)];
        const [look, revision] = [mark.className.replace(' last', ''), Number(mark.dataset.revision)];
        return {
          page: Number(leaf.dataset.page),
          look,
          revision,
          left,
          right,
          top,
          bottom,
          ink,
          inkBeside: wider - ink,
        };
      });
    });
  return inViewer(page, read, side);
}

const WORDS = 'harbour barley copper timber saddle lantern marble pepper velvet walnut anchor'.split(' ');

/** One line of a ledger, unlike any other. */
export const entry = (number, verb = 'holds') =>
  `Entry e${number}x ${verb} ${[1, 11, 121].map((step) => WORDS[Math.floor(number / step) % WORDS.length]).join(' ')}.`;

/** The first line of a page has its baseline this far down, and each has the same room. */
export const LEDGER = { top: 150, pitch: 24 };

export function ledger(entries, perPage) {
  const pages = Array.from({ length: Math.ceil(entries.length / perPage) }, (_, page) =>
    entries
      .slice(page * perPage, (page + 1) * perPage)
      .map((line, at) => lines([line], 72, LEDGER.top + LEDGER.pitch * at)),
  );
  return pdf(pages);
}
