// Reviewing in the two text editors: with real clicks, and through the list of changes.
import assert from 'node:assert/strict';
import { after, afterEach, before, describe, test } from 'node:test';
import { build } from 'esbuild';
import { launch } from '../support/browser.mjs';

// Each gives `mount`, which returns the same methods for its editor.
const HOSTS = {
  CodeMirror: `
    import { history, historyKeymap } from '@codemirror/commands';
    import { Compartment, EditorState } from '@codemirror/state';
    import { EditorView, keymap } from '@codemirror/view';
    import * as ours from 'anchorline/codemirror';
    window.mount = (parent, doc, readOnly, config) => {
      const look = [EditorView.lineWrapping, EditorView.theme({ '&': { height: '100%' } })];
      const part = new Compartment();
      const settings = (readOnly) => [EditorState.readOnly.of(readOnly), ours.redline(config)];
      const extensions = [look, history(), keymap.of(historyKeymap), part.of(settings(readOnly))];
      const view = new EditorView({ parent, doc, extensions });
      return {
        run: (name, ...index) => (name.endsWith('At') ? ours[name](...index) : ours[name])(view),
        texts: () => [ours.getOriginal(view.state), view.state.sliceDoc()],
        changes: () => ours.getChanges(view.state),
        focus: () => view.focus(),
        destroy: () => view.destroy(),
        edit: (from, to, insert) => view.dispatch({ changes: { from, to, insert } }),
        selectAll: () => view.dispatch({ selection: { anchor: 0, head: view.state.doc.length } }),
        configure: (readOnly) => view.dispatch({ effects: part.reconfigure(settings(readOnly)) }),
      };
    };`,
  Monaco: `
    import { editor, Range } from 'monaco-editor/editor';
    import { redline } from 'anchorline/monaco';
    window.mount = (parent, value, readOnly, config) => {
      const view = editor.create(parent, { value, readOnly, wordWrap: 'on', minimap: { enabled: false } });
      const review = redline(view, config);
      return {
        run: (name, ...index) => review[name](...index),
        texts: () => [review.getOriginal(), view.getValue()],
        changes: review.getChanges,
        focus: () => view.focus(),
        destroy: () => view.dispose(),
        edit(from, to, text) {
          const model = view.getModel();
          model.applyEdits([{ range: Range.fromPositions(model.getPositionAt(from), model.getPositionAt(to)), text }]);
        },
        selectAll: () => view.setSelection(view.getModel().getFullModelRange()),
        configure: (readOnly) => view.updateOptions({ readOnly }),
      };
    };`,
};
const PICKED = ':is(.cm-anchorline-current, .anchorline-current)';

const [A, B, C, D, E] = [
  'The Supplier shall deliver the goods to the warehouse before noon.',
  'Payment falls due thirty days after the date of each invoice.',
  'Neither party is liable for any delay that it could not prevent.',
  'This agreement is governed by the laws of Scotland.',
  'Notices must be in writing and delivered by hand.',
];
const paragraphs = (...all) => all.join('\n\n');
const clauses = (...all) => paragraphs(...all.map((words, index) => `${index + 1}. ${words}`));
const see = (clause) => `Section ${clause} survives the end of this agreement.`;

/** Two changes that no decision may touch: one where the cursor starts, and one beyond the change that is clicked. */
const between = (text, [first, last]) =>
  paragraphs(`${first} terms apply.`, '# Terms', text, '# End', `Signed in ${last}.`);
const [WAS, IS] = [
  ['These', 'May'],
  ['Those', 'June'],
];

/** The kind of mark and a word in it, then the original and the current text, and these two once it is decided. */
const CASES = {
  'inserted words': ['inserted', 'promptly', A, A.replace('deliver', 'promptly deliver')],
  'deleted words': ['deleted', 'warehouse', A, A.replace('to the warehouse ', '')],
  'the old side of a replacement': ['deleted', 'thirty', B, B.replace('thirty', 'sixty')],
  'the new side of a replacement': ['inserted', 'sixty', B, B.replace('thirty', 'sixty')],
  'an inserted clause': ['inserted', 'Payment', clauses(A, C, see(2)), clauses(A, B, C, see(3))],
  'a deleted clause': ['deleted', 'Payment', clauses(A, B, C, see(3)), clauses(A, C, see(2))],
  'the second of two deleted clauses': [
    ...['deleted', 'Neither', clauses(A, B, C, D), clauses(A, D)],
    ...[clauses(A, B, D), clauses(A, C, D)],
  ],
  'a moved clause where it was': ['moved-from', 'Supplier', clauses(A, B, C, see(1)), clauses(B, C, A, see(3))],
  'a moved clause where it is': ['moved-to', 'Supplier', clauses(A, B, C, see(1)), clauses(B, C, A, see(3))],
  'a moved sentence where it was': ['moved-from', 'Notices', `${E} ${B} ${C}`, `${B} ${C} ${E}`],
  'a split': ['split', '¶', `${A} ${B}`, paragraphs(A, B)],
  'a join': ['joined', '¶', paragraphs(A, B), `${A} ${B}`],
  'a restyling': ['restyled', 'Fees', '## Fees', '### Fees'],
  'a former number': ['old-number', '2', `1. ${A}\n\n2. ${B}`, `1. ${A}\n\n10. ${B}`],
  'a new number': ['new-number', '10', `1. ${A}\n\n2. ${B}`, `1. ${A}\n\n10. ${B}`],
};

