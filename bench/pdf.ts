// Times the page from a drop of two 200-page PDFs to their first painted pages, beside pdf.js extracting their text.
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';
import { site } from '../scripts/build/site.ts';
import { readText, root } from '../scripts/project.ts';
import { serve } from '../scripts/serve.ts';
import { launchChromium } from '../scripts/tools/browser.ts';
import type { Parts } from './pdf/probe.js';
import { edit, english, type Prose, prose, render } from './prose.js';
import { seeded } from './random.js';
import { table } from './report.js';
import { median } from './timing.js';

const ROUNDS = 5;
const PAGES = 200;
const TARGET_RATIO = 2;
/** More than a page holds. What does not fit is left unprinted. */
const CHARACTERS_A_PAGE = 3800;
/** One word in this many is edited, so the first page has highlights. */
const EDIT_EVERY = 200;
/** Nobody drops a file the instant that a page appears, and work left over from loading would be timed. */
const SETTLE_MS = 1000;

const bundle = (name: string) =>
  buildSync({
    entryPoints: [join(root, 'bench/pdf', name)],
    bundle: true,
    minify: true,
    write: false,
    logOverride: { 'empty-import-meta': 'silent' },
  }).outputFiles[0]?.text ?? '';
const [probeScript, peerScript] = [bundle('probe.ts'), bundle('peer.ts')];
const workerScript = readText('node_modules/pdfjs-dist/legacy/build/pdf.worker.min.mjs');

const browser = await launchChromium();
const server = await serve(site);

async function inNewPage<T>(use: (page: Page) => Promise<T>): Promise<T> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  return use(page).finally(() => page.close());
}

/** As base64. The text flows from page to page, so the edits shift every later line. */
function print(words: Prose): Promise<string> {
  return inNewPage(async (page) => {
    await page.evaluate((text) => {
      document.body.style.font = '12pt/1.3 serif';
      for (const textContent of text.split('\n\n')) {
        document.body.append(Object.assign(document.createElement('p'), { textContent }));
      }
    }, render(words));
    const margin = { top: '1in', right: '1in', bottom: '1in', left: '1in' };
    return (await page.pdf({ margin, pageRanges: `1-${PAGES}` })).toString('base64');
  });
}

const row = (name: string, values: number[]) => [
  name,
  ...[median(values), Math.min(...values)].map((value) => Math.round(value).toLocaleString('en')),
];

try {
  const random = seeded(1);
  const language = english(random);
  const words = prose(random, language, PAGES * CHARACTERS_A_PAGE);
  const files = [await print(words), await print(edit(random, language, words, (at) => at % EDIT_EVERY === 50))];

  const ours: Parts[] = [];
  const peers: { milliseconds: number; pages: number[] }[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const timeOurs = async (page: Page) => {
      await page.goto(server.url);
      await page.locator('anchorline-viewer ins').first().waitFor();
      await page.evaluate(probeScript);
      await page.waitForTimeout(SETTLE_MS);
      return page.evaluate((files) => timePages(files), files);
    };
    const timePeer = async (page: Page) => {
      // A worker that is a module needs an origin, and this file has no policy.
      await page.goto(`${server.url}style.css`);
      await page.evaluate(peerScript);
      await page.waitForTimeout(SETTLE_MS);
      return page.evaluate(({ files, workerScript }) => timeExtraction(files, workerScript), { files, workerScript });
    };
    ours.push(await inNewPage(timeOurs));
    peers.push(await inNewPage(timePeer));
  }

  const totals = ours.map((parts) => Object.values(parts).reduce((sum, time) => sum + time));
  const extractions = peers.map(({ milliseconds }) => milliseconds);
  const parts = Object.keys(ours[0] ?? {}).map((name) =>
    row(
      `… ${name}`,
      ours.map((its) => its[name] ?? 0),
    ),
  );
  const ratio = median(totals) / median(extractions);
  console.log(`Chromium ${browser.version()}, ${ROUNDS} rounds, PDFs of ${peers[0]?.pages.join(' and ')} pages, each in a worker of its own.

${table(['Work', 'Median, ms', 'Least, ms'], [row('pdf.js, getTextContent', extractions), row('Anchorline, to the first pages', totals), ...parts])}

Time: ${ratio.toFixed(2)} of pdf.js's; at most ${TARGET_RATIO} is ${ratio <= TARGET_RATIO ? 'met' : 'MISSED'}.`);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
