import assert from 'node:assert/strict';
import { after, afterEach, test } from 'node:test';
import axe from 'axe-core';
import { CONTRACT, startViewerHost } from '../support/viewer.mjs';

const host = await startViewerHost();
afterEach(() => host.closePages());
after(() => host.close());

const button = (page, name) => page.getByRole('button', { name, exact: true });
const isOnScreen = (locator) =>
  locator.evaluate((node) => {
    const [box, screen] = [node, find('.scroller')].map((each) => each.getBoundingClientRect());
    return box.top >= screen.top && box.bottom <= screen.bottom;
  });
const copied = (page) =>
  page.evaluate(() => {
    const clipboardData = new DataTransfer();
    find('.scroller').dispatchEvent(new ClipboardEvent('copy', { clipboardData, bubbles: true }));
    return clipboardData.getData('text/plain');
  });

test('it can be imported where there is no DOM', async () => {
  assert.equal(typeof (await import('anchorline/viewer')).AnchorlineViewer, 'function');
});

test('the first screen shows a move, and each end of a move leads to the other', async () => {
  const page = await host.open(CONTRACT);
  assert.ok(await isOnScreen(button(page, 'moved to 19.3')));
  await button(page, 'moved to 21.3').click();
  assert.ok(await isOnScreen(button(page, 'moved from 4.2')));
  await page.keyboard.press('Enter');
  assert.ok(await isOnScreen(button(page, 'moved to 21.3')));
  assert.deepEqual(page.problems, []);
});

test('each kind of change has its own line as well as its colour', async () => {
  const page = await host.open(CONTRACT, { height: 3000 });
  const lines = await page.evaluate(() =>
    ['del', 'ins', '.moved-out', '.moved-in'].map((selector) => {
      const style = getComputedStyle(find(selector));
      return `${style.textDecorationLine} ${style.textDecorationStyle}`;
    }),
  );
  assert.deepEqual(lines, ['line-through solid', 'underline solid', 'line-through double', 'underline double']);
});

test('the layout follows the width until it is set', async () => {
  const page = await host.open(CONTRACT, { width: 390 });
  const state = () => page.evaluate(() => painted().then(() => [viewer.layout, find('.row') !== null]));
  assert.deepEqual(await state(), ['inline', false]);
  await page.setViewportSize({ width: 1200, height: 800 });
  assert.deepEqual(await state(), ['side-by-side', true]);
  await button(page, 'Inline').click();
  assert.deepEqual(await state(), ['inline', false]);
  await assert.rejects(
    page.evaluate(() => Object.assign(viewer, { layout: 'wide' })),
    /layout/,
  );
  await assert.rejects(
    page.evaluate(() => Object.assign(viewer, { comparison: {} })),
    /comparison/,
  );
  assert.deepEqual(await state(), ['inline', false]);
  assert.deepEqual(page.problems, []);
});

test('the list puts weighty changes first, leads to each, and filters', async () => {
  const page = await host.open(CONTRACT);
  assert.match(await page.locator('.go').first().innerText(), /Stale reference/);
  await page.getByRole('button', { name: /^9\.3 Figure 30 → 45 days/ }).click();
  assert.ok(await isOnScreen(page.locator('ins.current', { hasText: '45' })));
  await page.getByRole('combobox').selectOption('move');
  assert.deepEqual(await page.locator('.kind').allInnerTexts(), ['Moved', 'Moved', 'Moved']);
  assert.equal(await page.locator('.position').innerText(), '3 changes');
  await page.locator('.overview .move').last().click();
  assert.equal(await page.locator('.position').innerText(), '3 of 3');
});

