// Deciding in a viewer that has no engine, on comparisons that a server sent.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { compare, resolve } from 'anchorline';
import { launch } from '../support/browser.mjs';
import { CONTRACT } from '../support/viewer.mjs';
import { viewerScript } from '../support/viewer-script.mjs';

let browser;
let script;
before(async () => {
  browser = await launch();
  script = await viewerScript();
});
after(() => browser?.close());

async function open(comparison) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 2400 } });
  await page.setContent('<anchorline-viewer id="viewer" reviewable style="height: 2300px"></anchorline-viewer>');
  await page.evaluate('delete window.WebAssembly');
  await page.addScriptTag({ content: script });
  await page.evaluate(
    (json) => Object.assign(viewer, { comparison: JSON.parse(json) }) && null,
    JSON.stringify(comparison),
  );
  return page;
}
const button = (page, name) => page.getByRole('button', { name });

test('a renumbering is listed with its cause, is no decision, and follows the one that is made', async () => {
  const comparison = compare(...CONTRACT);
  const page = await open(comparison);
  const renumbering = page.locator('.entry', { hasText: 'Renumbered' }).first();
  assert.match(await renumbering.innerText(), /Follows from 3, inserted/);
  assert.equal(await renumbering.locator('.decide').count(), 0);

  await button(page, 'Reject: 3 added').click();
  const { result, rejected } = await page.evaluate(() => ({ result: viewer.result, ...viewer.decisions }));
  assert.equal(result, resolve(comparison, rejected, { renumber: true }));
  const followers = await page.evaluate(() =>
    viewer.changes.flatMap(({ cause, revisions }) => (viewer.decisions.rejected.includes(cause) ? revisions : [])),
  );
  const full = await page.evaluate(() => viewer.fullDecisions.rejected);
  assert.ok(followers.length > 0 && followers.every((index) => full.includes(index)));
  await page.evaluate(() => Object.assign(viewer, { decisions: viewer.decisions }) && null);
  assert.match(result, /^2\.3 Within two weeks[\s\S]*^## 3\. Services$/m);
  const shown = await page
    .locator('[data-becomes]')
    .evaluateAll((all) => all.map((own) => `${own.textContent} ${own.dataset.becomes}`));
  for (const expected of ['3.1 2.3', '4. 3.', '18 17']) assert.ok(shown.includes(expected), expected);

  await button(page, 'Undo').click();
  assert.equal(await page.locator('[data-becomes]').count(), 0);
});

test('a reference to a clause that was rejected is flagged', async () => {
  const page = await open(
    compare(
      '1. Pay monthly.\n\n2. The cap is the fees.',
      '1. Pay monthly.\n\n2. Keep secrets.\n\n3. The cap is the fees.\n\n4. Breach of clause 2 is material.',
    ),
  );
  await button(page, 'Reject: 2 added').click();
  assert.match(await page.locator('[data-dangling]').getAttribute('data-dangling'), /^“2”/);
  await button(page, 'Reject: 4 added').click();
  assert.equal(await page.locator('[data-dangling]').count(), 0);
});

test('a comparison stored by 0.1.0 is drawn, listed and decided as it was', async () => {
  const stored = JSON.parse(readFileSync(new URL('../fixtures/stored/review-0.1.0.json', import.meta.url)));
  const page = await open(stored.comparison);
  assert.equal(await page.locator('.new strong').innerText(), 'thirty days');
  const results = await page.evaluate(
    (all) => all.map((_, index) => Object.assign(viewer, { decisions: { accepted: [], rejected: [index] } }).result),
    stored.revisions,
  );
  assert.deepEqual(results, stored.rejectingEach);
});
