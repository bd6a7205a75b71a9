// The speed benchmark in Chromium, and the first call of a fresh page.
import { copyFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import type { Page } from 'playwright-core';
import { root } from '../scripts/project.ts';
import { serve } from '../scripts/serve.ts';
import { launchChromium } from '../scripts/tools/browser.ts';
import { choose } from './choice.js';
import { measure, type Result } from './measure.js';
import { inputOf } from './pass.js';
import { seeded } from './random.js';
import { report, table } from './report.js';
import { median } from './timing.js';
import type { Workload } from './workloads.js';

const FOLDER = join(root, 'target/bench/browser');
/** The others win no workload in Node, and most of the wait would be for them. */
const FASTEST_PEERS = ['vscode', 'myers', 'cm', 'diff3'];
const FIRST_CALLS = { workloads: ['sentence', 'licence', 'book-1pct', 'merge-page'], pages: 3 };

function buildPage(): void {
  mkdirSync(FOLDER, { recursive: true });
  buildSync({
    entryPoints: ['page.ts', 'cell.ts'].map((name) => join(root, 'bench/browser', name)),
    outdir: FOLDER,
    bundle: true,
    format: 'esm',
    alias: { 'node:module': join(root, 'bench/browser/require.ts') },
    external: ['node:fs/promises'],
  });
  const vscode = join(root, 'node_modules/@vscode/diff/dist');
  for (const name of readdirSync(vscode).filter((file) => file.endsWith('.wasm'))) {
    copyFileSync(join(vscode, name), join(FOLDER, name));
  }
  writeFileSync(join(FOLDER, 'index.html'), '<!doctype html><script type="module" src="page.js"></script>');
}

const { chosen, subjects, seed } = choose('npm run bench:browser', FASTEST_PEERS);
buildPage();
const [browser, server] = await Promise.all([launchChromium(), serve(FOLDER)]);

/** Each page has a process and caches of its own, and closing it ends a peer that was cut off. */
async function inNewPage<T>(work: (page: Page) => Promise<T>): Promise<T> {
  const page = await browser.newPage();
  await page.goto(server.url);
  return work(page).finally(() => page.close());
}

async function firstCallRow({ workload, ours, floor }: Result): Promise<string[]> {
  const order = { subject: 'anchorline', workload: workload.name, seed, pass: { milliseconds: 0, runs: 1 } };
  const times: number[] = [];
  while (times.length < FIRST_CALLS.pages) {
    times.push(await inNewPage((page) => page.evaluate((order) => cells.firstCall(order), order)));
  }
  const first = median(times);
  const figures = [first, first / floor.milliseconds, ours[0]?.milliseconds ?? 0];
  return [workload.name, ...figures.map((figure) => figure.toLocaleString('en', { maximumSignificantDigits: 3 }))];
}

function measureInWorkers(workload: Workload): Promise<Result> {
  writeFileSync(join(FOLDER, 'input.json'), JSON.stringify(inputOf(workload, seeded(seed))));
  return measure(workload, subjects, seed, (order, cutOff) =>
    inNewPage((page) => page.evaluate((cell) => cells.inWorker(cell.order, cell.cutOff), { order, cutOff })),
  );
}

try {
  const results: Result[] = [];
  const firstCalls: string[][] = [];
  for (const workload of chosen) {
    console.error(`Timing ${workload.name} (${results.length + 1} of ${chosen.length})`);
    const result = await measureInWorkers(workload);
    results.push(result);
    if (FIRST_CALLS.workloads.includes(workload.name)) firstCalls.push(await firstCallRow(result));
  }
  console.log(report(results, seed, browser.version()));
  if (firstCalls.length > 0)
    console.log(`\n${table(['Workload', 'First call, ms', 'Floors', 'Warm, ms'], firstCalls)}`);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
