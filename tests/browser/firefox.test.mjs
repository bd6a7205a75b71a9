import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { site } from '../../scripts/build/site.ts';
import { serve } from '../../scripts/serve.ts';
import { launchFirefox, needsFirefox } from '../../scripts/tools/firefox.ts';
import { documentsFlow, mainFlow } from '../support/main-flow.mjs';

test('the main flow works in Firefox, served and from disk', needsFirefox(), async (t) => {
  const server = await serve(site);
  t.after(() => server.close());
  const browser = await launchFirefox();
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