for (const layout of ['side-by-side', 'inline']) {
  test(`${layout}: next shows every change in turn, and previous goes back`, async () => {
    const page = await host.open(CONTRACT, { layout });
    const total = await page.evaluate(() => viewer.changes.length);
    const seen = await page.evaluate(() =>
      viewer.changes.map(() => {
        viewer.next();
        const screen = find('.scroller').getBoundingClientRect();
        const tops = findAll('.part .current').map((mark) => mark.getBoundingClientRect().top);
        return [find('.position').textContent, tops.some((top) => top >= screen.top && top < screen.bottom)];
      }),
    );
    assert.deepEqual(
      seen,
      Array.from({ length: total }, (_, index) => [`${index + 1} of ${total}`, true]),
    );
    await button(page, 'Next change').click();
    for (const key of 'nnp') await page.keyboard.press(key);
    assert.equal(await page.locator('.position').innerText(), `2 of ${total}`);
  });

  test(`${layout}: search finds folded, deleted and partly changed text`, async () => {
    const page = await host.open(CONTRACT, { layout });
    for (const query of ['banks are open', 'shall not engage', 'invoice within 45 days', 'invoice within 30 days']) {
      await page.getByRole('searchbox').fill(query.toUpperCase());
      assert.equal(await page.locator('.found').innerText(), '1 of 1', query);
      const [{ text, top }] = await page.evaluate(() =>
        [...CSS.highlights.get('anchorline-current')].map((range) => ({
          text: `${range}`,
          top: range.getBoundingClientRect().top,
        })),
      );
      assert.ok(text.startsWith(query.split(' ')[0]) && top > 40 && top < 900, query);
    }
    await page.getByRole('searchbox').fill('(.*');
    assert.equal(await page.locator('.found').innerText(), 'None found');
  });
}

test('a fold opens in place', async () => {
  const page = await host.open(CONTRACT);
  const hidden = page.locator('.new').getByText('“Deliverables” means');
  assert.equal(await hidden.count(), 0);
  await page.locator('.fold button').first().click();
  assert.ok(await isOnScreen(hidden));
  assert.equal(await page.evaluate(() => find('.scroller').scrollTop), 0);
});

test('copying takes one side, without remarks, and with what is folded', async () => {
  const page = await host.open(CONTRACT);
  const from = await page.locator('.old .body', { hasText: 'This Agreement begins' }).boundingBox();
  const to = await page.locator('.old .body', { hasText: 'help desk from eight' }).boundingBox();
  await page.mouse.move(from.x + 1, from.y + 8);
  await page.mouse.down();
  await page.mouse.move(to.x + to.width - 5, to.y + to.height - 8, { steps: 4 });
  await page.mouse.up();
  const text = await copied(page);
  assert.match(text, /^This Agreement begins.*Section 17\.\n2\.2 After.*\n3\. Services\n3\.1 .*unaided\. Calls/s);
  assert.doesNotMatch(text, /Governance|moved to|Section 18/);

  await page.locator('.new .block-heading').first().click();
  await page.keyboard.press('Control+a');
  const words = (each) => each.match(/[\p{L}\p{N}]+/gu);
  assert.deepEqual(words(await copied(page)), words(CONTRACT[1]));
});

test('a review decides one change or all, shows it, and undoes it', async () => {
  const page = await host.open(CONTRACT, { reviewable: true });
  await page.evaluate(() => {
    window.events = 0;
    viewer.addEventListener('change', () => window.events++);
  });
  const state = () => page.evaluate(() => ({ ...viewer.decisions, result: viewer.result, events }));
  await button(page, 'Reject: 9.3 30 → 45 days').click();
  const rejected = await state();
  assert.equal(rejected.result, CONTRACT[1].replace('invoice within 45', 'invoice within 30'));
  assert.equal(rejected.events, 1);
  const line = (selector) => page.locator(selector).evaluate((mark) => getComputedStyle(mark).textDecorationLine);
  assert.deepEqual([await line('del.rejected'), await line('ins.rejected')], ['none', 'line-through']);

  await button(page, 'Accept rest').click();
  assert.deepEqual((await state()).rejected, rejected.rejected);
  await button(page, 'Reject all').click();
  assert.equal((await state()).result, CONTRACT[0]);
  await page.evaluate(() => Object.assign(viewer, { decisions: viewer.decisions }) && null);
  for (let step = 0; step < 3; step++) await button(page, 'Undo').click();
  assert.deepEqual(await state(), { accepted: [], rejected: [], result: CONTRACT[1], events: 6 });

  await button(page, 'moved to 21.3').click();
  await page.keyboard.press('r');
  const moved = await state();
  assert.equal(moved.rejected.length, 1);
  assert.ok(moved.result.indexOf('try to recruit') < moved.result.indexOf('require the removal'));
  await assert.rejects(
    page.evaluate(() => Object.assign(viewer, { decisions: { accepted: [1e6], rejected: [] } })),
    /decisions\.accepted/,
  );
  assert.deepEqual(await state(), moved);
});

