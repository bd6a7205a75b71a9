// Word files and PDFs in the page.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { readDocx } from 'anchorline/docx';
import { strFromU8, unzipSync } from 'fflate';
import { contract, contractFile } from '../support/contract.mjs';
import { box, compared, drop, press, saveTracked, settled, shown, usePage } from '../support/page.mjs';
import { needsShared, shared } from '../support/shared.mjs';

const visit = usePage();
const WORD_PAIR = { 'v1.docx': contractFile('v1.docx'), 'v2.docx': contractFile('v2.docx') };

const found = (page) =>
  page
    .locator('anchorline-viewer')
    .evaluate(({ comparison: { old, new: now, summary } }) => [old.format, now.format, summary.moved]);

test('loads each reader once, when the first file of its kind appears, whatever its name', () =>
  visit(async (page) => {
    const loaded = () =>
      page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name.split('/').at(-1)));
    await drop(page, { 'a.docx': 'A PDF starts with %PDF-1.7.', 'b.pdf': 'Plain text.' });
    assert.deepEqual(await found(page), ['text', 'text', 0]);
    assert.deepEqual((await loaded()).sort(), ['main.js', 'style.css']);

    await drop(page, { 'a.txt': contractFile('v1.docx'), 'b.md': contract('v2') });
    assert.deepEqual(await found(page), ['docx', 'markdown', 3]);
    assert.deepEqual((await loaded()).slice(2), ['docx.js']);
    assert.ok(await page.getByText(/^The documents are in different formats/).isVisible());

    await drop(page, { a: contractFile('v1.pdf'), b: contractFile('v2.docx') });
    assert.deepEqual(await found(page), ['pdf', 'docx', 3]);
    assert.deepEqual((await loaded()).slice(2), ['docx.js', 'pdf.js']);
    await shown(page, '.downloads summary').click();
    assert.deepEqual(
      await shown(page, '.downloads')
        .getByRole('button', { name: /tracked|^Patch/ })
        .count(),
      0,
    );
  }));

test('saves two Word files as one with tracked changes, by the author and options given', () =>
  visit(async (page) => {
    const body = ({ bytes }) => strFromU8(unzipSync(bytes)['word/document.xml']);
    await drop(page, WORD_PAIR);
    const redline = await saveTracked(page, 'Buyer & Co');
    assert.equal(redline.name, 'v2-tracked.docx');
    assert.equal(readDocx(redline.bytes).text, (await compared(page))[1]);
    assert.match(body(redline), /<w:moveTo [^>]*w:author="Buyer &amp; Co"/);

    await page.getByText('Options').click();
    await page.getByLabel('Find moved text').uncheck();
    await settled(page);
    assert.doesNotMatch(body(await saveTracked(page)), /<w:moveTo/);
  }));

test('shows what the reader and the writer left out', needsShared, () =>
  visit(async (page) => {
    const single = (name) => readFileSync(shared(`documents/singles/${name}.docx`));
    await drop(page, { 'a.docx': single('tracked-move'), 'b.docx': single('complicated') });
    const warnings = await page.locator('anchorline-viewer .warnings').innerText();
    assert.match(warnings, /Revised: .*comment/i);
    assert.match(warnings, /tracked changes/i);
    await saveTracked(page);
    await shown(page, '.saved-warnings li')
      .filter({ hasText: /^b-tracked\.docx: .*comment/i })
      .first()
      .waitFor();
  }),
);

test('names a file that it cannot read and says why, and keeps what it had', () =>
  visit(async (page) => {
    await drop(page, WORD_PAIR);
    const before = await compared(page);
    const ole = Buffer.concat([Buffer.from('d0cf11e0a1b11ae1', 'hex'), Buffer.alloc(1024)]);
    const blankPage = `%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]>> endobj
trailer <</Root 1 0 R>>
%%EOF`;
    for (const [name, bytes, cause] of [
      ['cut.docx', contractFile('v1.docx').subarray(0, 3000), /cut (off|short)/],
      ['older.docx', ole, /\.doc\b/],
      ['locked.docx', Buffer.concat([ole, Buffer.from('EncryptedPackage', 'utf16le')]), /password/],
      ['scan.pdf', blankPage, /no text/],
    ]) {
      await drop(page, { [name]: bytes, 'fine.txt': 'Fine.' });
      const problem = await shown(page, '.problem').textContent();
      assert.ok(problem.startsWith(`“${name}” was not opened: `), problem);
      assert.match(problem, cause);
      assert.deepEqual(await compared(page), before);
    }
  }));

test('says when a reader did not load, and tries again for the next file', () =>
  visit(async (page) => {
    await page.route('**/docx.js', (route) => route.fulfill({ contentType: 'text/javascript', body: '' }), {
      times: 1,
    });
    await drop(page, { 'v1.docx': WORD_PAIR['v1.docx'] });
    assert.match(await shown(page, '.problem').textContent(), /v1\.docx.*load/);
    await drop(page, WORD_PAIR);
    assert.deepEqual(await found(page), ['docx', 'docx', 3]);
  }));

test('says that a Word file is only text once it is edited, or merged with text', () =>
  visit(async (page) => {
    await drop(page, WORD_PAIR);
    await press(page, 'Paste or edit');
    await page
      .getByRole('button', { name: /^Edit as plain text/ })
      .last()
      .click();
    await box(page, 'Revised').press('x');
    await settled(page);
    assert.match(await shown(page, '.messages').innerText(), /v2\.docx: .*plain text now/);
    assert.notEqual((await found(page))[1], 'docx');

    await drop(page, { ...WORD_PAIR, 'v3.txt': readDocx(WORD_PAIR['v2.docx']).text });
    assert.match(await shown(page, '.messages').innerText(), /v1\.docx, v2\.docx: Only the text is merged/);
    assert.equal(await shown(page, '.headline').textContent(), 'Merged with no conflicts');
  }));
