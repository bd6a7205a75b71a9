import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { serve } from '../../scripts/serve.ts';
import { launch } from './browser.mjs';
import { contract } from './contract.mjs';

const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src *";
const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Viewer</title>
<meta http-equiv="Content-Security-Policy" content="${POLICY}; require-trusted-types-for 'script'">
<link rel="stylesheet" href="style.css">
<main><h1>Viewer</h1><anchorline-viewer></anchorline-viewer></main><script src="main.js"></script>`;
const STYLE = `body { margin: 0; background: Canvas } html { color-scheme: light dark }
h1 { position: absolute; margin: 0; opacity: 0; z-index: -1 } anchorline-viewer { height: 100vh }`;
const SCRIPT = `import * as anchorline from 'anchorline';
window.anchorline = anchorline;
window.viewer = document.querySelector('anchorline-viewer');
window.define = () => import('anchorline/viewer');
window.find = (selector) => viewer.shadowRoot.querySelector(selector);
window.findAll = (selector) => [...viewer.shadowRoot.querySelectorAll(selector)];
window.painted = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));`;

export const CONTRACT = ['v1', 'v2'].map(contract);

/** A book of about a megabyte with 2,000 changed paragraphs, of very different lengths. */
export function book() {
  const paragraph = (index, colour) =>
    `Entry e${index}x records a ${colour} ship.${` Its cargo c${index} was landed.`.repeat((index * 7) % 9)}`;
  const write = (changed) =>
    Array.from({ length: 7000 }, (_, index) => paragraph(index, index % 7 < 2 ? changed : 'grey')).join('\n\n');
  return [write('green'), write('yellow')];
}

/** Serves the built package in a page with a strict policy and one viewer. */
export async function startViewerHost() {
  const folder = mkdtempSync(join(tmpdir(), 'anchorline-viewer-'));
  writeFileSync(join(folder, 'index.html'), PAGE);
  writeFileSync(join(folder, 'style.css'), STYLE);
  const stdin = { contents: SCRIPT, resolveDir: fileURLToPath(new URL('../..', import.meta.url)) };
  await build({ stdin, bundle: true, outfile: join(folder, 'main.js'), tsconfigRaw: {} });
  const [site, browser] = await Promise.all([serve(folder), launch()]);
  return {
    /** With no `texts`, the element is left undefined. The page's `problems` are its errors and later requests. */
    async open(texts, { width = 1440, height = 900, colorScheme = 'light', ...properties } = {}) {
      const page = await browser.newPage({ viewport: { width, height }, colorScheme });
      page.setDefaultTimeout(10_000);
      page.problems = [];
      page.on('pageerror', (error) => page.problems.push(error.message));
      page.on('console', (message) => message.type() === 'error' && page.problems.push(message.text()));
      await page.route('**/favicon.ico', (route) => route.fulfill({ status: 204 }));
      await page.goto(site.url);
      page.on('request', (request) => page.problems.push(request.url()));
      if (!texts) return page;
      await page.evaluate(
        async ([texts, properties]) => {
          await define();
          Object.assign(viewer, { comparison: anchorline.compare(...texts, { format: 'markdown' }) }, properties);
          await painted();
        },
        [texts, properties],
      );
      return page;
    },
    closePages: () => Promise.all(browser.contexts().map((context) => context.close())),
    async close() {
      await Promise.all([browser.close(), site.close()]);
      rmSync(folder, { recursive: true });
    },
  };
}
