// Reviewing on the page: decisions outlive a change of input, and the reader keeps their place.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { contract, contractFile } from '../support/contract.mjs';
import {
  answering,
  asksBeforeLeaving,
  box,
  compared,
  drop,
  press,
  savedFromMenu,
  settled,
  shown,
  usePage,
} from '../support/page.mjs';

import { wordFileOf } from '../support/word-file.mjs';

const visit = usePage();
const viewer = (page) => page.locator('anchorline-viewer');
const result = (page) => viewer(page).evaluate(({ result }) => result);
const question = (page) => shown(page, '.set-aside');
const decide = (page, verdict, words) =>
  page.getByRole('button', { name: new RegExp(`^${verdict}: .*${words}`) }).click();
const act = async (page, action) => {
  await action;
  await settled(page);
};
/** Each entry that is decided, as in "rejected 30 → 45 days". */
const decided = (page) =>
  viewer(page).evaluate(({ changes, decisions }) =>
    Object.entries(decisions).flatMap(([verdict, indexes]) =>
      changes.filter(({ revisions: [first] }) => indexes.includes(first)).map(({ summary }) => `${verdict} ${summary}`),
    ),
  );

const lease = (days, fee, who) =>
  `Pay in ${days} days.\n\nThe ${fee} is due in advance.\n\nThe ${who} insures the building.\n`;
const [BEFORE, AFTER] = [lease(30, 'fee', 'tenant'), lease(45, 'Fee', 'owner')];

test('decisions outlive an option, an edit, a new file and a swap, and the page asks about the rest', () =>
  visit(async (page) => {
    await drop(page, { 'old.txt': BEFORE, 'new.txt': AFTER });
    await decide(page, 'Reject', '45 days');
    await decide(page, 'Reject', 'Fee');
    await decide(page, 'Accept', 'owner');
    await savedFromMenu(page, 'Patch');
    const all = ['accepted tenant → owner', 'rejected 30 → 45 days', 'rejected fee → Fee'];

    await page.getByText('Options').click();
    await act(page, page.getByLabel('Ignore upper').check());
    assert.deepEqual(await decided(page), all.slice(0, 2));
    assert.match(await question(page).textContent(), /1 decision no longer fits.*fee → Fee \(rejected\)/s);
    assert.ok(await asksBeforeLeaving(page));
    await act(page, press(page, 'Go back'));
    assert.deepEqual([await decided(page), await page.getByLabel('Ignore upper').isChecked()], [all, false]);
    assert.ok(await question(page).isHidden());
    // The decision that came back is in no download made while it was away.
    assert.ok(await asksBeforeLeaving(page));

    await press(page, 'Paste or edit');
    await act(page, box(page, 'Revised').fill(`Pay nothing yet.\n\n${AFTER}`));
    assert.deepEqual(await decided(page), all);
    await act(page, box(page, 'Revised').fill(''));
    await act(page, box(page, 'Revised').fill(lease(450, 'Fee', 'owner')));
    assert.deepEqual(await decided(page), [all[0], all[2]]);
    await answering(page, 'no', () => press(page, 'Go back'));
    assert.match(await box(page, 'Revised').inputValue(), /450/);
    await drop(page, { 'v3.txt': `A lease.\n\n${AFTER}\nKeys are held.\n` }, shown(page, '.slot').last());
    assert.deepEqual([await decided(page), await question(page).isHidden()], [all, true]);

    await drop(page, { 'new.txt': AFTER }, shown(page, '.slot').last());
    await act(page, press(page, 'Swap'));
    assert.equal(await result(page), lease(30, 'fee', 'owner'));
    assert.match(await shown(page, '.told').textContent(), /what you accepted is now rejected/);

    await act(page, box(page, 'Original').fill(lease(45, 'Fee', 'tenant')));
    await press(page, 'Discard');
    await act(page, box(page, 'Original').fill(AFTER));
    assert.deepEqual(await decided(page), ['accepted 45 → 30 days', 'accepted Fee → fee']);
  }));