let browser;
before(async () => {
  browser = await launch();
});
after(() => browser?.close());

for (const [name, contents] of Object.entries(HOSTS)) {
  describe(name, () => {
    let page;
    const errors = [];
    before(async () => {
      const stdin = { contents, resolveDir: new URL('.', import.meta.url).pathname };
      const bundling = build({ stdin, bundle: true, write: false, outdir: 'out', loader: { '.ttf': 'dataurl' } });
      page = await browser.newPage();
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      await page.setContent('<!doctype html><main style="width: 900px; height: 500px"></main>');
      for (const { path, text: content } of (await bundling).outputFiles)
        await (path.endsWith('.css') ? page.addStyleTag({ content }) : page.addScriptTag({ content }));
    });
    afterEach(() => assert.deepEqual(errors.splice(0), []));

    const open = (original, text, { readOnly = false, controls = true } = {}) =>
      page.evaluate(
        ([original, text, readOnly, controls]) => {
          window.host?.destroy();
          window.told = [];
          const onChanges = (changes) => told.push(changes.map(({ summary }) => summary));
          window.host = mount(document.querySelector('main'), text, readOnly, { original, controls, onChanges });
        },
        [original, text, readOnly, controls],
      );
    const texts = () => page.evaluate(() => host.texts());
    const run = (...command) => page.evaluate((command) => host.run(...command), command);
    const markOf = (kind, word, also = '') => page.locator(`.anchorline-${kind}${also}`, { hasText: word }).first();
    const buttons = () => page.locator('.anchorline-controls button').allTextContents();

    /** By the mouse alone, since Monaco's lines lie over its zones. */
    async function click(locator) {
      const middle = (element) => {
        const { x, y, width, height } = element.getClientRects()[0] ?? {};
        return width > 0 && y >= 0 && [x + width / 2, y + height / 2];
      };
      let point = await locator.evaluate(middle);
      for (let tries = 0; !point && tries < 200; tries++) point = await locator.evaluate(middle);
      await page.mouse.click(...point);
    }
    /** Monaco gives a button its place only at the next frame, and Playwright's own click waits for that. */
    const press = (label) => page.locator('.anchorline-controls button', { hasText: label }).click();

    for (const [what, [kind, word, old, now, accepted = now, rejected = old]] of Object.entries(CASES)) {
      test(`a click picks ${what}, to accept or reject`, async () => {
        const [original, text] = [between(old, WAS), between(now, IS)];
        await open(original, text);
        await click(markOf(kind, word));
        await markOf(kind, word, PICKED).waitFor();
        await press('Reject');
        assert.deepEqual(await texts(), [original, between(rejected, IS)]);
        await page.keyboard.press('ControlOrMeta+z');
        assert.deepEqual(await texts(), [original, text]);

        await open(original, text);
        await click(markOf(kind, word));
        await markOf(kind, word, PICKED).waitFor();
        await press('Accept');
        assert.deepEqual(await texts(), [between(accepted, WAS), text]);
      });
    }

    test('the commands act on what was clicked, until the cursor leaves it', async () => {
      const [original, text] = [clauses(A, B, C, D), clauses(A.replace('noon', 'dusk'), D)];
      await open(original, text, { controls: false });
      await click(markOf('deleted', 'Neither'));
      await markOf('deleted', 'Neither', PICKED).waitFor();
      assert.deepEqual(await buttons(), []);
      await page.keyboard.press('ArrowRight');
      await page.locator(PICKED).waitFor({ state: 'detached' });
      await click(markOf('deleted', 'Neither'));
      assert.equal(await run('rejectChange'), true);
      assert.deepEqual(await texts(), [original, clauses(A.replace('noon', 'dusk'), C, D)]);
    });

    test('a number that follows from another change is picked, but is no decision', async () => {
      await open(clauses(A, B, C), clauses(A, C));
      await click(markOf('old-number', '3'));
      await markOf('new-number', '2', PICKED).waitFor();
      assert.deepEqual([await buttons(), await run('acceptChange'), await run('rejectChange')], [[], false, false]);
    });

    test('the first change can be decided again and again, and a list may be sorted', async () => {
      const original = paragraphs(A, B, D);
      await open(original, original.replace('noon', 'dusk').replace('date', 'day').replace('Scotland', 'Wales'));
      assert.equal(await page.evaluate(() => host.changes().reverse() && host.changes()[0].newText), 'dusk');
      for (const name of ['rejectChangeAt', 'acceptChangeAt', 'rejectChangeAt']) assert.equal(await run(name, 0), true);
      assert.deepEqual(await texts(), Array(2).fill(original.replace('date', 'day')));
    });

    test('a decision does not move an index on to a change that was never listed', async () => {
      const original = paragraphs(A, B, D);
      const text = original.replace('noon', 'dusk').replace('Scotland', 'Wales');
      await open(original, text);
      const outcomes = await page.evaluate((at) => {
        host.changes();
        host.edit(at, at + 'date'.length, 'day');
        return [host.run('rejectChangeAt', 0), host.run('rejectChangeAt', 0)];
      }, text.indexOf('date'));
      assert.deepEqual(outcomes, [true, false]);
    });

    test('changes are listed, picked and decided by their index', async () => {
      const filler = Array.from({ length: 80 }, (_, index) => `Line ${'x'.repeat(index)} is agreed.`);
      const original = paragraphs(clauses(A, B, C, see(3)), ...filler, D);
      const text = paragraphs(clauses(A, C, see(3)), ...filler, D.replace('Scotland', 'Wales'));
      await open(original, text);
      const changes = await page.evaluate(() => host.changes());
      assert.deepEqual(
        changes.map(({ kind, from, to, isDecidable }) => [kind, text.slice(from, to).slice(0, 9), isDecidable]),
        [
          ['reference', '3', false],
          ['deletion', '', true],
          ['renumbering', '2. Neithe', false],
          ['edit', 'Wales', true],
        ],
      );
      if (name === 'Monaco')
        assert.deepEqual(changes[3].range, {
          startLineNumber: 167,
          startColumn: 43,
          endLineNumber: 167,
          endColumn: 48,
        });
      for (const index of [0, 2, 4, -1, 1.5])
        assert.deepEqual([await run('acceptChangeAt', index), await run('rejectChangeAt', index)], [false, false]);
      assert.deepEqual([await run('selectChangeAt', 4), await run('selectChangeAt', 0)], [false, true]);

      assert.equal(await run('selectChangeAt', 3), true);
      await markOf('inserted', 'Wales', PICKED).waitFor();
      assert.equal(await run('rejectChangeAt', 1), true);
      const restored = original.replace('Scotland', 'Wales');
      assert.deepEqual(await texts(), [original, restored]);
      assert.equal(await run('acceptChangeAt', 0), true);
      assert.deepEqual(await texts(), [restored, restored]);
      assert.deepEqual([await run('acceptAll'), await run('rejectAll')], [false, false]);
      assert.deepEqual(await page.evaluate(() => told), [
        changes.map(({ summary }) => summary),
        ['Scotland → Wales'],
        [],
      ]);
    });

    test('all changes are rejected in one step, or accepted, and a read-only editor only accepts', async () => {
      const [original, text] = [clauses(A, B, C, D), clauses(C, E, A.replace('noon', 'dusk'), D)];
      await open(original, text);
      assert.equal(await run('rejectAll'), true);
      assert.deepEqual(await texts(), [original, original]);
      await page.evaluate(() => host.focus());
      await page.keyboard.press('ControlOrMeta+z');
      assert.deepEqual(await texts(), [original, text]);

      await open(original, text, { readOnly: true });
      await click(markOf('inserted', 'dusk'));
      await markOf('inserted', 'dusk', PICKED).waitFor();
      assert.deepEqual(await buttons(), ['Accept']);
      const index = await page.evaluate(() => host.changes().findIndex(({ isDecidable }) => isDecidable));
      assert.deepEqual([await run('rejectChangeAt', index), await run('rejectAll')], [false, false]);
      assert.equal(await run('acceptAll'), true);
      assert.deepEqual(await texts(), [text, text]);
    });

    test('an index is of the list that was last given, and is refused if another change has taken its place', async () => {
      const original = 'Pay 10 now.\n\nSign in May.';
      for (const command of ['acceptChangeAt', 'rejectChangeAt', 'selectChangeAt']) {
        await open(original, 'Pay 10 now.\n\nSign in June.');
        const outcome = await page.evaluate(async (command) => {
          host.edit(5, 5, '0');
          const done = [host.run(command, 0), host.run(command, 1)];
          await Promise.resolve();
          return [done, told];
        }, command);
        assert.deepEqual(outcome, [
          [false, false],
          [['May → June'], ['10 → 100', 'May → June']],
        ]);
        assert.deepEqual(await texts(), [original, 'Pay 100 now.\n\nSign in June.']);
        assert.equal(await run(command, 0), true);
      }
      await open(original, 'Pay 10 now.\n\nSign in June.');
      const done = await page.evaluate(() => {
        host.edit(26, 26, '\n\nMore.');
        const kept = host.run('selectChangeAt', 0);
        host.edit(5, 5, '0');
        host.changes();
        return [kept, host.run('acceptChangeAt', 0), host.texts()[0]];
      });
      assert.deepEqual(done, [true, true, original.replace('10', '100')]);
    });

    test('a pick outlasts edits elsewhere, settings and other decisions, and once it is gone nothing is decided', async () => {
      const original = paragraphs('Keep this.', E, 'Buyer pays the fee on time.', 'The end.');
      const text = paragraphs('Keep this.', 'Seller pays the fee on time.', 'The end.');
      const pickThen = async (act) => {
        await open(original, text);
        await click(markOf('deleted', 'Notices'));
        await markOf('deleted', 'Notices', PICKED).waitFor();
        await page.evaluate(act);
      };
      for (const act of [
        `host.edit(${text.length}, ${text.length}, ' More.')`,
        `host.edit(0, 0, 'Do ')`,
        `host.configure(false)`,
        `host.edit(0, 4, 'Retain'); host.run('acceptChangeAt', host.changes().findIndex((each) => each.oldText === 'Keep'))`,
        `host.edit(0, 4, 'Retain'); host.run('rejectChangeAt', host.changes().findIndex((each) => each.oldText === 'Keep'))`,
      ]) {
        await pickThen(act);
        await markOf('deleted', 'Notices', PICKED).waitFor();
        assert.equal(await run('rejectChange'), true, act);
        assert.ok((await texts())[1].includes(paragraphs(E, 'Seller')), act);
      }
      await pickThen(`host.edit(10, 10, ${JSON.stringify(`\n\n${E}`)})`);
      assert.deepEqual([await run('rejectChange'), await run('acceptChange'), await buttons()], [false, false, []]);
      assert.deepEqual([await run('nextChange'), await run('rejectChange')], [true, true]);
    });

    test('buttons leave a struck line in sight, can be read out, and take no double click', async () => {
      const versions = ['- apples\n- pears and quinces\n- plums\n\nMay.', '- apples\n- plums\n\nJune.'];
      await open(...versions);
      await click(markOf('deleted', 'pears'));
      const accept = page.getByRole('button', { name: 'Accept' });
      await accept.waitFor({ timeout: 3000 });
      const [line, button] = [await markOf('deleted', 'pears').boundingBox(), await accept.boundingBox()];
      assert.ok(button.x >= line.x + line.width || button.y + button.height <= line.y + 1);
      await page.mouse.move(button.x + 5, button.y + 5);
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
      assert.deepEqual(await texts(), versions);
      await page.evaluate(() => host.configure(true));
      assert.deepEqual(await buttons(), ['Accept']);
    });

    test('a click picks what is under the pointer, at the edge of a mark and within a selection', async () => {
      const versions = ['# T\n\nPay the fee now. May.', '# T\n\nPay [the big](http://a.b) fee now. June.'];
      await open(...versions);
      await markOf('inserted', 'big').waitFor();
      const { x, y, width, height } = await markOf('inserted', 'big').boundingBox();
      await page.mouse.click(x + width - 2, y + height / 2);
      await markOf('inserted', 'big', PICKED).waitFor({ timeout: 3000 });

      await open(...versions);
      await page.evaluate(() => [host.focus(), host.selectAll()]);
      await click(markOf('inserted', 'June'));
      await markOf('inserted', 'June', PICKED).waitFor({ timeout: 3000 });
    });

    test('onChanges hears of typing, and may edit', async () => {
      await page.evaluate((original) => {
        window.host?.destroy();
        window.told = [];
        const onChanges = (changes) => {
          told.push(changes.map(({ newText }) => newText));
          host.run('rejectAll');
        };
        window.host = mount(document.querySelector('main'), original, false, { original, onChanges });
        host.focus();
      }, A);
      await page.keyboard.insertText('Now ');
      await page.waitForFunction(() => told.length >= 3);
      assert.deepEqual(
        [await page.evaluate(() => told), await texts()],
        [
          [[], ['Now'], []],
          [A, A],
        ],
      );
    });
  });
}
