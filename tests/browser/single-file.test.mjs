// The two ways to publish the page: one file opened from disk, and static files under any path.
import assert from 'node:assert/strict';
import { copyFileSync, cpSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { singleFile } from '../../scripts/build/single-file.ts';
import { buildSite, site } from '../../scripts/build/site.ts';
import { withWordModuleOnly } from '../../scripts/build/word-only.ts';
import { serve } from '../../scripts/serve.ts';
import { launch } from '../support/browser.mjs';
import { documentsFlow, mainFlow } from '../support/main-flow.mjs';

const folder = mkdtempSync(join(tmpdir(), 'anchorline-site-'));
let browser;
before(async () => {
  browser = await launch();
});
after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

async function watchedPage(options) {
  const page = await browser.newPage(options);
  const seen = { requests: [], errors: [] };
  page.on('request', (request) => /^(blob|data):/.test(request.url()) || seen.requests.push(request.url()));
  page.on('console', (message) => message.type() === 'error' && seen.errors.push(message.text()));
  page.on('pageerror', (error) => seen.errors.push(error.message));
  return { page, seen };
}

test('the single file works alone, from disk and offline, and allows no origin', async () => {
  const file = join(folder, 'a copy.html');
  copyFileSync(join(site, 'anchorline.html'), file);
  const url = pathToFileURL(file).href;
  const { page, seen } = await watchedPage({ offline: true });
  await mainFlow(page, url);
  await documentsFlow(page);
  assert.deepEqual(seen, { requests: [url], errors: [] });
  assert.ok(await page.evaluate(() => document.styleSheets[0].cssRules.length > 0));

  const policy = await page.getAttribute('meta[http-equiv="Content-Security-Policy"]', 'content');
  assert.match(policy, /^default-src 'none';/);
  const sources = policy.split(';').flatMap((directive) => directive.trim().split(/\s+/).slice(1));
  const others = sources.filter((source) => !/^('none'|'sha256-.*'|'wasm-unsafe-eval'|blob:|data:)$/.test(source));
  assert.deepEqual(others, []);
});

test('the site works under a sub-path, and asks for nothing outside it', async (t) => {
  cpSync(site, join(folder, 'legal/tools'), { recursive: true });
  const server = await serve(folder);
  t.after(() => server.close());
  const url = `${server.url}legal/tools/`;
  const { page, seen } = await watchedPage();
  await mainFlow(page, url);
  assert.deepEqual(seen.requests.sort(), [url, `${url}main.js`, `${url}style.css`]);
  assert.deepEqual(seen.errors, []);
});

test('the site works from disk, with Word files and PDFs too', async () => {
  const { page, seen } = await watchedPage({ offline: true });
  await page.goto(pathToFileURL(join(site, 'index.html')).href);
  await page.locator('anchorline-viewer ins').first().waitFor();
  await documentsFlow(page);
  assert.deepEqual(seen.errors, []);
});

test('the page that `npm start` makes from the Word module alone works too', async () => {
  await buildSite(await withWordModuleOnly(), join(folder, 'start'));
  const { page, seen } = await watchedPage({ offline: true });
  await mainFlow(page, pathToFileURL(join(folder, 'start/index.html')).href);
  await documentsFlow(page);
  assert.deepEqual(seen.errors, []);
});

test('a script that holds markup survives being inlined', async () => {
  const html = singleFile(
    new Map([
      ['index.html', readFileSync(join(site, 'index.html'), 'utf8')],
      ['style.css', ''],
      ['main.js', 'window.result = ["<!--<script>$&", /(?<!--)a/.test("--a")]'],
    ]),
  );
  const page = await browser.newPage();
  await page.setContent(html);
  assert.deepEqual(await page.evaluate('window.result'), ['<!--<script>$&', false]);
});
