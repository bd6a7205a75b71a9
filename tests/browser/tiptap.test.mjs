// The extension beside UniqueID and Yjs, and the manual's review panel.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { faultlessPage, launch } from '../support/browser.mjs';
import { CLAUSES } from '../support/prosemirror.mjs';
import { samples } from '../support/samples.mjs';

const [A, B, C, D] = CLAUSES;
const paragraphs = (...texts) => texts.map((text) => `<p>${text}</p>`).join('');
const resolveDir = fileURLToPath(new URL('../support', import.meta.url));
const bundle = async (contents) =>
  (await build({ stdin: { contents, loader: 'ts', resolveDir }, bundle: true, write: false })).outputFiles[0].text;

let browser;
let script;

before(async () => {
  [script, browser] = await Promise.all([bundle("import './tiptap-page.mjs';"), launch()]);
});
after(() => browser.close());

async function open(t, content = script) {
  const page = await faultlessPage(browser, t);
  await page.setContent('<!doctype html><body>');
  await page.addScriptTag({ content });
  return page;
}

const call = (page, name, ...given) => page.evaluate(([name, given]) => window[name](...given), [name, given]);

test('ids are no change, and no reject alters or doubles one', async (t) => {
  const page = await open(t);
  const withId = (id, text) => `<p data-id="${id}">${text}</p>`;
  const cases = {
    'a move': [paragraphs(A, B, C, D), paragraphs(B, C, D, A)],
    'a type': [paragraphs('Terms', A), `<h2>Terms</h2>${paragraphs(A)}`],
    'a kind of list': [`<ol><li>${A}</li></ol>${paragraphs(B)}`, `<ul><li>${A}</li></ul>${paragraphs(B)}`],
    'a quotation': [paragraphs(A, B), `<blockquote>${A}</blockquote>${paragraphs(B)}`],
    'a split': [paragraphs(`${A} ${B}`), paragraphs(A, B)],
    'a deletion': [paragraphs(A, B), paragraphs(B)],
    'a deletion whose id is in use': [withId('a', A) + paragraphs(B, C), paragraphs(B) + withId('a', C)],
  };
  for (const [name, versions] of Object.entries(cases)) {
    await call(page, 'startAlone', ...versions);
    const before = await call(page, 'ids');
    assert.ok(await page.evaluate(() => window.editors[0].commands.rejectAll()), name);
    const after = await call(page, 'ids');
    assert.deepEqual(await call(page, 'summaries'), [[]], name);
    assert.equal(new Set(after.filter(Boolean)).size, after.length, name);
    assert.equal(after.filter((id) => before.includes(id)).length, Math.min(before.length, after.length), name);
    await page.evaluate(() => window.editors[0].commands.undo());
    assert.deepEqual(await call(page, 'ids'), before, name);
  }
  await page.locator('.anchorline-deleted').first().waitFor();
  assert.equal(await page.locator('section:last-of-type .anchorline-restyled').count(), 0);
});

for (const start of ['startAlone', 'startPeers']) {
  test(`${start}: a reject is an undo step apart from the typing before and after it`, async (t) => {
    const page = await open(t);
    await call(page, start, paragraphs(A, B), paragraphs(`${A} ${B}`));
    // The clock stands still, so that prosemirror-history would join the edits however slow the machine.
    await page.clock.setFixedTime(Date.now() + 10_000);
    const everywhere = async (...texts) =>
      assert.deepEqual(new Set(await call(page, 'texts')), new Set([texts.join('|')]));
    await page.locator('.tiptap > p').first().click();
    await page.keyboard.press('Control+End');
    await page.keyboard.type('!');
    await page.locator('.anchorline-deleted', { hasText: '¶' }).first().click();
    await page.getByRole('button', { name: 'Reject' }).click();
    await page.keyboard.type('?');
    await everywhere(A, `?${B}!`);
    for (const texts of [[A, `${B}!`], [`${A} ${B}!`], [`${A} ${B}`]]) {
      await page.keyboard.press('Control+z');
      await everywhere(...texts);
    }
  });
}

