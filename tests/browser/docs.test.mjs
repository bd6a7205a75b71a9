// Every `html` sample in the docs runs in a page, and the browser understands every `css` sample.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { launch } from '../support/browser.mjs';
import { samplesOf } from '../support/samples.mjs';

const root = new URL('../../', import.meta.url);
const INSTALLED = '/node_modules/anchorline/';
const { exports } = JSON.parse(readFileSync(new URL('package.json', root), 'utf8'));
const imports = Object.fromEntries(
  Object.entries(exports).map(([subpath, target]) => [
    `anchorline${subpath.slice(1)}`,
    INSTALLED + (target.import?.browser ?? target.default ?? target),
  ]),
);

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser?.close());

/** What goes wrong in a page of a project that has installed the package. Every request is answered here. */
async function faultsOf(html) {
  const page = await browser.newPage();
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  const body = `<!doctype html><script type="importmap">${JSON.stringify({ imports })}</script>${html}`;
  await page.route('**', (route) => {
    const { pathname } = new URL(route.request().url());
    if (pathname === '/') return route.fulfill({ contentType: 'text/html', body });
    if (!pathname.startsWith(INSTALLED)) return route.fulfill({ status: 404 });
    const file = new URL(pathname.slice(INSTALLED.length), root);
    return route.fulfill({ contentType: 'text/javascript', body: readFileSync(file) });
  });
  await page.goto('http://localhost/');
  const isEmpty = (viewers) => viewers.some((viewer) => !viewer.comparison || !viewer.shadowRoot);
  if (await page.locator('anchorline-viewer').evaluateAll(isEmpty)) faults.push('a viewer is empty');
  await page.close();
  return faults;
}

for (const { name, code } of samplesOf('html')) test(name, async () => assert.deepEqual(await faultsOf(code), []));

test('a broken page is caught', async () => {
  const faults = await faultsOf('<script type="module">import { missing } from "anchorline/slim";</script>');
  assert.match(faults.join(), /missing/);
});

for (const { name, code } of samplesOf('css')) {
  test(name, async () => {
    const page = await browser.newPage();
    const understood = await page.evaluate(async (css) => {
      const { cssRules } = await new CSSStyleSheet().replace(css);
      return [...cssRules].map((rule) => rule.cssText).join('');
    }, code);
    // A browser drops the rules and declarations that it cannot parse.
    const counts = (css) => ['{', ';'].map((mark) => css.replace(/\/\*.*?\*\//gs, '').split(mark).length);
    assert.deepEqual(counts(understood), counts(code));
    await page.close();
  });
}
