// Times the page from a drop of book-1pct to its first redline, beside jsdiff and diff2html in the same browser.
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';
import { site } from '../scripts/build/site.ts';
import { root } from '../scripts/project.ts';
import { serve } from '../scripts/serve.ts';
import { launchChromium } from '../scripts/tools/browser.ts';
import { seeded } from './random.js';
import { table } from './report.js';
import { median } from './timing.js';
import type { Drop } from './viewer/probe.js';
import { workloads } from './workloads.js';

const ROUNDS = 7;
const TARGET = { shareOfPeer: 0.1, elements: 10_000, drift: 1 };
/** Nobody drops a file the instant that a page appears, and work left over from loading would be timed. */
const SETTLE_MS = 1000;

const workload = workloads.find(({ name }) => name === 'book-1pct');
if (workload?.task !== 'diff') throw new Error('The workload book-1pct is missing');
const texts = workload.build(seeded(1));

function bundle(name: string): string {
  const entryPoints = [join(root, 'bench/viewer', name)];
  return buildSync({ entryPoints, bundle: true, minify: true, write: false }).outputFiles[0]?.text ?? '';
}
const [probeScript, peerScript] = [bundle('probe.ts'), bundle('peer.ts')];

const browser = await launchChromium();
const server = await serve(site);

async function openOurs(page: Page): Promise<void> {
  await page.goto(server.url);
  await page.locator('anchorline-viewer ins').first().waitFor();
}

async function openPeer(page: Page): Promise<void> {
  await page.setContent('<!doctype html><body>');
  await page.addStyleTag({ path: join(root, 'node_modules/diff2html/bundles/css/diff2html.min.css') });
  await page.addScriptTag({ content: peerScript });
}

/** Each drop is the first in a new page, as a visitor's is. */
async function inNewPage<T>(open: (page: Page) => Promise<void>, measure: (page: Page) => Promise<T>): Promise<T> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await open(page);
  await page.evaluate(probeScript);
  await page.waitForTimeout(SETTLE_MS);
  return measure(page).finally(() => page.close());
}

const drop = (page: Page) => page.evaluate((pair) => probe.timeDrop(pair), texts);
const whole = (count: number) => Math.round(count).toLocaleString('en');
const verdict = (isMet: boolean) => (isMet ? 'met' : 'MISSED');

function summarise(name: string, drops: Drop[]) {
  const times = drops.map(({ milliseconds }) => milliseconds);
  return {
    median: median(times),
    row: [name, ...[median(times), Math.min(...times), drops[0]?.elements ?? 0].map(whole)],
  };
}

try {
  const drops: Record<'ours' | 'peer', Drop[]> = { ours: [], peer: [] };
  for (let round = 0; round < ROUNDS; round++) {
    drops.ours.push(await inNewPage(openOurs, drop));
    drops.peer.push(await inNewPage(openPeer, drop));
  }
  const scroll = await inNewPage(openOurs, (page) => drop(page).then(() => page.evaluate(() => probe.scrollThrough())));

  const [ours, peer] = [summarise('Anchorline', drops.ours), summarise('jsdiff and diff2html', drops.peer)];
  const share = ours.median / peer.median;
  console.log(`Chromium ${browser.version()}, ${ROUNDS} rounds of book-1pct, from drop to first redline.

${table(['Page', 'Median, ms', 'Least, ms', 'Elements'], [ours.row, peer.row])}

Time: ${share.toFixed(3)} of the peer's; under ${TARGET.shareOfPeer} is ${verdict(share < TARGET.shareOfPeer)}.
Elements while scrolling: at most ${whole(scroll.mostElements)}; under ${whole(TARGET.elements)} is ${verdict(scroll.mostElements < TARGET.elements)}.
Drift over ${scroll.screens} screens and ${whole(scroll.rowsChecked)} rows: ${scroll.drift} px; under ${TARGET.drift} is ${verdict(scroll.drift < TARGET.drift)}.`);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
