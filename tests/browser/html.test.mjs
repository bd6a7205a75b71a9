// HTML files on the page, and what a browser makes of `diffHtml`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { diffHtml } from 'anchorline/html';
import { buildSync } from 'esbuild';
import fc from 'fast-check';
import { launch } from '../support/browser.mjs';
import { soupPairs, treePairs } from '../support/hypertext.mjs';
import { compared, drop, settled, shown, usePage } from '../support/page.mjs';
import { samples } from '../support/samples.mjs';

const visit = usePage();
const tiptap = (side) => readFileSync(new URL(`../fixtures/html/tiptap-${side}.html`, import.meta.url), 'utf8');

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser?.close());

test('the page shows what a reader sees, runs and fetches nothing, and shows the markup if asked', () =>
  visit(async (page) => {
    const live =
      '<script>window.ran = 1</script><img src="/pixel.png" onerror="window.ran = 1"><iframe src="/frame"></iframe>';
    const requests = [];
    page.on('request', (request) => requests.push(new URL(request.url()).pathname));
    assert.ok(await page.getByLabel('Compare HTML as markup').evaluate((box) => box.parentElement.hidden));
    await drop(page, { 'old.html': tiptap('old'), 'new.html': tiptap('new') + live });
    const summaries = await page
      .locator('anchorline-viewer')
      .evaluate(({ changes }) => changes.map(({ summary }) => summary));
    for (const summary of ['desktop → mobile', 'Price: $5 → $7', '< → >', 'picture changed'])
      assert.ok(summaries.includes(summary), summary);
    assert.equal(await page.evaluate(() => window.ran), undefined);
    assert.deepEqual(
      requests.filter((path) => /\.png$|frame/.test(path)),
      [],
    );

    await shown(page, '.settings summary').click();
    await page.getByLabel('Compare HTML as markup').check();
    await settled(page);
    assert.equal((await compared(page))[0], tiptap('old'));
  }));

test("Chromium's own parser leaves each marked node where it was written", async () => {
  const results = [treePairs, soupPairs]
    .flatMap((pairs) => fc.sample(pairs, { seed: 2, numRuns: 300 }))
    .map((pair) => diffHtml(...pair));
  const page = await browser.newPage();
  const moved = await page.evaluate((all) => {
    const tags = (html) => String(html.match(/<\/?[a-z][^\s>]*/gi));
    return all.filter(
      (html) =>
        tags(new DOMParser().parseFromString(`<!doctype html><body>${html}`, 'text/html').body.innerHTML) !==
        tags(html),
    );
  }, results);
  assert.deepEqual(moved, []);
});

test('an item that is gone shows its old number, and the next has its new one', async () => {
  const items = ['Sign the order form.', 'Insure the goods in transit.', 'Pay the fee.'].map(
    (text) => `<li>${text}</li>`,
  );
  const page = await browser.newPage();
  await page.setContent(diffHtml(`<ol>${items.join('')}</ol>`, `<ol>${items[0]}${items[2]}</ol>`));
  const { nodes } = await (await page.context().newCDPSession(page)).send('Accessibility.getFullAXTree');
  const markers = nodes.filter(({ role }) => role?.value === 'ListMarker').map(({ name }) => name.value.trim());
  assert.deepEqual(markers, ['1.', '2.', '2.']);
});

test('the revision history in the docs shows each version against the one before', async () => {
  const [sample] = samples('docs/html.md', 'jsx');
  const versions = [30, 45, 60].map((days, at) => ({
    title: `Draft ${at + 1}`,
    html: `<p>Pay within ${days} days.</p>`,
  }));
  const contents = `${sample}
    import { createRoot } from 'react-dom/client';
    createRoot(document.querySelector('main')).render(<History versions={${JSON.stringify(versions)}} />);`;
  const stdin = { contents, loader: 'jsx', resolveDir: fileURLToPath(new URL('../..', import.meta.url)) };
  const { outputFiles } = buildSync({ stdin, bundle: true, jsx: 'automatic', write: false, logLevel: 'error' });
  const page = await browser.newPage();
  await page.setContent('<!doctype html><main></main>');
  await page.addScriptTag({ content: outputFiles[0].text });
  const marked = () => Promise.all(['del', 'ins'].map((name) => page.locator(`article ${name}`).textContent()));
  assert.deepEqual(await marked(), ['45', '60']);
  await page.getByRole('button', { name: 'Draft 2' }).click();
  await page.locator('[aria-pressed="true"]', { hasText: 'Draft 2' }).waitFor();
  assert.deepEqual(await marked(), ['30', '45']);
});
