// Which file the page takes for which, and what it makes of files that are not what they seem.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { redlineDocx } from 'anchorline/docx';
import { inRoleOrder } from '../../www/shell/roles.ts';
import { contract, contractFile } from '../support/contract.mjs';
import { box, compared, drop, press, settled, shown, usePage } from '../support/page.mjs';

const visit = usePage();
const HOUR = 3_600_000;

test('files are ordered by their versions, dates and stages, and else by when they were saved', () => {
  // Node 20 has none.
  Object.defineProperty(globalThis, 'navigator', { value: { languages: ['de', 'en-US@posix'] }, configurable: true });
  const roles = [{ words: ['old'] }, { words: ['new'] }];
  const NAMES = 'the names';
  // The earlier name, the later, and what the order is a guess from.
  const cases = [
    ['z old.md', 'a.md'],
    ['New York lease v9.md', 'New York lease v10.md'],
    ['lease v1.2 (returned).md', 'lease v1.10 (sent).md'],
    ['z 2030-11-28.md', 'a 20301203.md'],
    ['lease 28.11.2030.md', 'lease 03.12.2030.md'],
    ['lease 12-28-30.md', 'lease 01-03-31.md'],
    ['November 28th, 2030.md', '3 Dec 2030.md'],
    ['Agreement 28 Nov.docx', 'Agreement 3 Dec.docx', NAMES],
    ['Lease draft 28 Nov.md', 'Lease draft 3 Dec.md', NAMES],
    ['Lease version 28.11.2030.md', 'Lease version 03.12.2030.md'],
    ['Lease rev 28.11.2030.md', 'Lease rev 03.12.2030.md'],
    ['Lease v1.2 2030-12-03.md', 'Lease v1.3 2030-11-28.md', NAMES],
    ['Lease v1.2 2030-11-28.md', 'Lease v1.3 2030-11-28.md'],
    ['Budget v1.3 2030.md', 'Budget v2.1 2030.md'],
    ['z v1001.md', 'a v1002.md'],
    ['Invoice 123456 v1.md', 'Invoice 123456 v2.md'],
    ['New lease 123456 v1.md', 'Lease 123456 v2.md', NAMES],
    ['Lease v2030-11-28 1700.md', 'Lease v2030-12-03 0900.md'],
    ['Lease version 03.11.30.md', 'Lease version 28.12.30.md', NAMES],
    ['Lease v03112030.md', 'Lease v28122030.md', NAMES],
    ['Policy rev 01-2030.md', 'Policy rev 12-2030.md', NAMES],
    ['spec version 1.10.12.md', 'spec version 2.1.11.md'],
    ['Lease draft 3 version 1.md', 'Lease draft 1 version 2.md', NAMES],
    ['Vertrag v.28.11.2030.md', 'Vertrag v.03.12.2030.md'],
    ['z v2030-11-28.md', 'a v2030-12-03.md'],
    ['z draft 9.md', 'a draft 10.md'],
    ['spec v1.10.12.txt', 'spec v2.1.11.txt'],
    ['NDA v1 May.md', 'NDA v2 Jan.md', NAMES],
    ['Lease v1.md', 'Lease Old Street v2.md', NAMES],
    ['Offer to April 28 Nov 2030.md', 'Offer to April 3 Dec 2030.md'],
    ['28 Dec.md', '3 Jan.md', NAMES],
    ['Vertrag 28. Oktober.md', 'Vertrag 3. Dezember.md', NAMES],
    ['Agreement (sent).docx', 'Agreement (returned).docx', NAMES],
    ['lease.docx', 'final lease.pdf', NAMES],
    ['bail.md', 'bail présent.md', NAMES],

    ['lease.docx', 'lease (1).docx', NAMES],
    ['lease 9.md', 'lease 10.md', NAMES],
  ];
  const order = (files) => {
    const [one, other] = [files, files.toReversed()].map((given) => inRoleOrder(given, roles));
    assert.deepEqual(one, other);
    return [...one.files.map(({ name }) => name), one.guess];
  };
  for (const [earlier, later, guess] of cases) {
    // The names outweigh the times, which a download resets.
    const files = [
      { name: earlier, lastModified: 9 * HOUR },
      { name: later, lastModified: HOUR },
    ];
    assert.deepEqual(order(files), [earlier, later, guess]);
  }
  for (const [earlier, later] of [
    ['zoe.md', 'abe.md'],
    ['04-03-2030.md', '03-04-2030.md'],
  ]) {
    const files = [
      { name: earlier, lastModified: HOUR },
      { name: later, lastModified: 9 * HOUR },
    ];
    assert.deepEqual(order(files), [earlier, later, 'when the files were saved']);
  }
  assert.deepEqual(
    order([
      { name: 'b', lastModified: 5 },
      { name: 'a', lastModified: 9 },
    ]),
    ['a', 'b', 'the alphabet'],
  );
});

test('says when the order is a guess, until the user has seen to it', () =>
  visit(async (page) => {
    await drop(page, { 'Agreement (returned).txt': 'two', 'Agreement (sent).txt': 'one' });
    assert.deepEqual(await compared(page), ['one', 'two']);
    assert.match(await shown(page, '.told').innerText(), /^The order is a guess.*sent.*, then .*returned/);
    await press(page, 'Change');
    await settled(page);
    assert.deepEqual([await compared(page), await shown(page, '.told').isHidden()], [['two', 'one'], true]);
    await drop(page, { 'v2.txt': 'two', 'v1.txt': 'one' });
    assert.ok(await shown(page, '.told').isHidden());
  }));

