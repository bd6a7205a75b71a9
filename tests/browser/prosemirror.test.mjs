import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { faultlessPage, launch } from '../support/browser.mjs';
import { CLAUSES } from '../support/prosemirror.mjs';

const [A, B, C, D, E] = CLAUSES;
const paragraphs = (...texts) => texts.map((text) => `<p>${text}</p>`).join('');
const list = (...texts) => `<ol>${texts.map((text) => `<li><p>${text}</p></li>`).join('')}</ol>`;

let browser;
let script;

before(async () => {
  const entry = fileURLToPath(new URL('../support/prosemirror-page.mjs', import.meta.url));
  script = (await build({ entryPoints: [entry], bundle: true, write: false })).outputFiles[0].text;
  browser = await launch();
});
after(() => browser.close());

async function open(t, editor, original, current = original) {
  const page = await faultlessPage(browser, t);
  await page.setContent('<!doctype html><style>.ProseMirror { white-space: pre-wrap }</style><main></main>');
  await page.addScriptTag({ content: script });
  await page.evaluate((given) => window.start(...given), [editor, original, current]);
  return page;
}

/** Waits until the elements of a kind have just these texts. */
async function shows(page, kind, ...expected) {
  const selector = `.anchorline-${kind}`;
  const matches = ([all, texts]) =>
    [...document.querySelectorAll(all)].map((each) => each.textContent).join('|') === texts;
  await page.waitForFunction(matches, [selector, expected.join('|')], { timeout: 10_000 }).catch(async () => {
    assert.deepEqual(await page.locator(selector).allTextContents(), expected);
  });
}

const select = (page, words, isAfter = false) => page.evaluate((given) => window.select(...given), [words, isAfter]);
const isOriginal = (page) => page.evaluate(() => window.isOriginal());

for (const editor of ['ProseMirror', 'Tiptap']) {
  test(`${editor}: type, move a paragraph, reject, undo and accept`, async (t) => {
    const page = await open(t, editor, paragraphs(A.replace('thirty', '<strong>thirty</strong>'), B, C, D));
    await select(page, 'thirty');
    await page.keyboard.type('sixty');
    await shows(page, 'inserted', 'sixty');
    await shows(page, 'deleted strong', 'thirty');
    await page.keyboard.press('F8');
    await shows(page, 'deleted');
    assert.ok(await isOriginal(page));
    await page.keyboard.press('Control+z');
    await shows(page, 'inserted', 'sixty');

    await select(page, B);
    await page.keyboard.press('Control+x');
    await page.keyboard.press('Backspace');
    await shows(page, 'deleted', 'thirty', B);
    await select(page, D, true);
    await page.keyboard.press('Enter');
    await page.keyboard.press('Control+v');
    await shows(page, 'moved-from', B);
    await shows(page, 'moved-to', B);
    await page.keyboard.press('F8');
    await shows(page, 'moved-to');
    assert.equal(await page.evaluate(() => window.view.state.doc.child(1).textContent), B);
    await page.keyboard.press('Control+z');
    await shows(page, 'moved-to', B);

    for (const key of ['F7', 'F9', 'F7', 'F9']) await page.keyboard.press(key);
    await shows(page, 'point');
    assert.ok(await isOriginal(page));
  });

  test(`${editor}: a deleted item stands in its list, and those after it are renumbered`, async (t) => {
    const page = await open(t, editor, list(A, `<em>${B}</em> &lt;b&gt;`, C), list(A, C));
    await page.keyboard.press('F7');
    assert.deepEqual(await page.locator('ol > li.anchorline-deleted').allTextContents(), [`2. ${B} <b>`]);
    await shows(page, 'deleted em', B);
    await shows(page, 'old-number', '3.');
    await page.evaluate(() => window.view.setProps({ editable: () => false }));
    await page.evaluate(() =>
      window.view.someProp('handleKeyDown', (f) => f(window.view, new KeyboardEvent('keydown', { key: 'F8' }))),
    );
    await shows(page, 'deleted em', B);
    await page.evaluate(() => {
      window.view.setProps({ editable: () => true });
      window.view.focus();
    });
    await page.keyboard.press('F8');
    await shows(page, 'point');
    await shows(page, 'inserted');
    assert.equal(await page.locator('li').count(), 3);
  });

  test(`${editor}: composing beside a deletion is left alone until it ends`, async (t) => {
    const page = await open(t, editor, paragraphs(A, E), paragraphs(A.replace('thirty ', ''), E));
    const session = await page.context().newCDPSession(page);
    await select(page, 'within ', true);
    for (const text of ['さ', 'さん', 'さんじゅう']) {
      await session.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
      await page.waitForFunction((typed) => window.view.state.doc.textContent.includes(typed), text);
      assert.ok(await page.evaluate(() => window.view.composing));
      await shows(page, 'inserted');
    }
    await session.send('Input.insertText', { text: '三十' });
    await page.locator('.anchorline-inserted', { hasText: '三十' }).waitFor();
    assert.equal(await page.evaluate(() => window.view.state.doc.firstChild.textContent), A.replace('thirty ', '三十'));
  });
}

const table = (...rows) =>
  `<table>${rows.map((cells) => `<tr>${cells.map((cell) => `<td><p>${cell}</p></td>`).join('')}</tr>`).join('')}</table>`;
