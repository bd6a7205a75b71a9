// anchorline/codemirror in a real editor, worked by real keys.
import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { buildSync } from 'esbuild';
import { launch } from '../support/browser.mjs';

const [A, B, C, D] = [
  'The Supplier shall deliver the goods to the warehouse before noon.',
  'Payment falls due thirty days after the date of each invoice.',
  'Neither party is liable for any delay that it could not prevent.',
  'This agreement is governed by the laws of Scotland.',
];
const paragraphs = (...all) => all.join('\n\n');
const ORIGINAL = paragraphs(A, B, C, D);

const script = buildSync({
  stdin: {
    resolveDir: new URL('.', import.meta.url).pathname,
    contents: `
      import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
      import * as merge from '@codemirror/merge';
      import * as state from '@codemirror/state';
      import { EditorView, keymap } from '@codemirror/view';
      import * as ours from 'anchorline/codemirror';
      const keys = { F7: ours.nextChange, F6: ours.previousChange, F8: ours.acceptChange, F9: ours.rejectChange };
      const bindings = [...Object.entries(keys).map(([key, run]) => ({ key, run })), ...defaultKeymap, ...historyKeymap];
      const mount = (doc, extensions, parent = document.body) =>
        new EditorView({ parent, doc, extensions: [history(), keymap.of(bindings), extensions] });
      const { Compartment, EditorState, Text: Lines } = state;
      Object.assign(window, merge, ours, { Compartment, EditorState, EditorView, Lines, mount });`,
  },
  bundle: true,
  write: false,
}).outputFiles[0].text;

let browser, page, errors;
before(async () => {
  browser = await launch();
  page = await browser.newPage();
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.addScriptTag({ content: script });
});
after(() => browser?.close());
beforeEach(() => {
  errors = [];
});
afterEach(async () => {
  await page.evaluate(() => {
    window.view?.destroy();
    document.body.replaceChildren();
  });
  assert.deepEqual(errors, []);
});

const open = (original, doc = original) =>
  page.evaluate(
    ([original, doc]) => {
      window.slot = new Compartment();
      window.view = mount(doc, slot.of(redline({ original })));
      view.focus();
    },
    [original, doc],
  );
const text = () => page.evaluate(() => view.state.doc.toString());
const press = async (...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};
const select = (words, part = 'all') =>
  page.evaluate(
    ([words, part]) => {
      const start = view.state.doc.toString().indexOf(words);
      const head = start + words.length;
      view.dispatch({ selection: { anchor: part === 'end' ? head : start, head } });
    },
    [words, part],
  );
const marks = () =>
  page.$$eval('[class^="anchorline-"]', (all) =>
    all.map((each) => `${each.classList[0].slice(11)}: ${each.textContent}`),
  );

/** The redline may follow a pause. */
async function expectMarks(...expected) {
  for (let tries = 0; tries < 200 && String(await marks()) !== String(expected); tries++) await page.waitForTimeout(25);
  assert.deepEqual(await marks(), expected);
}

test('type, see the redline, move a paragraph, reject, undo', async () => {
  await open(ORIGINAL);
  await select('thirty');
  await page.keyboard.type('sixty');
  await expectMarks('deleted: thirty', 'inserted: sixty');

  await select(`${A}\n\n`);
  await press('Control+x', 'Control+End', 'Enter', 'Enter', 'Control+v');
  const moved = await text();
  const all = [`moved-from: ${A}`, 'deleted: thirty', 'inserted: sixty', `moved-to: ${A}`];
  await expectMarks(...all);
  assert.equal(await page.locator('.cm-content > div:not(.cm-line) > .anchorline-moved-from').count(), 1);

  await select('warehouse', 'end');
  await press('F9');
  assert.equal((await text()).trim(), ORIGINAL.replace('thirty', 'sixty'));
  await expectMarks('deleted: thirty', 'inserted: sixty');
  await press('Control+z');
  assert.equal(await text(), moved);
  await expectMarks(...all);
});

