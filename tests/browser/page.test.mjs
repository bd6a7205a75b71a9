import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import binaryen from 'binaryen';
import { serve } from '../../scripts/serve.ts';
import { launch } from '../support/browser.mjs';
import { assertReadsAs, column } from '../support/redline.mjs';
import { needsShared, shared } from '../support/shared.mjs';

const example = (name) => readFileSync(new URL(`../../www/example/${name}.md`, import.meta.url), 'utf8');

let browser;
let site;
before(async () => {
  site = await serve(fileURLToPath(new URL('../../site', import.meta.url)));
  browser = await launch();
});
after(() => Promise.all([browser?.close(), site?.close()]));

/** Runs in the page: keeps the bytes of every wasm module that is instantiated. */
function recordWasm() {
  const bytesOf = new WeakMap();
  window.instantiated = [];
  WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) {
      const module = new Module(bytes);
      bytesOf.set(module, bytes);
      return module;
    },
  });
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, [module, imports]) {
      window.instantiated.push(bytesOf.get(module));
      return new Instance(module, imports);
    },
  });
}

/** Opens the page and runs `use` on it. The page must raise no error and ask nothing of another origin. */
async function visit(use, initScript = recordWasm) {
  const context = await browser.newContext();
  try {
    const requests = [];
    const errors = [];
    context.on('request', (request) => requests.push(request.url()));
    const page = await context.newPage();
    page.on('pageerror', (error) => errors.push(error.message));
    // A request that the Content-Security-Policy stops shows here.
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await page.addInitScript(initScript);
    await page.goto(site.url);
    await use(page);
    assert.deepEqual(errors, []);
    assert.deepEqual(new Set(requests.map((url) => new URL(url).origin)), new Set([new URL(site.url).origin]));
  } finally {
    await context.close();
  }
}

/** Drops files, given as `{ name: contents }`, and waits for the page to answer. */
async function drop(page, files, selector = 'body') {
  const entries = Object.entries(files).map(([name, contents]) => [name, Buffer.from(contents).toString('base64')]);
  await page.locator(selector).evaluate((target, entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, base64] of entries) {
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    }
    return new Promise((resolve) => {
      new MutationObserver(() => resolve()).observe(document.body, { childList: true, subtree: true });
      target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    });
  }, entries);
}

const texts = (page, selector) => page.locator(selector).allTextContents();

/** Each column reads back as its text. */
async function assertRedline(page, oldText, newText) {
  const html = await page.locator('#result').innerHTML();
  const shown = (side) => column(html.replaceAll('&nbsp;', ' '), side);
  assertReadsAs(shown('old'), oldText);
  assertReadsAs(shown('new'), newText);
}

async function assertDrawnWithSimd(page) {
  const modules = await page.evaluate(() => window.instantiated);
  assert.equal(modules.length, 1);
  const module = binaryen.readBinary(modules[0]);
  // A comparison, because the compiler also uses vectors merely to copy memory.
  assert.ok(/\bi(8x16|16x8)\.(eq|ne)\b/.test(module.emitText()), 'the module compares no vectors');
  module.dispose();
}

test('opens with a redline of the example, drawn by the SIMD build', () =>
  visit(async (page) => {
    await assertRedline(page, example('original'), example('revised'));
    assert.deepEqual(await texts(page, 'del'), ['three', '12,500.00', 'thirty', 'six']);
    assert.deepEqual(await texts(page, '.note'), ['stale reference: should be 5', 'moved to 7', 'moved from 4']);
    assert.match(await page.getByRole('status').textContent(), /1 moved, 4 renumbered, 1 stale reference$/);
    assert.ok((await texts(page, 'ins')).includes('11,750.00'));
    await assertDrawnWithSimd(page);
  }));

test('strikes out deletions, underlines insertions, and keeps wrapped rows level', () =>
  visit(async (page) => {
    const first = (selector) => page.locator(selector).first();
    const decoration = (selector) => first(selector).evaluate((mark) => getComputedStyle(mark).textDecorationLine);
    assert.equal(await decoration('del'), 'line-through');
    assert.equal(await decoration('ins'), 'underline');
    assert.equal(await first('.moved-in').evaluate((mark) => getComputedStyle(mark).textDecorationStyle), 'double');
    const left = await first('.old .part:has-text("Notices")').boundingBox();
    const right = await first('.new .part:has-text("Notices")').boundingBox();
    assert.equal(left.y, right.y);
    assert.ok(left.x + left.width <= right.x);
    assert.ok(await first('.row').evaluate((row) => row.parentNode.scrollWidth <= row.clientWidth));
  }));

test('redlines a real restructured document, dropped as two files', needsShared, () =>
  visit(async (page) => {
    const read = (name) => readFileSync(shared(`corpus/pairs/holacracy-restructure/${name}`), 'utf8');
    const [oldText, newText] = [read('old.md'), read('new.md')];
    await drop(page, { 'new.md': newText, 'old.md': oldText });
    await assertRedline(page, oldText, newText);
    assert.match(await page.getByRole('status').textContent(), /\d+ moved/);
    await assertDrawnWithSimd(page);
  }),
);

test('gives an inserted paragraph a row of its own', () =>
  visit(async (page) => {
    await drop(page, { 'v9.txt': 'One.\n\nThree.', 'v10.txt': 'One.\n\nTwo.\n\nThree.' });
    assert.deepEqual(await texts(page, '.old'), ['One.\n', '', 'Three.\n']);
    assert.deepEqual(await texts(page, '.new'), ['One.\n', 'Two.\n', 'Three.\n']);
  }));

