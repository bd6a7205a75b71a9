import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { after, afterEach, test } from 'node:test';
import { needsShared, shared } from '../support/shared.mjs';
import { book, startViewerHost } from '../support/viewer.mjs';

const host = await startViewerHost();
afterEach(() => host.closePages());
after(() => host.close());

const BOOK = book();

test('a book scrolls either way with no jump, blank or drift, in few elements', async () => {
  const page = await host.open(BOOK);
  const found = await page.evaluate(async () => {
    const scroller = find('.scroller');
    const top = (node) => node.getBoundingClientRect().top;
    const worst = { jump: 0, drift: 0, blank: 0, elements: 0 };
    const move = async (by) => {
      const seen = findAll('.line').find((line) => top(line) > top(scroller) + Math.max(by, 0));
      const expected = top(seen) - by;
      scroller.scrollTop += by;
      await painted();
      worst.jump = Math.max(worst.jump, Math.abs(top(seen) - expected));
      worst.elements = Math.max(worst.elements, findAll('*').length);
      worst.blank = Math.max(worst.blank, top(find('.line')) - top(scroller));
      for (const row of findAll('.row')) {
        const [left, right] = [...row.querySelectorAll('.part')];
        const isSameEntry = left.textContent.split(' ')[1] === right.textContent.split(' ')[1];
        worst.drift = Math.max(worst.drift, isSameEntry ? Math.abs(top(left) - top(right)) : Infinity);
      }
    };
    for (const share of [0.1, 0.5, 0.9]) {
      scroller.scrollTop = share * scroller.scrollHeight;
      await painted();
      for (const by of [-700, -700, -300, -700, 700, 700, 700, 700, 700]) await move(by);
    }
    scroller.scrollTop = scroller.scrollHeight;
    await painted();
    const gap = scroller.getBoundingClientRect().bottom - findAll('.line').at(-1).getBoundingClientRect().bottom;
    return { ...worst, gap: Math.abs(gap), changes: viewer.changes.length };
  });
  assert.equal(found.changes, 2000);
  assert.ok(found.jump <= 1 && found.gap <= 1 && found.drift === 0 && found.blank === 0, JSON.stringify(found));
  assert.ok(found.elements < 2000, `${found.elements} elements`);
  await page.getByRole('searchbox').fill('e4203x');
  assert.equal(await page.locator('.new .part', { hasText: 'e4203x' }).count(), 1);
  assert.deepEqual(page.problems, []);
});

test('a new comparison keeps the place while either text is edited, and another pair starts at the top', async () => {
  const page = await host.open(BOOK.map((text) => text.slice(0, 300_000)));
  const found = await page.evaluate(async () => {
    const scroller = find('.scroller');
    scroller.scrollTop = scroller.scrollHeight / 2;
    await painted();
    const name = findAll('.new .part')
      .find((part) => part.getBoundingClientRect().top > 100)
      .textContent.split(' ')[1];
    const top = () =>
      findAll('.new .part')
        .find((part) => part.textContent.includes(name))
        .getBoundingClientRect().top;
    const start = top();
    const shifts = [];
    for (const [before, after] of [
      ['', 'A new first paragraph.\n\n'],
      ['Another, at some length.\n\n', ''],
    ]) {
      viewer.comparison = anchorline.compare(before + viewer.comparison.old.text, after + viewer.comparison.new.text);
      await painted();
      shifts.push(Math.abs(top() - start) <= 1);
    }
    viewer.comparison = anchorline.compare('Other words.\n\n'.repeat(200), 'Unlike lines?\n\n'.repeat(200));
    return [...shifts, scroller.scrollTop];
  });
  assert.deepEqual(found, [true, true, 0]);
});

test('in real documents, every change has a mark to go to', needsShared, async () => {
  const page = await host.open(['', '']);
  for (const name of ['react-ar-performance', 'rustbook-zh-box', 'holacracy-reorder-b']) {
    const texts = ['old', 'new'].map((side) => readFileSync(shared(`corpus/pairs/${name}/${side}.md`), 'utf8'));
    const unmarked = await page.evaluate((texts) => {
      viewer.comparison = anchorline.compare(...texts);
      return viewer.changes.flatMap(() => {
        viewer.next();
        return find('.part .current') ? [] : find('.unseen[role=status]').textContent;
      });
    }, texts);
    assert.deepEqual(unmarked, [], name);
  }
  assert.deepEqual(page.problems, []);
});