test('a decision stays with its own change among many that read alike, and with a clause that moved', () =>
  visit(async (page) => {
    const rows = (...days) => days.map((own, at) => `Invoice ${'ABCD'[at]} is due in ${own} days.\n`).join('\n');
    await drop(page, { 'old.txt': rows(30, 30, 30, 30), 'new.txt': rows(45, 45, 45, 45) });
    await viewer(page).evaluate((viewer) => Object.assign(viewer, { decisions: { accepted: [], rejected: [2] } }));
    await drop(page, { 'new.txt': rows(30, 45, 45, 45) }, shown(page, '.slot').last());
    assert.equal(await result(page), rows(30, 45, 30, 45));

    await act(page, press(page, 'Example'));
    await press(page, 'Reject all');
    await press(page, 'Paste or edit');
    await act(page, box(page, 'Revised').fill(contract('v2').replace('Timesheets, receipts', 'Timesheets, bills')));
    assert.ok(await question(page).isHidden());
    assert.equal(await result(page), contract('v1').replace('Timesheets, receipts', 'Timesheets, bills'));
  }));

test('a clause that lands elsewhere is another change, and a swap is known by the files', () =>
  visit(async (page) => {
    const [deposit, rent, garden, heading, notices] = [
      'The deposit is refundable in full within ten days of the end of the term, with interest at the usual rate.',
      'The rent is due on the first day of each month, by transfer to the account that the owner names.',
      'The tenant keeps the garden tidy and the gutters clear, and reports any leak without delay.',
      '# Only if the tenant defaults',
      'Notices go by post to the addresses above.',
    ];
    const text = (...blocks) => `${blocks.join('\n\n')}\n`;
    for (const original of [text(deposit, rent, garden, heading, notices), text(rent, garden, heading, notices)]) {
      await drop(page, { 'old.md': original, 'new.md': text(rent, garden, deposit, heading, notices) });
      await press(page, 'Accept all');
      await drop(page, { 'v3.md': text(rent, garden, heading, deposit, notices) }, shown(page, '.slot').last());
      assert.deepEqual([await decided(page), await question(page).isVisible()], [[], true]);
      await press(page, 'Discard');
    }

    const file = (look) => wordFileOf(`<w:p><w:r><w:rPr>${look}</w:rPr><w:t>Not refundable.</w:t></w:r></w:p>`);
    await viewer(page).evaluate((viewer) => Object.assign(viewer, { decisions: { accepted: [], rejected: [] } }));
    await drop(page, { 'old.docx': file(''), 'new.docx': file('<w:strike/>') });
    await press(page, 'Reject all');
    await act(page, press(page, 'Swap'));
    assert.match((await decided(page)).join(), /^accepted .*no longer struck through$/);
    // With no current change, R goes to one that is open, and there is none.
    for (const key of 'rr') await page.keyboard.press(key);
    assert.match((await decided(page)).join(), /^accepted /);
  }));

test('asks before it starts afresh or is left, until the decisions are downloaded', () =>
  visit(async (page) => {
    await drop(page, { 'a.txt': 'Pay in ten days.', 'b.txt': 'Pay in two days.' });
    assert.equal(await asksBeforeLeaving(page), false);
    await decide(page, 'Reject', 'two');
    const others = ['c', 'd'].map((name) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(name) }));
    const open = () => shown(page, '[type=file]').first().setInputFiles(others);
    for (const input of [() => press(page, 'Example'), () => press(page, 'Clear'), open]) {
      await answering(page, 'no', input);
      assert.equal(await result(page), 'Pay in ten days.');
    }
    await page.getByRole('link', { name: 'Merge' }).click();
    assert.equal(await asksBeforeLeaving(page), true);
    await page.getByRole('link', { name: 'Compare' }).click();
    await answering(page, 'yes', open);
    assert.deepEqual(await compared(page), ['c', 'd']);
    assert.deepEqual([await asksBeforeLeaving(page), await question(page).isHidden()], [false, true]);
    await decide(page, 'Reject', '');
    await savedFromMenu(page, 'Reviewed');
    assert.equal(await asksBeforeLeaving(page), false);

    await shown(page, '.downloads summary').click();
    await page.getByRole('button', { name: /^Patch/ }).click();
    assert.match(await shown(page, '.problem').textContent(), /no patch to save/);
  }));

test('"Reject all" keeps to the filter, and A goes to every flagged reference', () =>
  visit(async (page) => {
    await page.getByLabel('Kind of change to show').selectOption('move');
    await press(page, 'Reject 3 listed');
    assert.deepEqual(
      (await decided(page)).map((entry) => entry.split(' ', 2).join(' ')),
      Array(3).fill('rejected moved'),
    );
    await page.getByLabel('Kind of change to show').selectOption('');

    // The focus is where a download leaves it.
    await savedFromMenu(page, 'List of changes');
    const said = [];
    for (let presses = 0; presses < 30; presses++) {
      await page.keyboard.press('a');
      said.push(await viewer(page).locator('.unseen[role=status]').textContent());
    }
    assert.ok(
      said.some((text) => /Stale reference/.test(text)) && said.some((text) => /Dangling reference/.test(text)),
    );
    await page.getByRole('button', { name: 'Accept all' }).waitFor();
    assert.equal((await decided(page)).filter((entry) => entry.startsWith('rejected')).length, 3);
  }));

