// The plugin on the whole of Monaco, as its AMD loader delivers it. The editors page has it on the bundled core.
import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { serve } from '../../scripts/serve.ts';
import { launch } from '../support/browser.mjs';
import { contract } from '../support/contract.mjs';

const path = (relative) => fileURLToPath(new URL(`../../${relative}`, import.meta.url));

const FEES = 'The Customer shall pay each invoice within thirty days of receiving it.';
const LAW = 'This Agreement is governed by the law of England and Wales, whose courts settle any dispute.';
const NOTICE = 'Notices must be in writing and delivered by hand or by courier to the registered office.';
const TERM = 'The initial term is three years, after which it renews for one year at a time.';
const text = (...paragraphs) => `${paragraphs.join('\n\n')}\n`;
const ORIGINAL = text(FEES, LAW, NOTICE, TERM);

let browser;
let server;
let page;
const errors = [];

before(async () => {
  const bundling = build({ entryPoints: [path('dist/monaco.js')], bundle: true, globalName: 'plugin', write: false });
  [server, browser] = await Promise.all([serve(path('node_modules/monaco-editor/min')), launch()]);
  page = await browser.newPage();
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  const body =
    '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,"><script src="vs/loader.js"></script>';
  await page.route(server.url, (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto(server.url);
  await page.addScriptTag({ content: (await bundling).outputFiles[0].text });
  await page.evaluate(() => {
    require.config({ paths: { vs: `${location.origin}/vs` } });
    return new Promise((resolve, reject) => require(['vs/editor/editor.main'], () => resolve(), reject));
  });
});
after(() => Promise.all([browser?.close(), server?.close()]));
afterEach(async () => {
  await page.evaluate(() => {
    view.dispose();
    document.querySelector('main').remove();
  });
  assert.deepEqual(errors.splice(0), []);
});

/** Leaves the editor in `view` and the plugin in `review`. */
function open(value, { original = ORIGINAL, inShadow = false, ...options } = {}) {
  return page.evaluate(
    ([original, inShadow, options]) => {
      const main = document.body.appendChild(document.createElement('main'));
      const root = inShadow ? main.attachShadow({ mode: 'open' }) : main;
      if (inShadow) root.append(document.querySelector('link[rel="stylesheet"]').cloneNode());
      const host = root.appendChild(document.createElement('div'));
      host.style.cssText = 'width: 1000px; height: 600px';
      const quiet = { quickSuggestions: false, occurrencesHighlight: 'off', minimap: { enabled: false } };
      window.view = monaco.editor.create(host, { theme: 'vs', wordWrap: 'on', ...quiet, ...options });
      window.review = plugin.redline(view, { original });
      view.focus();
    },
    [original, inShadow, { value, ...options }],
  );
}

const value = () => page.evaluate(() => view.getValue());
const run = (command) => page.evaluate((command) => review[command](), command);

/** Waits for the marks of a kind to read as expected, from the top down. Monaco cuts a mark into many elements. */
async function shows(kind, expected) {
  const read = () =>
    page.locator(`.anchorline-${kind}`).evaluateAll((marks) =>
      marks
        .sort((a, b) => a.getBoundingClientRect().top - b.getBoundingClientRect().top)
        .map((mark) => mark.textContent)
        .join('')
        .replace(/\s+/g, ' ')
        .trim(),
    );
  for (let tries = 0; tries < 200 && (await read()) !== expected; tries++) await page.waitForTimeout(50);
  assert.equal(await read(), expected);
}

function select(words) {
  return page.evaluate((words) => view.setSelection(view.getModel().findMatches(words)[0].range), words);
}

test('typing shows a redline, and a rejection is one step of the history', async () => {
  await open(ORIGINAL);
  await select('thirty');
  await page.keyboard.type('sixty');
  await shows('inserted', 'sixty');
  await shows('deleted', 'thirty');
  const typed = ORIGINAL.replace('thirty', 'sixty');
  assert.equal(await value(), typed);

  assert.equal(await run('rejectChange'), true);
  assert.equal(await value(), ORIGINAL);
  await shows('deleted', '');
  assert.equal(await run('rejectChange'), false);
  await page.keyboard.press('ControlOrMeta+z');
  assert.equal(await value(), typed);
  await shows('deleted', 'thirty');
});

test('a moved paragraph shows at both ends, with its edits, and goes back when rejected', async () => {
  await open(ORIGINAL);
  await page.evaluate(() => view.setSelection(new monaco.Range(1, 1, 3, 1)));
  await page.keyboard.press('Delete');
  await shows('deleted', FEES);
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText(`\n${FEES}\n`);
  await shows('moved-to', FEES);
  await shows('moved-from', FEES);
  await shows('deleted', '');

  await run('nextChange');
  await run('rejectChange');
  assert.equal(await value(), ORIGINAL);
  await page.keyboard.press('ControlOrMeta+z');
  assert.equal(await value(), text(LAW, NOTICE, TERM, FEES));

  await select('thirty');
  await page.keyboard.type('sixty');
  await shows('inserted', 'sixty');
  await shows('deleted', 'thirty');
  await shows('moved-to', FEES.replace('thirty ', ''));
});

test('renumbering shows both numbers', async () => {
  const numbered = (...clauses) => text(...clauses.map((clause, index) => `${index + 1}. ${clause}`));
  await open(numbered(FEES, NOTICE), { original: numbered(FEES, LAW, NOTICE) });
  await shows('deleted', `2. ${LAW}`);
  assert.match(await page.locator('.anchorline-old-number').innerText(), /^3/);
  assert.match(await page.locator('.anchorline-new-number').innerText(), /^2/);
});

test('the actions step through changes and accept them, in a read-only editor too', async () => {
  const revised = ORIGINAL.replace('thirty', 'sixty').replace('three', 'five');
  await open(revised, { readOnly: true });
  const act = (name) =>
    page.evaluate(async (name) => {
      await view.getAction(`anchorline.${name}`).run();
      return view.getPosition().lineNumber;
    }, name);
  for (const line of [1, 7, 1]) assert.equal(await act('nextChange'), line);
  assert.equal(await act('previousChange'), 7);
  await shows('current', 'threefive');
  await page.keyboard.press('ArrowRight');
  await shows('current', '');
  assert.equal(await run('rejectChange'), false);
  await act('acceptChange');
  await shows('inserted', 'sixty');
  assert.equal(await run('getOriginal'), ORIGINAL.replace('three', 'five'));
  assert.equal(await value(), revised);
  await page.evaluate(() => review.setOriginal(view.getValue()));
  assert.equal(await run('nextChange'), false);
});

test('rejecting every change to the contract restores it, in a CRLF model', async () => {
  const crlf = (name) => contract(name).replaceAll('\n', '\r\n');
  await open(crlf('v2'), { original: `\uFEFF${contract('v1')}` });
  await page.evaluate(() => {
    for (let left = 200; left > 0 && review.nextChange(); left--) review.rejectChange();
  });
  assert.equal(await value(), crlf('v1'));
  assert.equal(await run('getOriginal'), crlf('v1'));
});

for (const editContext of [true, false]) {
  test(`the redline waits for an IME, with editContext ${editContext}`, async () => {
    await open(ORIGINAL, { editContext });
    await select('thirty');
    await page.keyboard.press('Delete');
    await shows('deleted', 'thirty');
    const session = await page.context().newCDPSession(page);
    for (const text of ['さ', 'さん', 'さんじゅう']) {
      await session.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
    }
    assert.equal(await value(), ORIGINAL.replace('thirty', 'さんじゅう'));
    assert.equal(await run('rejectChange'), false);
    await shows('inserted', '');
    await session.send('Input.insertText', { text: '三十' });
    await shows('inserted', '三十');
    assert.equal(await value(), ORIGINAL.replace('thirty', '三十'));
  });
}

test('deleted blocks are text, keep their order, and wrap as the editor does', async () => {
  const markup = 'An <img src=x onerror="throw 1"> stays text.';
  await open(text(FEES, NOTICE, TERM), { original: text(FEES, markup, LAW, NOTICE, TERM) });
  await shows('deleted', `${markup} ${LAW}`);
  await page.evaluate(
    (original) => review.setOriginal(original),
    text(FEES, 'Headings have no effect.', LAW, NOTICE, TERM),
  );
  await shows('deleted', `Headings have no effect. ${LAW}`);

  const measure = (width, wordWrap) =>
    page.evaluate(
      ([width, wordWrap]) => {
        view.updateOptions({ wordWrap });
        view.layout({ width, height: 600 });
        view.render(true);
        const mark = [...document.querySelectorAll('del')].find((mark) => mark.textContent.includes('England'));
        const [box, zone] = [mark.parentElement, mark.closest('[monaco-view-zone]')];
        const fitsWidth = mark.getBoundingClientRect().right <= view.getDomNode().getBoundingClientRect().right;
        return { height: zone.offsetHeight, fitsHeight: box.offsetHeight === zone.offsetHeight, fitsWidth };
      },
      [width, wordWrap],
    );
  const wide = await measure(1000, 'on');
  const narrow = await measure(320, 'on');
  assert.ok(narrow.height > wide.height && narrow.fitsHeight && narrow.fitsWidth);
  assert.deepEqual(await measure(320, 'off'), { ...wide, fitsWidth: false });
});

test('lines deleted from a block of code get lines of their own', async () => {
  const code = (...lines) => `\`\`\`\n${lines.join('\n')}\n\`\`\`\n`;
  await open(code('open();', 'close();'), { original: code('open();', 'read(a);', 'write(b);', 'close();') });
  await shows('deleted', 'read(a); write(b);');
  assert.equal(await page.locator('.view-zones del').count(), 1);
});

test('it follows setValue and setModel', async () => {
  await open(text(FEES, NOTICE, TERM));
  await shows('deleted', LAW);
  await page.evaluate((value) => view.setValue(value), text(FEES, LAW, TERM));
  await shows('deleted', NOTICE);
  await page.evaluate(() => view.setModel(null));
  assert.equal(await run('nextChange'), false);
  await page.evaluate((value) => view.setModel(monaco.editor.createModel(value)), text(FEES, LAW, 'Signed.'));
  await shows('inserted', 'Signed.');
  await shows('deleted', `${NOTICE} ${TERM}`);
});

test('getChanges is in the offsets of a CRLF model, and up to date for a listener that hears of an edit first', async () => {
  await open(ORIGINAL.replaceAll('\n', '\r\n'));
  const heard = await page.evaluate((original) => {
    let placed;
    view.onDidChangeModelContent(() => {
      placed = review.getChanges().map(({ from, to }) => view.getValue().slice(from, to));
    });
    window.review = plugin.redline(view, { original });
    const before = review.getChanges();
    view.executeEdits('test', [{ range: view.getModel().findMatches('three')[0].range, text: 'five' }]);
    return [before, placed];
  }, ORIGINAL);
  assert.deepEqual(heard, [[], ['five']]);
});

test('it is styled in a shadow root, and follows the theme', async () => {
  await open(ORIGINAL.replace('thirty', 'sixty'), { inShadow: true });
  await shows('deleted', 'thirty');
  const look = () =>
    page.locator('.anchorline-deleted').evaluate((mark) => {
      const { color, textDecorationLine } = getComputedStyle(mark);
      return `${color} ${textDecorationLine}`;
    });
  assert.equal(await look(), 'rgb(165, 29, 34) line-through');
  await page.evaluate(() => monaco.editor.setTheme('vs-dark'));
  assert.equal(await look(), 'rgb(255, 168, 165) line-through');
});

test('a second redline replaces the first, and dispose leaves nothing', async () => {
  await open(text(FEES.replace('thirty', 'sixty'), NOTICE, TERM));
  await shows('inserted', 'sixty');
  await page.evaluate((original) => {
    const first = review;
    window.review = plugin.redline(view, { original });
    first.dispose();
  }, ORIGINAL);
  await shows('deleted', `thirty${LAW}`);
  const traces = () =>
    page.evaluate(() => [
      view
        .getModel()
        .getAllDecorations()
        .some(({ options }) => JSON.stringify(options).includes('anchorline')),
      view.getAction('anchorline.nextChange') !== null,
      document.querySelector('[monaco-view-zone], .monaco-editor > style') !== null,
    ]);
  assert.deepEqual(await traces(), [true, true, true]);
  await run('dispose');
  await page.keyboard.type('More ');
  assert.equal(await run('nextChange'), false);
  assert.deepEqual(await traces(), [false, false, false]);
});

test('bad arguments are named, and leave the redline in place', async () => {
  await open(ORIGINAL.replace('thirty', 'sixty'));
  await assert.rejects(
    page.evaluate(() => plugin.redline(null, { original: '' })),
    /target must be a Monaco code editor/,
  );
  await assert.rejects(
    page.evaluate(() => plugin.redline(view, {})),
    /config\.original must be a string/,
  );
  await assert.rejects(
    page.evaluate(() => review.setOriginal(7)),
    /original must be a string/,
  );
  await shows('inserted', 'sixty');
});
