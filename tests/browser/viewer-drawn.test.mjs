// Restylings, layout and columns in the viewer's list and controls, and the saved page's switch.
import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { table } from '../support/drawn.mjs';
import { startViewerHost } from '../support/viewer.mjs';

let host;
before(async () => {
  host = await startViewerHost();
});
afterEach(() => host.closePages());
after(() => host.close());

const listed = (page) => page.locator('.entry .words').allInnerTexts();

test('lists restylings in words, and can leave out those that are only formatting', async () => {
  const page = await host.open([
    'It is due now.\n\n- Rent\n- Water\n\nRun `a b` first.\n\n- 500 for repairs',
    'It is **due** now.\n\n- Rent\n  - Water\n\nRun `a  b` first.\n\n+ 500 for repairs',
  ]);
  assert.deepEqual(await listed(page), ['bullet - → +', '“due” bold', 'now a sub-item', 'space added']);
  await page.getByLabel('Kind of change to show').selectOption({ label: 'All but formatting (3)' });
  assert.deepEqual(await listed(page), ['bullet - → +', 'now a sub-item', 'space added']);
  assert.deepEqual(page.problems, []);
});

test('the viewer and the saved page show the layout when asked', async () => {
  const filler = Array.from({ length: 200 }, (_, index) => `Paragraph p${index}x stays.`).join('\n\n');
  const page = await host.open([`${filler}\n\nOne\ntwo.`, `${filler}\n\nOne two.`]);
  assert.equal(await page.locator('.position').innerText(), 'No changes in wording; layout differs in 1 place');
  const saved = await page.context().browser().newPage({ javaScriptEnabled: false });
  await saved.setContent(await page.evaluate(() => anchorline.toHtml(viewer.comparison)));
  for (const [shown, control] of [
    [page, '.layout-toggle'],
    [saved, 'summary'],
  ]) {
    for (const isOn of [true, false]) {
      await shown.locator(control).click();
      assert.equal(await shown.getByText('↵ → ·').isVisible(), isOn);
    }
  }
});

test('a column is one entry and one decision', async () => {
  const original = table('Part Net Tax', 'Bolt 1 7', 'Nut 2 _', 'Gear 3 9', 'Cog 4 6');
  const cases = [
    [table('Part Net', 'Bolt 1', 'Nut 2', 'Gear 3', 'Cog 4'), ['column “Tax” deleted']],
    [table('Part Tax Net', 'Bolt 7 1', 'Nut _ 2', 'Gear 10 3', 'Cog 6 4'), ['Tax: 9 → 10', 'column “Tax” moved']],
    [table('Part Net Tax', 'Bolt 1 7', 'Nut _ 2', 'Gear 3 9', 'Cog 4 6'), ['2 moved from Net to Tax']],
    [original.replace('| 4 |', '| 5 |'), ['Net: 4 → 5']],
  ];
  for (const [revised, entries] of cases) {
    const page = await host.open([original, revised], { reviewable: true });
    assert.deepEqual(await listed(page), entries);
    await page.locator('.decide[value=rejected]').click();
    assert.equal(await page.evaluate(() => viewer.result), original);
  }
});