test("a peer's edit is marked at once, and leaves the other marks and the pick as they are", async (t) => {
  const page = await open(t);
  await call(page, 'startPeers', paragraphs(A, B, C, D), paragraphs(A, C, D));
  const own = page.locator('section').first();
  await own.locator('.anchorline-deleted').click();
  await own.locator('.anchorline-picked').waitFor();
  const append = (words) =>
    page.evaluate((words) => {
      const [{ view }, peer] = window.editors;
      peer.view.dispatch(peer.state.tr.insertText(words, peer.state.doc.content.size - 1));
      return [...view.dom.querySelectorAll('.anchorline-picked, .anchorline-inserted')].map((each) => each.textContent);
    }, words);
  assert.deepEqual(await append(' Now'), [`${B}AcceptReject`, ' Now']);
  await page.getByRole('button', { name: 'Reject' }).click();
  assert.deepEqual(await append(' too'), [' Now too']);
  assert.deepEqual(await call(page, 'summaries'), [['added “Now too”'], ['added “Now too”']]);
});

test("the manual's review panel lists the changes, and goes to, accepts and rejects them", async (t) => {
  const panels = samples('docs/editors.md', 'ts').filter((code) => code.includes('anchorline/tiptap'));
  assert.equal(panels.length, 1);
  const page = await open(t, await bundle(panels[0]));
  const rows = page.locator('#changes li');
  const press = (row, name) => rows.filter({ hasText: row }).getByRole('button', { name }).click();
  await press('thirty → sixty', 'thirty');
  assert.deepEqual(await page.locator('.anchorline-picked').allTextContents(), ['thirty', 'sixty']);
  await press('deleted “Goods', 'Reject');
  await page.locator('.tiptap > p', { hasText: '2. Goods' }).waitFor();
  await press('thirty → sixty', 'Accept');
  await rows.first().waitFor({ state: 'detached' });
  assert.deepEqual(await page.locator('.tiptap > p').allTextContents(), [
    '1. Pay within sixty days.',
    '2. Goods may be returned unopened.',
    '3. Irish law applies.',
  ]);
});

const picked = (page) => page.locator('.anchorline-picked').allTextContents();

test('a click on a change in a link picks it, and only one with a modifier opens the link', async (t) => {
  const page = await open(t);
  const linking = (word) => paragraphs(B.replace('bank', `<a href="#terms">${word}</a>`));
  await call(page, 'startAlone', linking('bank'), linking('telegraphic'));
  await page.evaluate(() => {
    window.opened = 0;
    window.open = () => window.opened++;
  });
  await page.locator('.anchorline-inserted').click({ position: { x: 5, y: 5 } });
  assert.deepEqual([await picked(page), await page.evaluate('opened')], [['bank', 'telegraphic'], 0]);
  await page.locator('.anchorline-inserted').click({ position: { x: 50, y: 5 }, modifiers: ['ControlOrMeta'] });
  assert.equal(await page.evaluate('opened'), 1);
});

test('a click at the edge of a mark picks that one, and its buttons follow whether the editor is read-only', async (t) => {
  const page = await open(t);
  const [original, now] = ['fee', '<b>fee</b>, promptly and in full,'].map(
    (words) => `<p>Pay the ${words} within thirty days of the order.</p>`,
  );
  await call(page, 'startAlone', original, now);
  await page.locator('.anchorline-inserted').click({ position: { x: 1, y: 5 } });
  assert.deepEqual(await picked(page), [', promptly and in full,']);
  for (const isEditable of [false, true]) {
    await page.evaluate((isEditable) => window.editors[0].setEditable(isEditable), isEditable);
    assert.equal(await page.getByRole('button', { name: 'Reject' }).count(), Number(isEditable));
  }
});

test('typing after a click on a deleted block leaves the rule beside it', async (t) => {
  const page = await open(t);
  await call(page, 'startAlone', `${paragraphs(A, C)}<hr>${paragraphs(B)}`, `${paragraphs(A)}<hr>${paragraphs(B)}`);
  await page.locator('.anchorline-deleted').click();
  await page.keyboard.type('x');
  assert.match(await page.evaluate(() => window.editors[0].getHTML()), /<hr.*>xEach/);
});