test('a command sees the latest keystroke, and a rejection is a step of its own in the history', async () => {
  await open(ORIGINAL);
  await select('thirty', 'end');
  await page.keyboard.type('-one');
  await press('F9');
  assert.equal(await text(), ORIGINAL);
  await press('x', 'Control+z');
  assert.equal(await text(), ORIGINAL);
  await press('Control+z');
  assert.equal(await text(), ORIGINAL.replace('thirty', 'thirty-one'));
});

test('deleted blocks at one place are stepped to and decided one by one', async () => {
  await open(ORIGINAL, paragraphs(A, D));
  await expectMarks(`deleted: ${B}`, `deleted: ${C}`);
  await press('F7', 'F7');
  assert.equal(await page.textContent('.cm-anchorline-current'), C);
  await press('F9', 'F6', 'F8');
  await expectMarks();
  assert.equal(await text(), paragraphs(A, C, D));
  assert.equal(await page.evaluate(() => getOriginal(view.state)), paragraphs(A, C, D));
  const results = () => [nextChange, previousChange, acceptChange, rejectChange].map((command) => command(view));
  assert.deepEqual(await page.evaluate(results), [false, false, false, false]);
});

test('everything can be deleted and brought back, and markup stays text', async () => {
  const original = '<img src=x onerror="console.error(1)"> is shown.';
  await open(original);
  await press('Control+a', 'Delete');
  await expectMarks(`deleted: ${original}`);
  await press('F9');
  assert.equal(await text(), original);
});

test('an original with CRLF is no change, and keeps its line ends', async () => {
  const original = paragraphs(`1. ${A}`, `2. ${B}`, '```\nfirst\nsecond\n```').replaceAll('\n', '\r\n');
  for (const hasSeparator of [false, true]) {
    await page.evaluate(
      ([original, hasSeparator]) => {
        window.view?.destroy();
        window.view = mount(original, [
          redline({ original }),
          hasSeparator ? EditorState.lineSeparator.of('\r\n') : [],
        ]);
        view.focus();
      },
      [original, hasSeparator],
    );
    await select(`1. ${A}\n\n2`);
    await press('1');
    await expectMarks(`deleted: 1. ${A}`, 'old-number: 2. ', 'new-number: 1. ');
    await press('Control+Home', 'F7', 'F9');
    assert.equal(await page.evaluate(() => view.state.doc.lines), 8);
    await press('Control+z', 'F7', 'F8');
    assert.equal(await page.evaluate(() => getOriginal(view.state)), original.replace(`${A}\r\n\r\n2. `, ''));
  }
});

test('composing with an IME is left alone until it ends', async () => {
  await open(ORIGINAL, ORIGINAL.replace('thirty', 'sixty'));
  await expectMarks('deleted: thirty', 'inserted: sixty');
  await select('days ', 'end');
  const client = await page.context().newCDPSession(page);
  for (const draft of ['に', 'にほ', 'にほん']) {
    await client.send('Input.imeSetComposition', {
      text: draft,
      selectionStart: draft.length,
      selectionEnd: draft.length,
    });
  }
  await page.waitForTimeout(450);
  assert.deepEqual(await page.evaluate(() => [view.composing, rejectChange(view)]), [true, false]);
  assert.deepEqual(await marks(), ['deleted: thirty', 'inserted: sixty']);
  await client.send('Input.insertText', { text: '日本' });
  await page.locator('.anchorline-inserted', { hasText: '日本' }).waitFor();
  assert.equal(await text(), ORIGINAL.replace('thirty days ', 'sixty days 日本'));
});