const ROWS = [
  ['Item', 'Price'],
  ['Copper wire', '40'],
  ['Steel bolts', '12'],
];
const MOVE = [paragraphs(A, B, C, D), paragraphs(B, C, D, A)];

/** The mark to click, and the two versions. */
const CLICKS = {
  'inserted words': ['inserted', paragraphs(A), paragraphs(A.replace('the goods', 'the finished goods'))],
  'deleted words': ['deleted', paragraphs(A), paragraphs(A.replace('to the premises ', ''))],
  'the old word of a replacement': ['deleted', paragraphs(A), paragraphs(A.replace('thirty', 'sixty'))],
  'the new word of a replacement': ['inserted', paragraphs(A), paragraphs(A.replace('thirty', 'sixty'))],
  'a deleted paragraph': ['deleted', paragraphs(A, B), paragraphs(A)],
  'a deleted link': ['deleted a', paragraphs(A, `<a href="#gone">${B}</a>`), paragraphs(A)],
  'an inserted clause': ['inserted', paragraphs(`1. ${A}`, `2. ${B}`), paragraphs(`1. ${A}`, `2. ${C}`, `3. ${B}`)],
  'the old end of a move': ['moved-from', ...MOVE],
  'the new end of a move': ['moved-to', ...MOVE],
  'a split': ['split', paragraphs(`${A} ${B}`), paragraphs(A, B)],
  'a join': ['deleted', paragraphs(A, B), paragraphs(`${A} ${B}`)],
  'a restyling': ['restyled', paragraphs(A), paragraphs(A.replace('thirty', '<strong>thirty</strong>'))],
  'a deleted item': ['deleted', list(A, B, C), list(A, C)],
  'a deleted row': ['deleted', table(...ROWS), table(ROWS[0], ROWS[2])],
  'an inserted row': ['inserted', table(ROWS[0], ROWS[2]), table(...ROWS)],
  'an old number': ['old-number', paragraphs(`7.1 ${A}`), paragraphs(`7.2 ${A}`)],
  'a new number': ['new-number', paragraphs(`7.1 ${A}`), paragraphs(`7.2 ${A}`)],
};

/** By the mouse alone, which is much quicker than a locator's click. */
async function clickStartOf(page, selector, text = '') {
  const { x, y } = await page.evaluate(
    ([selector, text]) => {
      const element = [...document.querySelectorAll(selector)].find((each) => each.textContent.includes(text));
      const range = document.createRange();
      range.selectNodeContents(document.createTreeWalker(element, NodeFilter.SHOW_TEXT).nextNode());
      const [{ left, top, height }] = range.getClientRects();
      return { x: left + 3, y: top + height / 2 };
    },
    [selector, text],
  );
  await page.mouse.click(x, y);
}

for (const editor of ['ProseMirror', 'Tiptap']) {
  test(`${editor}: a click picks each kind of change, and its buttons decide that one alone`, async (t) => {
    const page = await open(t, editor, '');
    // The next word is a change too, which the cursor alone would take.
    const [was, is] = [paragraphs(E), paragraphs(E.replace('Notices', 'Letters'))];
    for (const [name, [kind, old, now]] of Object.entries(CLICKS)) {
      for (const [button, settled] of Object.entries({ Accept: now, Reject: old })) {
        await page.evaluate((given) => window.start(...given), [editor, old + was, now + is, { controls: true }]);
        await clickStartOf(page, `.anchorline-${kind}`);
        const picked = await page.locator('.anchorline-picked').allTextContents();
        assert.ok(picked.length > 0 && !/Notices|Letters/.test(picked), `${name}: ${picked}`);
        await clickStartOf(page, '.anchorline-controls button', button);
        const { actual, expected } = await page.evaluate(
          (given) => window.beside(...given),
          [settled + was, settled + is],
        );
        assert.deepEqual(actual, expected, `${button} ${name}`);
      }
    }
    assert.equal(page.url(), 'about:blank');
  });
}

test('a pick shows without controls too, is what the keys decide, and goes when the cursor does', async (t) => {
  const page = await open(t, 'ProseMirror', paragraphs(A, B, E), paragraphs(A, E.replace('Notices', 'Letters')));
  const outlineOf = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((each) => getComputedStyle(each).outlineStyle);
  await clickStartOf(page, '.anchorline-deleted');
  await shows(page, 'picked', B);
  assert.deepEqual([await outlineOf('.anchorline-picked'), await outlineOf('.anchorline-inserted')], ['solid', 'none']);
  await page.keyboard.press('End');
  await shows(page, 'picked');
  await clickStartOf(page, '.anchorline-deleted');
  await page.keyboard.press('F8');
  await shows(page, 'deleted', 'Notices');
});

test('a number that follows from another change has no buttons, and a read-only editor none to reject', async (t) => {
  const page = await open(t, 'ProseMirror', '');
  const [, old, now] = CLICKS['an inserted clause'];
  await page.evaluate((given) => window.start(...given), ['ProseMirror', old, now, { controls: true }]);
  await page.evaluate(() => window.view.setProps({ editable: () => false }));
  await clickStartOf(page, '.anchorline-old-number');
  await shows(page, 'picked', '2.', '3.');
  await shows(page, 'controls');
  await clickStartOf(page, '.anchorline-inserted');
  await shows(page, 'controls', 'Accept');
});