test('a swap keeps the place, new files start at the top of an unfiltered list, and N works at once', () =>
  visit(async (page) => {
    const isOnScreen = (words) =>
      viewer(page)
        .locator('.lines')
        .getByText(words)
        .first()
        .evaluate((line) => line.getBoundingClientRect().top > 100 && line.getBoundingClientRect().top < innerHeight);
    assert.ok(await isOnScreen('must quote the purchase order'));
    await viewer(page).locator('.scroller').dispatchEvent('wheel');
    await act(page, press(page, 'Swap'));
    assert.ok(await isOnScreen('must quote the purchase order'));

    const list = viewer(page).locator('.entry-scroller');
    await page.getByLabel('Kind of change to show').selectOption('edit');
    await list.evaluate((list) => list.scrollTo(0, 300));
    await page.getByRole('button', { name: 'Open file for Original' }).focus();
    await drop(page, { 'v1.docx': contractFile('v1.docx'), 'v2.docx': contractFile('v2.docx') });
    assert.equal(await list.evaluate(({ scrollTop }) => scrollTop), 0);
    await page.keyboard.press('n');
    assert.equal(await viewer(page).locator('.position').textContent(), '1 of 34');
  }));

test('each entry says where it is, and what a reader would see', () =>
  visit(async (page) => {
    const entries = async (before, after) => {
      await drop(page, { 'old.md': before, 'new.md': after });
      return viewer(page).evaluate(({ changes }) => changes.map(({ place, summary }) => `${place}: ${summary}`));
    };
    const terms = (who, target, rate, end) =>
      `---\ntitle: ${who}\n---\n\n## A. Accounts\n\n### 1. Age\n\nYou must be old enough.\n\n## B. Fees\n\n### 1. Rates\n\n` +
      `See the [list of rates](${target}) for each plan.\n\nEach seat costs ${rate} a month in all.\n\nNothing else is due${end} at any time.\n`;
    const after = terms('Them', '/b', '[**ten** &amp; a half](/c) `2*3`', '\u200b');
    assert.deepEqual((await entries(terms('Us', '/a', 'nine', ''), after)).sort(), [
      'B.1: added “<U+200B>”',
      'B.1: link changed: /a → /b',
      'B.1: nine → ten & a half 2*3',
      'front matter: Us → Them',
    ]);

    const lists = (word) => `## Fees\n\n1. Pay ${word}.\n\n## Notices\n\n1. Write to us.\n`;
    assert.deepEqual(await entries(lists('monthly'), lists('weekly')), ['1 under “Fees”: monthly → weekly']);

    const clauses = (...all) => all.map((words, at) => `${at + 1}. ${words} are dealt with here.\n`).join('\n');
    await entries(clauses('Fees', 'Taxes', 'Notices'), clauses('Fees', 'Audits of every kind', 'Taxes', 'Notices'));
    assert.match((await savedFromMenu(page, 'List of changes')).text, /"2–3 → 3–4 \(2 labels\)","2, 3","3, 4"/);
  }));

test('in right-to-left text an old and a new figure stand apart, the old one first', () =>
  visit(async (page) => {
    const text = (days, fee) =>
      `يجب الدفع خلال ${days} يوما.\n\nThe parties agree that in every case the words يجب دفع ${fee} دولار apply.\n`;
    await drop(page, { 'old.md': text(30, '**10**'), 'new.md': text(45, 20) });
    await press(page, 'Inline');
    const boxOf = (mark, words) => viewer(page).locator(`.lines ${mark}`, { hasText: words }).boundingBox();
    for (const [before, after] of [
      ['30', '45'],
      ['10', '20'],
    ]) {
      const [old, now] = [await boxOf('del', before), await boxOf('ins', after)];
      assert.ok(
        old.x - (now.x + now.width) >= 2,
        `${before} is at ${old.x}, and ${after} ends at ${now.x + now.width}`,
      );
    }
  }));
