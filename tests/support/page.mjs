// Drives the built page in Chromium.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import { serve } from '../../scripts/serve.ts';
import { launch } from './browser.mjs';

/** Returns `visit`, which runs `use` on the page. It must raise no error and ask nothing of another origin. */
export function usePage() {
  let browser;
  let site;
  before(async () => {
    site = await serve(fileURLToPath(new URL('../../site', import.meta.url)));
    browser = await launch();
  });
  after(() => Promise.all([browser?.close(), site?.close()]));

  return async function visit(use, { mode = 'compare', initScript, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1440, height: 900 }, ...options });
    try {
      const requests = [];
      const errors = [];
      context.on('request', (request) => requests.push(request.url()));
      context.on('weberror', (error) => errors.push(error.error().message));
      // A request that the Content-Security-Policy stops shows here.
      context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      // The page's warm-up would race with tests that count the worker's calls. single-file.test.mjs lets it run.
      await context.addInitScript('window.requestIdleCallback = () => {}');
      if (initScript) await context.addInitScript(initScript);
      const page = await context.newPage();
      await page.goto(`${site.url}#${mode}`);
      await settled(page);
      await use(page);
      assert.deepEqual(errors, []);
      assert.deepEqual(new Set(requests.map((url) => new URL(url).origin)), new Set([new URL(site.url).origin]));
    } finally {
      await context.close();
    }
  };
}

/** Within the mode on show. */
export const shown = (page, selector) => page.locator(`.workspace:not([hidden]) ${selector}`);
export const settled = (page) =>
  page.locator('.workspace:not([hidden])[aria-busy="false"]:not(:has(.result > [aria-busy="true"]))').waitFor();
export const box = (page, name) => page.getByRole('textbox', { name, exact: true });

export async function press(page, name) {
  await page.getByRole('button', { name, exact: true }).click();
}

/** Drops files, given as `{ name: contents }`, and waits for the page to answer. */
export async function drop(page, files, target = page.locator('body')) {
  const entries = Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents).toString('base64')]);
  await target.evaluate((target, entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, base64] of entries) {
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    }
    return new Promise((resolve) => {
      const problem = () => document.querySelector('.workspace:not([hidden]) .problem').firstChild;
      const earlier = problem();
      const observer = new MutationObserver(resolve);
      for (const part of document.querySelectorAll('.slots, .problem')) {
        observer.observe(part, { childList: true, subtree: true });
      }
      target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      // The page may tidy up at once. Its answer to the files comes later, unless it is a refusal.
      observer.takeRecords();
      if (problem() && problem() !== earlier) resolve();
    });
  }, entries);
  await settled(page);
}

/** The two texts of the redline on show. */
export function compared(page) {
  return page.locator('anchorline-viewer').evaluate(({ comparison }) => [comparison.old.text, comparison.new.text]);
}

/** Clicks `button` and returns the file that it saves. */
export async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), 'utf8') };
}

/** The same for a Word file. */
export async function savedWord(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Without an `author`, the name stays as the dialog offers it. */
export async function saveTracked(page, author) {
  await shown(page, '.downloads summary').click();
  await page.getByRole('button', { name: /^Download with tracked changes/ }).click();
  if (author !== undefined) await box(page, 'Author').fill(author);
  return savedWord(page, 'Save Word file');
}

export async function savedFromMenu(page, name) {
  await shown(page, '.downloads summary').click();
  return saved(page, shown(page, '.downloads').getByRole('button', { name: new RegExp(`^${name}`) }));
}

export const savedByButton = (page) => saved(page, page.getByRole('button', { name: 'Download', exact: true }));

/** Whether the page would ask before it is left. */
export function asksBeforeLeaving(page) {
  return page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
}

/** Does `action`, which must make the page ask a question, and answers it. */
export async function answering(page, answer, action) {
  const answered = page
    .waitForEvent('dialog')
    .then((dialog) => (answer === 'yes' ? dialog.accept() : dialog.dismiss()));
  await Promise.all([answered, action()]);
  await settled(page);
}