test('reconfiguring keeps decisions unless the original is another, and can take the redline away', async () => {
  await open(ORIGINAL, ORIGINAL.replace('thirty', 'sixty').replace('noon', 'NOON'));
  const reconfigure = (config) =>
    page.evaluate((config) => view.dispatch({ effects: slot.reconfigure(config ? redline(config) : []) }), config);
  await press('F6', 'F8');
  await reconfigure({ original: ORIGINAL });
  await expectMarks('deleted: noon', 'inserted: NOON');
  await reconfigure({ original: ORIGINAL, ignoreCase: true });
  await expectMarks();
  await reconfigure({ original: ORIGINAL.replace('thirty', 'ten'), ignoreCase: true });
  await expectMarks('deleted: ten', 'inserted: sixty');
  await page.evaluate((original) => setOriginal(view, original), ORIGINAL.replace('thirty', 'five'));
  await expectMarks('deleted: five', 'inserted: sixty');
  await reconfigure(null);
  await expectMarks();
  assert.deepEqual(await page.evaluate(() => [nextChange(view), setOriginal(view, ''), getOriginal(view.state)]), [
    false,
    false,
    null,
  ]);
});

test('editors that share an extension are apart, a read-only one is not edited, and a destroyed one is let be', async () => {
  const result = await page.evaluate(async (original) => {
    const [shared, doc] = [redline({ original }), original.replace('thirty', 'sixty')];
    const shadow = document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'open' });
    const [one, locked] = [mount(doc, shared), mount(doc, [shared, EditorState.readOnly.of(true)], shadow)];
    let updates = 0;
    mount(doc, [shared, EditorView.updateListener.of(() => updates++)]).destroy();
    const done = [nextChange(one), acceptChange(one), nextChange(locked), rejectChange(locked)];
    await new Promise(requestAnimationFrame);
    const line = getComputedStyle(shadow.querySelector('del')).textDecorationLine;
    return { done, updates, line, left: one.dom.querySelectorAll('del').length };
  }, ORIGINAL);
  assert.deepEqual(result, { done: [true, true, true, false], updates: 0, line: 'line-through', left: 0 });
});

test('bad settings are named, and a failed comparison leaves the editor working', async () => {
  await assert.rejects(
    page.evaluate(() => redline({})),
    /config\.original/,
  );
  await assert.rejects(
    page.evaluate(() => redline({ original: '', moves: true })),
    /moves/,
  );
  await page.evaluate(() => {
    window.failures = [];
    window.view = mount('one two', redline({ original: 'one', onError: (error) => failures.push(error.code) }));
  });
  await expectMarks('inserted:  two');
  await page.evaluate(() => view.dispatch({ changes: { from: 7, insert: Lines.of(Array(33).fill('x'.repeat(1e6))) } }));
  await expectMarks();
  assert.deepEqual(await page.evaluate(() => failures), ['too-large']);
  await page.evaluate(() => view.dispatch({ changes: { from: 7, to: view.state.doc.length } }));
  await expectMarks('inserted:  two');
});

test('diffConfig drives a MergeView and a unified view, as they are edited', async () => {
  const result = await page.evaluate(() => {
    // Long enough that an edit is compared in a window, whose edges fall inside these pairs.
    const line = '𝐚'.repeat(1500);
    const original = `thirty days\n${line} due ${line}\nend`;
    const doc = original.replace('thirty', 'thirteen');
    const split = new MergeView({ parent: document.body, a: { doc: original }, b: { doc }, diffConfig });
    const unified = mount(doc, unifiedMergeView({ original, diffConfig }));
    const changed = [split.b, unified].map((view) => {
      view.dispatch({ changes: { from: doc.indexOf('due'), to: doc.indexOf('due') + 3, insert: 'owed' } });
      return getChunks(view.state).chunks.flatMap(({ fromA, fromB, changes }) =>
        changes.map((each) => [
          original.slice(fromA + each.fromA, fromA + each.toA),
          view.state.sliceDoc(fromB + each.fromB, fromB + each.toB),
        ]),
      );
    });
    for (const { fromB } of getChunks(unified.state).chunks.toReversed()) rejectChunk(unified, fromB);
    const cut = diffConfig.override('\udc1aab\ud835', '\udc1acd\ud835').map(({ fromA, toA }) => [fromA, toA]);
    return { changed, isRestored: unified.state.doc.toString() === original, cut };
  });
  const words = [
    ['thirty', 'thirteen'],
    ['due', 'owed'],
  ];
  assert.deepEqual(result, { changed: [words, words], isRestored: true, cut: [[1, 3]] });
});
