// In Chromium and Firefox, in the single file from disk: each highlight lies over the right words.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { revisions } from 'anchorline';
import { getDocument } from 'pdfjs-dist/legacy/build/pdf.mjs';
import { site } from '../../scripts/build/site.ts';
import { launchFirefox, needsFirefox } from '../../scripts/tools/firefox.ts';
import { launch } from '../support/browser.mjs';
import { contractFile } from '../support/contract.mjs';
import { until } from '../support/main-flow.mjs';
import { entry, highlights, inViewer, LEDGER, ledger, painted, scrollTo, showPages } from '../support/pages.mjs';
import { pdf, text } from '../support/pdf.mjs';

const url = pathToFileURL(join(site, 'anchorline.html')).href;
const viewport = { width: 1440, height: 900 };

const BROWSERS = {
  Chromium: { start: launch, open: (browser) => browser.newPage({ viewport, offline: true }) },
  Firefox: {
    start: () => launchFirefox({ defaultViewport: viewport }),
    open: (browser) => browser.newPage(),
    ...needsFirefox(),
  },
};

const OLD = ['The buyer pays within thirty days of each invoice.', 'The seller shall not assign this deed to anyone.'];
const NEW = ['The buyer pays within ninety days of each invoice.', 'The seller shall assign this deed to anyone.'];
/** In points: a pixel's rounding, and the line under an insertion. */
const SLACK = 3.5;

/** Where Courier of 10 points sets a word, on a Letter page that is turned by a quarter or not at all. */
function expectedBox(line, word, baseline, isTurned) {
  const left = 72 + 6 * line.indexOf(word);
  const [right, top, bottom] = [left + 6 * word.length, baseline - 8, baseline + 2.5];
  return isTurned ? [792 - bottom, 792 - top, left, right] : [left, right, top, bottom];
}

/** pdf.js's own pieces of text, page by page, as shares of the page. */
async function textItems(bytes) {
  const document = await getDocument({ data: new Uint8Array(bytes), verbosity: 0 }).promise;
  const items = [];
  for (let number = 1; number <= document.numPages; number++) {
    const page = await document.getPage(number);
    const size = page.getViewport({ scale: 1 });
    for (const { str, width, transform } of (await page.getTextContent()).items) {
      const [x, y] = size.convertToViewportPoint(transform[4], transform[5]);
      items.push({ page: number, str, left: x / size.width, width: width / size.width, baseline: y / size.height });
    }
  }
  await document.destroy();
  return items;
}

/** The letters under a box, and `reach` more on each side, since pdf.js tells only where a whole piece starts and ends. */
function lettersUnder(items, { page, left, right, top, bottom }, reach) {
  const onLine = items.filter((item) => item.page === page && item.baseline > top && item.baseline < bottom + 0.001);
  const under = onLine.map((item) => {
    const index = (x) => Math.round(((x - item.left) / item.width) * item.str.length);
    return item.str.slice(Math.max(0, index(left) - reach), Math.max(0, index(right) + reach));
  });
  return under.join('').replace(/\s/g, '');
}

async function allHighlights(page, side) {
  const found = new Map();
  const length = await inViewer(page, ({ scrollers }, side) => scrollers[side].scrollHeight, side);
  for (let top = 0; top < length; top += 1500) {
    await scrollTo(page, side, top);
    for (const [number, marks] of groupBy(await highlights(page, side), 'page')) found.set(number, marks);
  }
  return [...found.values()].flat();
}

function groupBy(items, key) {
  const values = new Set(items.map((item) => item[key]));
  return new Map([...values].map((value) => [value, items.filter((item) => item[key] === value)]));
}

