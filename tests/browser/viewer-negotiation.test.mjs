// Authors, changes made without tracking, comments and pictures, in a viewer that has no engine and in the saved page.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { compare, toHtml } from 'anchorline';
import { editDocx, readDocx, reviewDocx } from 'anchorline/docx';
import { launch } from '../support/browser.mjs';
import { contractFile } from '../support/contract.mjs';
import { viewerScript } from '../support/viewer-script.mjs';

const HOSTILE = '<img src=x onerror=alert(1)>';
const PIXEL = 'data:image/gif;base64,R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7';

/** Ann and Bo track their edits, and someone drops a "not" with tracking off. */
function negotiated() {
  const edit = (bytes, from, to, author) => editDocx(bytes, readDocx(bytes).text.replace(from, to), { author }).bytes;
  const base = contractFile('v1.docx');
  const slipped = reviewDocx(edit(base, 'shall not', 'shall'), { accept: 'all' }).bytes;
  const now = readDocx(edit(edit(slipped, '940', '875', 'Ann'), '500,000', '750,000', HOSTILE));
  const on = (words) => ({ start: now.text.indexOf(words), end: now.text.indexOf(words) + words.length });
  const comment = (id, span, text, more) => ({
    id,
    ...span,
    author: 'Cy',
    date: '2030-01-02T10:00:00Z',
    text,
    parent: null,
    resolved: false,
    ...more,
  });
  now.comments = [
    comment('1', on('Twice a year'), 'Is once enough?'),
    comment('2', on('Twice a year'), HOSTILE, { parent: '1', author: 'Ann' }),
    comment('3', on('875'), 'Agreed by phone.', { resolved: true }),
    comment('4', { start: now.text.length, end: now.text.length }, 'Check the schedules.'),
  ];
  return compare(readDocx(base), now);
}

function pictured(...urls) {
  const doc = (url) => {
    const text = 'The logo is \ufffc as agreed.';
    const blocks = [{ kind: 'paragraph', start: 0, end: text.length, bodyStart: 0, label: null, level: 0 }];
    const marks = [{ type: 'picture', start: 12, end: 13, value: url }];
    return { format: 'docx', text, blocks, marks, warnings: [], pictures: { [url]: url } };
  };
  return compare(...urls.map(doc));
}

let browser;
let script;
before(async () => {
  browser = await launch();
  script = await viewerScript();
});
after(() => browser?.close());

async function open(comparison, layout = 'side-by-side') {
  const page = await browser.newPage({ viewport: { width: 1400, height: 1800 } });
  await page.setContent(
    `<!doctype html><anchorline-viewer id="viewer" reviewable layout="${layout}"></anchorline-viewer>`,
  );
  await page.evaluate('delete window.WebAssembly');
  await page.addScriptTag({ content: script });
  await page.evaluate(
    (json) => Object.assign(viewer, { comparison: JSON.parse(json) }) && null,
    JSON.stringify(comparison),
  );
  return page;
}

async function saved(comparison) {
  const page = await browser.newPage();
  await page.setContent(toHtml(comparison, { comments: true }));
  return page;
}

const texts = (page, selector) => page.locator(selector).allTextContents();

test('a change made without tracking comes first, and the list filters by author', async () => {
  const page = await open(negotiated());
  assert.equal((await texts(page, '.group'))[0], 'Made without tracking');
  assert.deepEqual(await texts(page, '.credit'), ['Not tracked', 'Ann', HOSTILE]);
  assert.deepEqual(await page.evaluate(() => viewer.changes.map(({ untracked }) => untracked)), [true, false, false]);
  const authors = page.getByLabel('Author to show');
  await authors.selectOption({ label: 'Ann (1)' });
  assert.deepEqual(await texts(page, '.credit'), ['Ann']);
  await authors.selectOption({ label: 'Not tracked (1)' });
  assert.deepEqual(await texts(page, '.entry .words'), ['deleted “not”']);

  await page.evaluate(
    (json) => Object.assign(viewer, { comparison: JSON.parse(json) }) && null,
    JSON.stringify(compare('a b c', 'a b d')),
  );
  assert.equal(await authors.isVisible(), false);
  assert.equal(await page.locator('.entry').count(), 1);
});

test('authors and comments stand by their text, outside the folds, and as text', async () => {
  const comparison = negotiated();
  for (const page of [await open(comparison), await open(comparison, 'inline'), await saved(comparison)]) {
    assert.match((await texts(page, '.summary'))[0], /1 change made without tracking/);
    assert.deepEqual(await texts(page, '.note.untracked'), ['not tracked: deleted “not”']);
    assert.deepEqual(await texts(page, '.note.author'), ['Ann', HOSTILE]);
    assert.deepEqual(await texts(page, '.commented'), ['875', 'Twice a year']);
    assert.deepEqual(await texts(page, '.part:has(.commented) .thread p'), [
      ...['Cy · 2030-01-02 · on “875” · Resolved', 'Agreed by phone.'],
      ...['Cy · 2030-01-02 · on “Twice a year”', 'Is once enough?', 'Ann · 2030-01-02', HOSTILE],
    ]);
    assert.match((await texts(page, '.loose'))[0], /^1 comment with no place in the text.*Check the schedules/);
    assert.equal(await page.locator('img').count(), 0);
  }
});

test('a picture is shown if the document holds it, and no other URL is used', async () => {
  for (const show of [open, saved]) {
    for (const other of ['logo.png', 'data:image/svg+xml;base64,PHN2Zy8+']) {
      const page = await show(pictured(other, PIXEL));
      assert.deepEqual(await page.locator('img').evaluateAll((all) => all.map(({ src }) => src)), [PIXEL]);
      assert.equal(await page.locator('ins img').evaluate((img) => img.decode().then(() => img.naturalWidth)), 1);
      assert.deepEqual(await texts(page, '.object del'), ['Picture']);
      await page.close();
    }
  }
});
