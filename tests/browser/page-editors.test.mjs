import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import axe from 'axe-core';
import { asksBeforeLeaving, usePage } from '../support/page.mjs';

const visit = usePage();
const NAMES = ['CodeMirror', 'ProseMirror', 'Monaco'];

async function show(page, name) {
  await page.locator(`.choice button:text-is("${name}")`).click();
  const pane = page.locator(`section[aria-label="${name}"]`);
  await pane.locator('.review li').first().waitFor();
  return pane;
}

test('the editors page is linked from the main one, and its list and buttons work in each editor', () =>
  visit(async (page) => {
    await page.getByRole('link', { name: 'Editors' }).click();
    const answers = [];
    page.on('dialog', (dialog) => (answers.shift() ? dialog.accept() : dialog.dismiss()));
    for (const name of NAMES) {
      const pane = await show(page, name);
      const press = (name) => pane.locator(`header button:text-is("${name}")`).click();
      const counts = (count) => pane.locator(`h2:text-is("${count}")`).waitFor();
      const typed = pane.locator('.anchorline-inserted', { hasText: 'Draft' });
      const status = pane.locator('.writing > [role="status"]');
      const total = Number.parseInt(await pane.locator('.review h2').textContent(), 10);

      const row = pane.locator('.review li.edit:has([title]:visible)').last();
      await row.locator('[data-action="select"]').click();
      const shown = await pane.locator('.host').boundingBox();
      const isInView = ([{ y, height }, name]) => {
        const { top, bottom } =
          document.querySelector(`[aria-label="${name}"] .anchorline-controls`)?.getBoundingClientRect() ?? {};
        return top >= y && bottom <= y + height;
      };
      await page.waitForFunction(isInView, [shown, name]);
      assert.equal(await asksBeforeLeaving(page), name !== NAMES[0]);
      await row.locator('[title="Accept"]').dblclick({ delay: 30 });
      await counts(`${total - 1} changes`);
      assert.ok(await asksBeforeLeaving(page));
      await row.locator('[title="Reject"]').click();
      await counts(`${total - 2} changes`);

      await row.locator('[data-action="select"]').click();
      assert.equal(await pane.locator('.review [aria-current]').count(), 1);
      await press('Next');
      assert.equal(await pane.locator('.review [aria-current]').count(), 0);

      for (const button of ['Next', 'Reject', 'Next', 'Accept', 'Previous', 'Accept all']) {
        await press(button);
        assert.equal(await status.textContent(), '', `${button} in ${name}`);
      }
      await press('Next');
      assert.equal(await status.textContent(), 'There is no change to go to.');

      await page.keyboard.press('ControlOrMeta+End');
      await page.keyboard.insertText(' Draft');
      await counts('1 change');
      answers.push(false, true);
      await press('Reject all');
      assert.deepEqual([answers, await typed.count()], [[true], 1]);
      await press('Reject all');
      await counts('No changes');
      await press('Undo');
      await typed.waitFor();
    }
  }));

for (const [colorScheme, viewport] of [
  ['light', { width: 1440, height: 900 }],
  ['dark', { width: 360, height: 700 }],
]) {
  test(`axe-core finds nothing on the editors page, ${colorScheme} and ${viewport.width} pixels wide`, () =>
    visit(
      async (page) => {
        await page.goto(new URL('editors.html', page.url()).href);
        await page.evaluate(axe.source);
        for (const name of NAMES) {
          const pane = await show(page, name);
          await pane.locator('.review li.deletion button').first().click();
          // Its preloading would fetch the style sheet, which the page's policy forbids.
          const { violations } = await page.evaluate(() =>
            window.axe.run({ preload: false, resultTypes: ['violations'] }),
          );
          assert.deepEqual(
            violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${name} ${id}: ${target}`)),
            [],
          );
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
        }
      },
      { colorScheme, viewport },
    ));
}

test('the single file has no link to a page that it lacks', () => {
  assert.ok(!readFileSync(new URL('../../site/anchorline.html', import.meta.url), 'utf8').includes('editors.html'));
});