for (const [name, { start, open, skip }] of Object.entries(BROWSERS)) {
  describe(name, { skip }, () => {
    let browser;
    let page;
    const problems = [];
    before(async () => {
      browser = await start();
      page = await open(browser);
      await page.goto(url);
      page.on('pageerror', (error) => problems.push(error.message));
      page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
      page.on('request', (request) => /^(blob|data):/.test(request.url()) || problems.push(request.url()));
      await until(() => inViewer(page, ({ root }) => root.host.comparison !== null), 'the example never showed');
    });
    after(() => browser?.close());

    for (const isTurned of [false, true]) {
      test(`highlights cover their words and no others, on ${isTurned ? 'a turned' : 'an upright'} page`, async () => {
        const file = (sentences) =>
          pdf([
            { draw: sentences.map((line, at) => text(line, 72, 200 + 40 * at)), keys: isTurned ? '/Rotate 90' : '' },
          ]);
        await showPages(page, { 'old.pdf': file(OLD), 'new.pdf': file(NEW) });
        const [width, height] = isTurned ? [792, 612] : [612, 792];
        const found = [...(await highlights(page, 0)), ...(await highlights(page, 1))];
        assert.deepEqual(
          found.map(({ look }) => look),
          ['cut', 'cut', 'added', 'cut caret'],
        );
        const expected = [
          expectedBox(OLD[0], 'thirty', 200, isTurned),
          expectedBox(OLD[1], 'not', 240, isTurned),
          expectedBox(NEW[0], 'ninety', 200, isTurned),
          expectedBox(NEW[1], ' assign', 240, isTurned),
        ];
        for (const [index, { look, left, right, top, bottom, ink, inkBeside }] of found.entries()) {
          const box = [left * width, right * width, top * height, bottom * height];
          const errors = box.map((value, at) => Math.abs(value - expected[index][at]));
          // A caret stands at either edge of the space.
          if (look.includes('caret'))
            assert.ok(errors[isTurned ? 2 : 0] < 6 + SLACK && errors[isTurned ? 0 : 2] < SLACK, `${box}`);
          else
            assert.ok(Math.max(...errors) < SLACK && ink > 10 && inkBeside === 0, `${box}, ink ${ink} + ${inkBeside}`);
        }
      });
    }

    for (const files of [
      ['v1.pdf', 'v2.pdf'],
      ['v1.docx', 'v2.pdf'],
    ]) {
      test(`every change between the contract's ${files.join(' and ')} is over its words`, async () => {
        await showPages(page, Object.fromEntries(files.map((file) => [file, contractFile(file)])));
        const comparison = JSON.parse(await inViewer(page, ({ root }) => JSON.stringify(root.host.comparison)));
        for (const [side, version] of ['old', 'new'].entries()) {
          if (!files[side].endsWith('.pdf')) continue;
          const items = await textItems(contractFile(files[side]));
          const marks = groupBy(await allHighlights(page, side), 'revision');
          let checked = 0;
          for (const [index, { kind, [version]: span }] of revisions(comparison).entries()) {
            if (kind === 'spacing') continue;
            assert.ok(marks.has(index), `${kind} ${index} has no mark in ${files[side]}`);
            const words = comparison[version].text.slice(span.start, span.end).match(/[\p{L}\p{N}]+/gu) ?? [];
            if (words.length === 0 || kind === 'restyling') continue;
            const under = (reach) =>
              marks
                .get(index)
                .map((box) => lettersUnder(items, box, reach))
                .join('');
            for (const word of words) assert.ok(under(4).includes(word), `“${word}” is not in “${under(4)}”`);
            assert.ok(under(-4).replace(/[^\p{L}\p{N}]/gu, '').length <= words.join('').length, under(0));
            assert.ok(marks.get(index).every(({ ink }) => ink > 0));
            checked++;
          }
          assert.ok(checked > 50, `${checked}`);
        }
      });
    }

    test('the two scroll together by their words, and only pages near the screen are drawn', async () => {
      const numbers = Array.from({ length: 300 }, (_, number) => number);
      const preface = Array.from({ length: 50 }, (_, number) => entry(700 + number, 'introduces'));
      const entries = numbers.map((number) => entry(number));
      const sides = [
        { perPage: 20, before: 0 },
        { perPage: 12, before: preface.length },
      ];
      await showPages(page, { 'old.pdf': ledger(entries, 20), 'new.pdf': ledger([...preface, ...entries], 12) });
      /** How far below the top of the screen an entry stands, or null if its page is not drawn. */
      const heightOf = (side, number) => {
        const [line, { perPage }] = [number + sides[side].before, sides[side]];
        const read = ({ scrollers }, [side, page, share]) => {
          const sheet = scrollers[side].querySelector(`[data-page="${page}"] .sheet`)?.getBoundingClientRect();
          return sheet ? sheet.top + share * sheet.height - scrollers[side].getBoundingClientRect().top : null;
        };
        return inViewer(page, read, [
          side,
          1 + Math.floor(line / perPage),
          (LEDGER.top + LEDGER.pitch * (line % perPage)) / 792,
        ]);
      };
      for (const [leader, number] of [
        [0, 65],
        [1, 208],
        [0, 131],
      ]) {
        const { pitch, line } = await inViewer(page, ({ scrollers: [{ firstChild, clientHeight }] }) => ({
          pitch: firstChild.firstChild.offsetHeight,
          line: clientHeight * 0.3,
        }));
        const top = pitch * Math.floor((number + sides[leader].before) / sides[leader].perPage);
        await scrollTo(page, leader, top);
        await scrollTo(
          page,
          leader,
          (await inViewer(page, ({ scrollers }, side) => scrollers[side].scrollTop, leader)) +
            (await heightOf(leader, number)) -
            line,
        );
        const heights = [await heightOf(0, number), await heightOf(1, number)];
        assert.ok(
          heights.every((height) => height !== null && Math.abs(height - line) < 20),
          `entry ${number}: ${heights}`,
        );
        const drawn = await inViewer(page, ({ scrollers }) =>
          scrollers.map((its) => its.querySelectorAll('canvas').length),
        );
        assert.ok(
          drawn.every((pages) => pages > 0 && pages <= 4),
          `${drawn}`,
        );
      }
      await scrollTo(page, 0, 1e6);
      await painted(page);
      const left = await inViewer(page, ({ scrollers }) =>
        scrollers.map((its) => its.scrollHeight - its.scrollTop - its.clientHeight),
      );
      assert.ok(
        left.every((pixels) => pixels < 2),
        `${left}`,
      );
    });

    test('nothing was requested, and nothing went wrong', () => assert.deepEqual(problems, []));
  });
}
