import assert from 'node:assert/strict';
import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { root } from '../../scripts/project.ts';
import { serve } from '../../scripts/serve.ts';
import { launch } from '../support/browser.mjs';

const CHANGES = [{ oldStart: 2, oldEnd: 3, newStart: 2, newEnd: 3 }];
const folder = mkdtempSync(join(tmpdir(), 'anchorline-worker-'));
let browser;
let server;

before(async () => {
  const contents = "export { createEngine } from 'anchorline/worker'; export { AnchorlineError } from 'anchorline';";
  const outfile = join(folder, 'bundle.js');
  buildSync({ stdin: { contents, resolveDir: root }, bundle: true, minify: true, globalName: 'library', outfile });
  copyFileSync(join(root, 'dist/classic/worker-script.js'), join(folder, 'worker-script.js'));
  [browser, server] = await Promise.all([launch(), serve(folder)]);
});

after(async () => {
  await Promise.all([browser?.close(), server?.close()]);
  rmSync(folder, { recursive: true });
});

async function open(policy, base = server.url) {
  const meta = policy ? `<meta http-equiv="Content-Security-Policy" content="${policy}">` : '';
  writeFileSync(join(folder, 'page.html'), `<!doctype html>${meta}<script src="bundle.js"></script>`);
  const page = await browser.newPage();
  await page.goto(`${base}page.html`);
  return page;
}

/** The changes, or the error's class, code and message. */
function outcome(page, script) {
  return page.evaluate((script) => {
    const engine = library.createEngine(script ? { worker: () => new Worker(script) } : undefined);
    return engine.diff('a b', 'a c').then(
      ({ changes }) => changes,
      (error) => `${error instanceof library.AnchorlineError} ${error.code}: ${error.message}`,
    );
  }, script);
}

test('the built-in worker runs under the documented policy, and from a file: URL', async () => {
  const policy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:";
  assert.deepEqual(await outcome(await open(policy)), CHANGES);
  assert.deepEqual(await outcome(await open('', `${pathToFileURL(folder)}/`)), CHANGES);
});

test('a policy that forbids it is named, and a served script works in its place', async () => {
  const page = await open("default-src 'self'");
  assert.match(await outcome(page), /^true wasm-unavailable: .*blob: in worker-src/);
  assert.match(await outcome(page, 'missing.js'), /^true wasm-unavailable: .*its URL/);
  assert.deepEqual(await outcome(page, 'worker-script.js'), CHANGES);
});

test('a policy that forbids WebAssembly is named', async () => {
  const page = await open("script-src 'self'; worker-src blob:");
  assert.match(await outcome(page), /^true wasm-unavailable: .*'wasm-unsafe-eval' in script-src/);
});

test('cancelling ends a busy worker, and the call behind it is answered', async () => {
  const page = await open();
  const started = page.waitForEvent('worker');
  await page.evaluate(() => {
    window.engine = library.createEngine();
    return engine.diff('', '');
  });
  const ended = (await started).waitForEvent('close');
  const outcomes = await page.evaluate(async () => {
    const prose = (step) => Array.from({ length: 500_000 }, (_, i) => (i * step) % 9973).join(' ');
    const controller = new AbortController();
    const long = engine.compare(prose(7), prose(11), { signal: controller.signal });
    const short = engine.diff('a b', 'a c');
    setTimeout(() => controller.abort('cancelled'));
    return [await long.catch((reason) => reason), (await short).changes];
  });
  assert.deepEqual(outcomes, ['cancelled', CHANGES]);
  await ended;
});