test('jumps from one end of a move to the other', () =>
  visit(async (page) => {
    await page.getByRole('link', { name: 'moved to 7' }).click();
    assert.deepEqual(await texts(page, ':target'), ['moved from 4']);
    await page.getByRole('link', { name: 'moved from 4' }).click();
    assert.deepEqual(await texts(page, ':target'), ['moved to 7']);
  }));

test('draws one column on a narrow screen', () =>
  visit(async (page) => {
    await page.setViewportSize({ width: 390, height: 800 });
    await page.locator('.redline.inline').waitFor();
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }));

test('compares typed and picked texts, and swaps them', () =>
  visit(async (page) => {
    await page.getByRole('button', { name: 'Clear' }).click();
    assert.equal(await page.locator('.row').count(), 0);
    await page.getByRole('textbox', { name: 'Original' }).fill('Pay in ten days.');
    const picking = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Open file for Revised' }).click();
    await (await picking).setFiles({ name: 'b.txt', mimeType: 'text/plain', buffer: Buffer.from('Pay in two days.') });
    await page.locator('ins').waitFor();
    await assertRedline(page, 'Pay in ten days.', 'Pay in two days.');
    await page.getByRole('button', { name: 'Swap' }).click();
    await assertRedline(page, 'Pay in two days.', 'Pay in ten days.');
  }));

test('puts a single dropped file in the box it lands on, and never over the user’s other text', () =>
  visit(async (page) => {
    await drop(page, { 'b.txt': 'second' }, '#revised');
    await drop(page, { 'a.txt': 'first' });
    await drop(page, { 'c.txt': 'third' });
    assert.match(await page.getByRole('alert').textContent(), /should replace/);
    await assertRedline(page, 'first', 'second');
  }));

test('shows markup as text, in a redline, a merge and a file name', () =>
  visit(async (page) => {
    const base = '<b>bold</b> &amp; <img src="logo.png">\n\nOne.\n';
    const ours = base.replace('bold', '<i>italic</i>');
    await drop(page, { '1<b>.txt': base, '2.txt': ours });
    await assertRedline(page, base, ours);
    assert.match((await texts(page, '.new')).join(''), /<i>italic<\/i>.*<img src="logo.png">/);
    assert.equal(await page.locator('b, i, img').count(), 0);
    await drop(page, { '1<b>.txt': base, '2.txt': ours, '3.txt': base.replace('One', 'Two') });
    assert.deepEqual(await texts(page, '.merged'), [ours.replace('One', 'Two')]);
    assert.equal(await page.locator('b, i, img').count(), 0);
  }));

test('reads CRLF, byte order marks, UTF-16 and Windows-1252 as the same text', () =>
  visit(async (page) => {
    const text = 'Café rent\nis due.\n';
    const utf16 = () => Buffer.from(`\ufeff${text}`, 'utf16le');
    const forms = [
      text.replaceAll('\n', '\r\n'),
      `\ufeff${text}`,
      utf16(),
      utf16().swap16(),
      Buffer.from(text, 'latin1'),
    ];
    for (const form of forms) {
      await drop(page, { 'a.txt': form, 'b.txt': text });
      await assertRedline(page, text, text);
      assert.equal(await page.getByRole('status').textContent(), 'No changes');
    }
  }));

test('says why a file is refused, and keeps the texts it had', () =>
  visit(async (page) => {
    const refusals = [
      [{ 'a.pdf': '%PDF-1.7\n', 'b.txt': 'text' }, /a\.pdf.* PDF/],
      [{ 'a.docx': 'PK\x03\x04' }, /a\.docx.* Word document/],
      [{ 'a.txt': 'one\0two' }, /a\.txt.* binary/],
      [{ a: '', b: '', c: '', d: '' }, /4 files/],
    ];
    for (const [files, message] of refusals) {
      await drop(page, files);
      assert.match(await page.getByRole('alert').textContent(), message);
      await assertRedline(page, example('original'), example('revised'));
    }
    await drop(page, { 'a.txt': 'one', 'b.txt': 'two' });
    assert.deepEqual(await texts(page, '#problem'), ['']);
  }));

test('merges the example, marking its conflict and the sentence that both sides edited', () =>
  visit(async (page) => {
    await page.getByText('Merge three').click();
    assert.match(await page.locator('.merged').textContent(), /two years\..* 120 days/);
    assert.match(await page.getByRole('status').textContent(), /^1 conflict, 1 sentence/);
    assert.match(
      await page.locator('mark.conflict').textContent(),
      /^<{7} Revised\n.*twelve months.*\n={7}\n.*three months.*\n>{7} Second revision\n$/,
    );
    assert.match(await page.locator('mark.review').textContent(), /may not name .* and tenders/);
  }));

test('has a Content-Security-Policy that names no origin but its own', () =>
  visit(async (page) => {
    const policy = await page.locator('meta[http-equiv="Content-Security-Policy"]').getAttribute('content');
    assert.match(policy, /^default-src 'none';/);
    const sources = policy.split(';').flatMap((directive) => directive.trim().split(' ').slice(1));
    assert.deepEqual(new Set(sources), new Set(["'none'", "'self'", "'wasm-unsafe-eval'", 'data:']));
  }));

test('says so, and draws nothing, in a browser without WebAssembly', () =>
  visit(
    async (page) => {
      assert.match(await page.getByRole('alert').textContent(), /WebAssembly/);
      assert.equal(await page.locator('.row').count(), 0);
    },
    () => delete window.WebAssembly,
  ));
