import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { usePage } from '../support/page.mjs';

const visit = usePage();

test('the editors page is linked from the main one, and its buttons work in each editor', () =>
  visit(async (page) => {
    await page.getByRole('link', { name: 'Editors' }).click();
    for (const name of ['CodeMirror', 'ProseMirror', 'Monaco']) {
      const pane = page.locator(`section[aria-label="${name}"]`);
      const press = (name) => pane.locator(`button:text-is("${name}")`).click();
      const typed = pane.locator('.anchorline-inserted', { hasText: 'Draft' });
      const status = pane.locator('> [role="status"]');

      for (const button of ['Next', 'Reject', 'Next', 'Accept', 'Previous', 'Set as original']) {
        await press(button);
        assert.equal(await status.textContent(), '', `${button} in ${name}`);
      }
      await press('Next');
      assert.equal(await status.textContent(), 'There is no change to go to.');

      await page.keyboard.press('ControlOrMeta+End');
      await page.keyboard.insertText(' Draft');
      await typed.waitFor();
      await press('Next');
      await press('Reject');
      await typed.waitFor({ state: 'detached' });
      await press('Undo');
      await typed.waitFor();
    }

    await page.setViewportSize({ width: 360, height: 700 });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  }));

test('the single file has no link to a page that it lacks', () => {
  assert.ok(!readFileSync(new URL('../../site/anchorline.html', import.meta.url), 'utf8').includes('editors.html'));
});
