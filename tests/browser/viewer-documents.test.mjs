// What only a Word file holds, as the viewer and the saved page show it.
import assert from 'node:assert/strict';
import { after, afterEach, before, test } from 'node:test';
import { startViewerHost } from '../support/viewer.mjs';

let host;
before(async () => {
  host = await startViewerHost();
});
afterEach(() => host.closePages());
after(() => host.close());

/** A Doc as `readDocx` gives one. A block's `marks` are [words, type, value], and a row's cells are parted by tabs. */
function wordDoc(blocks, warnings = []) {
  const doc = { format: 'docx', text: '', blocks: [], marks: [], warnings };
  for (const { kind = 'paragraph', label = null, text, marks = [] } of blocks) {
    const start = doc.text.length;
    const bodyStart = start + (label ? label.length + 1 : 0);
    const spanOf = (words) => ({
      start: bodyStart + text.indexOf(words),
      end: bodyStart + text.indexOf(words) + words.length,
    });
    const row = kind === 'row' && { table: 0, cells: text.split('\t').map(spanOf) };
    doc.text += `${label ? `${label} ` : ''}${text}\n\n`;
    doc.blocks.push({ kind, label, level: 0, start, bodyStart, end: bodyStart + text.length, ...row });
    doc.marks.push(...marks.map(([words, type, value]) => ({ ...spanOf(words), type, value })));
  }
  return doc;
}

const lease = (version, ...extra) =>
  wordDoc([
    { kind: 'heading', text: 'Lease' },
    { text: 'The plan of the premises is \ufffc as surveyed.', marks: [['\ufffc', 'picture', version]] },
    { text: 'The house rules are on the website.', marks: [['website', 'link', `https://${version}.invalid`]] },
    ...extra,
    { text: 'Rent is due monthly.\ufffc', marks: [['\ufffc', 'object', 'footnote']] },
    { kind: 'row', label: '1.', text: `Deposit\tHeld in trust.\nReturned in the ${version} year.` },
    { kind: 'note', label: 'i', text: `On the first day of the ${version} month.` },
    { kind: 'running', text: `Confidential draft of the ${version} lease` },
  ]);

async function open(docs, options) {
  const page = await host.open(undefined, options);
  await page.evaluate(async (docs) => {
    await define();
    viewer.comparison = anchorline.compare(...docs);
    await painted();
  }, docs);
  return page;
}

test('shows pictures, notes, headers and cells as such, and lists what the text cannot show', async () => {
  const page = await open([lease('old'), lease('new', { text: '\ufffc', marks: [['\ufffc', 'object', 'chart']] })]);
  const listed = await page.evaluate(() => viewer.changes.map(({ about, summary, place }) => [about, summary, place]));
  assert.deepEqual(
    listed.map(([about, summary]) => `${about}: ${summary}`),
    [
      'picture: picture changed',
      'object: object added',
      'link: link changed: https://old.invalid → https://new.invalid',
      ...Array(3).fill('wording: old → new'),
    ],
  );
  assert.deepEqual(
    listed.slice(-2).map(([, , place]) => place),
    ['note i', 'header or footer'],
  );

  const saved = await page.context().browser().newPage();
  await saved.setContent(await page.evaluate(() => anchorline.toHtml(viewer.comparison)));
  for (const shown of [page, saved]) {
    const texts = (selector) => shown.locator(selector).allInnerTexts();
    assert.deepEqual(await texts('.old .object del'), ['Picture']);
    assert.deepEqual(await texts('.new .object ins'), ['Picture', 'Object']);
    assert.equal((await texts('.note.unseen-edit'))[0], 'picture changed');
    assert.deepEqual(await texts('.new sup'), ['i']);
    assert.deepEqual(await texts('.new h2'), ['Lease']);
    assert.deepEqual(await texts('.new td'), ['1. Deposit', 'Held in trust.\nReturned in the new year.']);
    assert.deepEqual(await texts('.new :is(.block-note, .block-running) ins'), ['new', 'new']);
    assert.ok(!(await texts('.redline'))[0].includes('\ufffc'));
  }
});

test('shows a header that the other format lacks as not compared, and not as a change', async () => {
  const page = await open([
    wordDoc([{ text: 'The same words.' }, { kind: 'running', text: 'Draft' }]),
    'The same words.',
  ]);
  assert.deepEqual(await page.locator('.old .part').last().locator('.body, .note').allInnerTexts(), [
    'Draft',
    'not compared',
  ]);
  assert.equal(await page.locator('del, ins').count(), 0);
  assert.deepEqual(await page.evaluate(() => viewer.changes), []);
});

test('shows warnings when narrow and on paper, and never vouches for what was not read', async () => {
  const same = [{ text: 'The same words.' }];
  const page = await open([wordDoc(same, ['A chart was left out.']), wordDoc(same)], { width: 390 });
  const warning = page.getByText('Original: A chart was left out.');
  assert.ok(await warning.isVisible());
  assert.equal(await page.locator('.position').textContent(), 'No changes in what was compared');
  await page.emulateMedia({ media: 'print' });
  assert.ok(await warning.isVisible());

  const scan = { ...wordDoc([], ['Page 1 has no text.']), format: 'pdf' };
  const scans = await open([scan, scan]);
  assert.equal(await scans.locator('.outcome .summary').textContent(), 'No text to compare');
  assert.ok(await scans.getByText('Both versions: Page 1 has no text.').isVisible());
  assert.doesNotMatch(await scans.evaluate(() => anchorline.toHtml(viewer.comparison)), /No changes|is the same/);
});