test('unless it is reviewable, no key decides anything', async () => {
  const page = await host.open(CONTRACT);
  await page.focus('.scroller');
  for (const key of 'nanr') await page.keyboard.press(key);
  assert.deepEqual(await page.evaluate(() => viewer.decisions), { accepted: [], rejected: [] });
  assert.equal(await page.getByRole('button', { name: /^Accept/ }).count(), 0);
});

test('properties set before it is defined take effect, and two viewers keep apart', async () => {
  const page = await host.open(null);
  const found = await page.evaluate(async () => {
    const comparison = anchorline.compare('Pay within 30 days.', 'Pay within 45 days.');
    Object.assign(viewer, { decisions: { accepted: [], rejected: [0] }, layout: 'inline', comparison });
    await define();
    const other = document.createElement('anchorline-viewer');
    other.comparison = comparison;
    other.style.setProperty('--anchorline-inserted', 'rgb(1, 2, 3)');
    viewer.after(other);
    const colour = getComputedStyle(other.shadowRoot.querySelector('ins')).color;
    return [viewer.result, viewer.layout, other.result, other.layout, colour];
  });
  assert.deepEqual(found, ['Pay within 30 days.', 'inline', 'Pay within 45 days.', 'side-by-side', 'rgb(1, 2, 3)']);
});

test('empty and equal documents have no changes', async () => {
  for (const text of ['', 'One.\n\nTwo.\n\nThree.']) {
    const page = await host.open([text, text]);
    await page.evaluate(() => viewer.next());
    assert.equal(await page.locator('.position').innerText(), 'No changes');
    assert.equal(await page.locator('.new .part').count(), text ? 3 : 0);
    assert.deepEqual(page.problems, []);
  }
});

test('markup in a document stays text, and nothing is fetched', async () => {
  const hostile = `# <script>window.ran = 1</script>

<img src="/a.png" onerror="window.ran = 1"> ![picture](/b.png) [link](javascript:window.ran=1)

| <iframe src="/c"></iframe> | <style>*{display:none}</style> |
|---|---|
| <svg onload="window.ran=1"> | <a href="/d">d</a> |`;
  const page = await host.open(['Plain.', hostile]);
  await page.locator('.link').click();
  assert.match(await page.locator('.lines').innerText(), /<script>window\.ran = 1<\/script>/);
  const live = await page.evaluate(() => [window.ran, findAll('script, img, iframe, style, a, [href], [src]').length]);
  assert.deepEqual(live, [undefined, 0]);
  assert.deepEqual(page.problems, []);
});

test('right-to-left text reads from the right', async () => {
  const page = await host.open(['React يدفع العميل خلال ثلاثين يوما', 'React يدفع العميل خلال ستين يوما']);
  assert.equal(await page.evaluate(() => getComputedStyle(find('.new p')).direction), 'rtl');
});

test('paper gets every paragraph, and the screen keeps its place', async () => {
  const page = await host.open(CONTRACT);
  await page.evaluate(async () => {
    find('.scroller').scrollTop = 900;
    await painted();
    window.addEventListener('beforeprint', () => {
      window.printed = findAll('.printed .new')
        .map((half) => half.textContent)
        .join(' ');
    });
  });
  const pdf = await page.pdf();
  assert.ok(pdf.toString('latin1').match(/\/Type \/Page\b/g).length > 4);
  const printed = await page.evaluate(() => window.printed);
  for (const line of CONTRACT[1].split('\n').filter((each) => /^\d/.test(each))) {
    assert.ok(printed.includes(line.replaceAll('*', '').slice(0, 30)), line);
  }
  const state = await page.evaluate(() =>
    painted().then(() => [find('.scroller').scrollTop, findAll('.printed *').length]),
  );
  assert.deepEqual(state, [900, 0]);
});

for (const colorScheme of ['light', 'dark']) {
  for (const width of [1440, 390]) {
    test(`axe-core finds nothing in the ${colorScheme} theme, ${width} pixels wide`, async () => {
      const page = await host.open(CONTRACT, { colorScheme, width, height: 1800, reviewable: true });
      await page.focus('.scroller');
      for (const key of 'narnnar') await page.keyboard.press(key);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => axe.run({ resultTypes: ['violations'], preload: false }));
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
        [],
      );
    });
  }
}