test('a file that is no document replaces nothing, and the same file twice is said to be so', () =>
  visit(async (page) => {
    const [v1, lock] = [contractFile('v1.docx'), `\x03Ann${' '.repeat(50)}`];
    const refusals = [
      [{ 'a.docx': '' }, /a\.docx.* is empty/],
      [{ 'a.PDF': '' }, /a\.PDF.* is empty/],
      [{ '~$reement.docx': lock }, /~\$reement\.docx.* lock/],
      [{ 'scan.jpg': Buffer.from([0xff, 0xd8, 0xff, 0xe0]) }, /JPEG picture.*OCR/],
      [{ 'scan.heic': '\0\0\0\x18ftypheic' }, /HEIC picture.*OCR/],
    ];
    for (const [files, message] of refusals) {
      await drop(page, files, shown(page, '.slot').last());
      assert.match(await shown(page, '.problem').textContent(), message);
      assert.deepEqual(await compared(page), [contract('v1'), contract('v2')]);
    }
    await drop(page, { 'v1.txt': '', 'v2.docx': '<p>Sign in to download this file.' });
    assert.match(
      await shown(page, '.messages .warnings').innerText(),
      /^v1\.txt: .* empty.*v2\.docx: .* read as text/s,
    );

    const said = () =>
      page
        .locator('anchorline-viewer')
        .evaluate(({ shadowRoot }) =>
          ['.warnings', '.position'].map((part) => shadowRoot.querySelector(part).textContent),
        );
    await drop(page, { 'a.docx': v1, '~$a.docx': lock, 'b.docx': v1 });
    assert.deepEqual(await said(), ['', 'No changes: the two files are identical']);
    await drop(page, { 'a.pdf': contractFile('v1.pdf'), 'b.pdf': contractFile('v1.pdf') });
    assert.equal((await said())[0].trim(), 'No changes: the two files are identical');
  }));

test('what is pasted into the example takes its place, and typing edits it', () =>
  visit(
    async (page) => {
      const paste = async (text) => {
        await page.evaluate((text) => navigator.clipboard.writeText(text), text);
        await page.keyboard.press('ControlOrMeta+v');
        await settled(page);
      };
      await press(page, 'Paste or edit');
      await paste('Pay in ten days.');
      await box(page, 'Revised').click();
      await paste('Pay in two days.');
      assert.deepEqual(await compared(page), ['Pay in ten days.', 'Pay in two days.']);

      await press(page, 'Example');
      await settled(page);
      await box(page, 'Revised').press('x');
      await settled(page);
      assert.deepEqual(await compared(page), [contract('v1'), `x${contract('v2')}`]);
    },
    { permissions: ['clipboard-write'] },
  ));

test('a file that is not UTF-8 can be reopened in another encoding', () =>
  visit(async (page) => {
    await drop(page, { 'v1.txt': Buffer.from([0xc4, 0xe0]), 'v2.txt': 'Да' });
    const picker = page.getByLabel('Encoding of v1.txt');
    await picker.focus();
    for (const [encoding, text] of [
      ['windows-1251', 'Да'],
      ['', 'Äà'],
    ]) {
      await picker.selectOption(encoding);
      await page.waitForFunction(
        (text) => document.querySelector('anchorline-viewer').comparison.old.text === text,
        text,
      );
      assert.ok(await picker.evaluate((picker) => picker.matches(':focus')));
    }
    assert.equal(await shown(page, '.encoding').count(), 1);

    await drop(page, { 'v1.txt': Buffer.from('30 £', 'latin1'), 'v2.txt': Buffer.from('30 ¥', 'latin1') });
    for (const name of ['v1.txt', 'v2.txt']) {
      await page.getByLabel(`Encoding of ${name}`).selectOption('utf-8');
      await shown(page, '.messages li')
        .filter({ hasText: `${name}: The text has U+FFFD` })
        .waitFor();
    }
    assert.equal(await page.locator('anchorline-viewer .position').textContent(), 'No changes in what was compared');
  }));

test('on a phone the redline has most of the screen, and both pages have one masthead that fits', () =>
  visit(
    async (page) => {
      const textTop = async () => (await page.locator('anchorline-viewer .scroller').boundingBox()).y;
      const masthead = () =>
        page.locator('nav a:visible').evaluateAll((links) => ({
          links: links.map(({ href }) => new URL(href).hash || 'editors'),
          fits:
            links.every((link) => link.getBoundingClientRect().right <= innerWidth) &&
            document.documentElement.scrollWidth <= innerWidth,
        }));
      assert.ok((await textTop()) < 568 / 4.5, `the text starts at ${await textTop()}`);
      const { bytes: tracked } = redlineDocx(contractFile('v1.docx'), contractFile('v2.docx'));
      await drop(page, { 'v1.docx': contractFile('v1.docx'), 'v2.docx': tracked });
      assert.ok((await textTop()) < 568 / 3.5, `with warnings the text starts at ${await textTop()}`);
      await page.getByText(/^\d+ warnings?$/).click();
      await page.getByText(/has tracked changes/).waitFor();

      await page.getByRole('button', { name: 'v1.docx → v2.docx' }).click();
      await press(page, 'Swap');
      await settled(page);
      await page.keyboard.press('/');
      assert.ok(await page.getByRole('searchbox').evaluate((field) => field.matches(':focus')));

      const expected = { links: ['#compare', '#merge', '#check', 'editors'], fits: true };
      assert.deepEqual(await masthead(), expected);
      await page.getByRole('link', { name: 'Editors' }).click();
      await page.locator('.cm-editor').waitFor();
      assert.deepEqual(await masthead(), expected);
    },
    { viewport: { width: 320, height: 568 } },
  ));
