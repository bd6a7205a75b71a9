import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launch } from 'puppeteer-core';
import { site } from '../../scripts/build/site.ts';
import { serve } from '../../scripts/serve.ts';
import { findFirefox, HOW_TO_INSTALL_FIREFOX } from '../../scripts/tools/firefox.ts';
import { documentsFlow, mainFlow } from '../support/main-flow.mjs';

const executablePath = findFirefox();
const needsFirefox = executablePath ? {} : { skip: HOW_TO_INSTALL_FIREFOX };

/** A first start makes a profile, while the other browser tests compete for the processor. */
const START_TIMEOUT_MS = 120_000;

test('the main flow works in Firefox, served and from disk', needsFirefox, async (t) => {
  const server = await serve(site);
  t.after(() => server.close());
  const browser = await launch({ browser: 'firefox', executablePath, timeout: START_TIMEOUT_MS });
  t.after(() => browser.close());
  for (const url of [server.url, pathToFileURL(join(site, 'anchorline.html')).href]) {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    await page.setViewport({ width: 1440, height: 900 });
    await mainFlow(page, url);
    await documentsFlow(page);
    assert.deepEqual(errors, [], url);
  }
});
