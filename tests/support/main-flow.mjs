import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { contractFile } from './contract.mjs';

const COMPARE = '[data-mode="compare"]';
const PATIENCE_MS = 60_000;
const POLL_MS = 100;

/** Polls from outside, because the drivers' own waits need `eval`, which the page's policy forbids. */
export async function until(isSo, complaint) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await isSo())) {
    assert.ok(Date.now() < deadline, complaint);
    await sleep(POLL_MS);
  }
}

function redlineShows(page, selector, pattern) {
  const read = (selector) => {
    const found = document.querySelector('anchorline-viewer').shadowRoot?.querySelectorAll(selector) ?? [];
    return [...found].map((node) => node.textContent).join('\n');
  };
  return until(async () => pattern.test(await page.evaluate(read, selector)), `${selector} never showed ${pattern}`);
}

/** The contract's redline shows its moves, and follows typing. `page` is Playwright's or Puppeteer's. */
export async function mainFlow(page, url) {
  await page.goto(url);
  await redlineShows(page, '.scroller [data-partner]', /moved (to|from) \d/i);
  await page.click(`${COMPARE} [data-action="edit"]`);
  await page.focus(`${COMPARE} .slot:last-child textarea`);
  await page.keyboard.type('Quayside ');
  await redlineShows(page, '.scroller ins', /Quayside/);
}

/** Drops files, given as `{ name: contents }`, and does not wait for the page to answer. */
export function give(page, files) {
  return page.evaluate(
    (files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, base64] of files) {
        dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
      }
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents).toString('base64')]),
  );
}

/** The contract as a Word file, dropped with its revision as a PDF, gives a redline of the two. */
export async function documentsFlow(page) {
  await give(page, { 'v1.docx': contractFile('v1.docx'), 'v2.pdf': contractFile('v2.pdf') });
  await redlineShows(page, '.outcome', /3 moved.* leaves out formatting/);
  await redlineShows(page, '.panel .summary', /3 moved/);
}
