import assert from 'node:assert/strict';
import { tsImport } from 'tsx/esm/api';

export const { launchChromium: launch } = await tsImport('../../scripts/tools/browser.ts', import.meta.url);

/** A page that is closed after the test, which fails if the page raised or logged an error. */
export async function faultlessPage(browser, t) {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  return page;
}
