// The packed package in a browser: through each bundler as it comes, from a script tag, and under a policy.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';
import { serve } from '../../scripts/serve.ts';
import { launch } from '../support/browser.mjs';
import { createProject } from '../support/tarball.mjs';
import { wordFile } from '../support/word-file.mjs';

const { folder, installed, write } = createProject();
const manifest = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
const TEXTS = "'Pay in 30 days.', 'Pay in 45 days.'";
const CHANGES = [{ oldStart: 7, oldEnd: 9, newStart: 7, newEnd: 9 }];
const html = (body) => `<!doctype html><link rel="icon" href="data:,">${body}`;

// `init` has to find its file with no help, except under esbuild, which copies none.
const app = (wasm = '') => `
  import { diff } from 'anchorline';
  import { AnchorlineError, init } from 'anchorline/slim';
  import { createEngine } from 'anchorline/worker';
  async function run() {
    const direct = diff(${TEXTS}).changes;
    await init(${wasm});
    const engine = createEngine();
    return {
      direct,
      worker: (await engine.diff(${TEXTS})).changes,
      word: (await engine.readDocx(new Uint8Array([${wordFile('Pay.')}]))).text.trim(),
      isOneRuntime: await engine.diff(1, 2).catch((error) => error instanceof AnchorlineError),
    };
  }
  globalThis.outcome = run();`;
const WORKS = { direct: CHANGES, worker: CHANGES, word: 'Pay.', isOneRuntime: true };

/** Fails unless `require` reaches the same copy as `import`. */
const MIXED = `
  import { diff } from 'anchorline';
  import required from './required.cjs';
  if (required.diff !== diff) throw new Error('two copies');`;

let browser;
let server;
before(async () => {
  write({ 'required.cjs': "module.exports = { diff: require('anchorline').diff };", 'mixed.js': MIXED });
  [browser, server] = await Promise.all([launch(), serve(folder)]);
});
after(() => Promise.all([browser?.close(), server?.close()]));

/** The page's `outcome`, and whatever it complained of. */
async function visit(url) {
  const page = await browser.newPage();
  const complaints = [];
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('console', (message) => ['warning', 'error'].includes(message.type()) && complaints.push(message.text()));
  await page.goto(url);
  const outcome = await page.evaluate(() => globalThis.outcome);
  await page.close();
  return { outcome, complaints };
}

async function assertWorks(url, outcome = WORKS) {
  assert.deepEqual(await visit(url), { outcome, complaints: [] });
}

function viteProject() {
  write({ 'index.html': html('<script type="module" src="/main.js"></script>'), 'main.js': app() });
  const warnings = [];
  const note = (message) => warnings.push(message);
  const customLogger = { ...vite.createLogger('silent'), warn: note, warnOnce: note, error: note };
  return { warnings, config: { root: folder, configFile: false, logLevel: 'warn', customLogger } };
}

test("Vite's dev server", async (t) => {
  const { warnings, config } = viteProject();
  const dev = await vite.createServer({ ...config, server: { host: '127.0.0.1', port: 0 } });
  t.after(() => dev.close());
  await dev.listen();
  await assertWorks(dev.resolvedUrls.local[0]);
  assert.deepEqual(warnings, []);
});

test("Vite's build, which remarks only on the size of the inline wasm", async () => {
  const { warnings, config } = viteProject();
  await vite.build({ ...config, base: './' });
  await assertWorks(`${server.url}dist/`);
  assert.deepEqual(
    warnings.filter((warning) => !/chunks are larger than/.test(warning)),
    [],
  );
});

test('webpack, which remarks only on the size of the inline wasm', async () => {
  write({
    'src/index.js': `import '../mixed.js';${app()}`,
    'webpack/index.html': html('<script src="main.js"></script>'),
  });
  const stats = await promisify(webpack)({
    mode: 'production',
    context: folder,
    output: { path: join(folder, 'webpack') },
  });
  const { errors, warnings } = stats.toJson({ all: false, errors: true, warnings: true });
  assert.deepEqual(
    [...errors, ...warnings.filter(({ message }) => !/size limit|performance recomm/.test(message))],
    [],
  );
  await assertWorks(`${server.url}webpack/`);
});

test('esbuild', async () => {
  write({
    'esbuild/app.js': `import '../mixed.js';${app("'../node_modules/anchorline/dist/core.wasm'")}`,
    'esbuild/index.html': html('<script src="out.js"></script>'),
  });
  const options = { absWorkingDir: folder, entryPoints: ['esbuild/app.js'], outfile: 'esbuild/out.js', bundle: true };
  assert.deepEqual((await esbuild.build(options)).warnings, []);
  await assertWorks(`${server.url}esbuild/`);
});

const scriptTag = (field) => `<script src="node_modules/anchorline/${manifest[field]}"></script>`;

test('a script tag, served or from a file, in a page that is not UTF-8', async () => {
  const use = `<script>outcome = Anchorline.diff(${TEXTS}).changes</script>`;
  for (const field of ['unpkg', 'jsdelivr']) {
    write({ [`${field}.html`]: html(`<meta charset="windows-1252">${scriptTag(field)}${use}`) });
    assert.doesNotMatch(readFileSync(join(installed, manifest[field]), 'utf8'), /[^\0-\x7f]/);
  }
  await assertWorks(`${server.url}unpkg.html`, CHANGES);
  await assertWorks(`file://${folder}/jsdelivr.html`, CHANGES);
});

test('slim with no bundler takes each kind of argument', async () => {
  const url = "new URL('node_modules/anchorline/dist/core.wasm', location)";
  const bytes = `await (await fetch(${url})).arrayBuffer()`;
  const use = `
    import { diff, init } from './node_modules/anchorline/dist/slim.js';
    globalThis.outcome = (async () => {
      const wrongType = new Response(${bytes}, { headers: { 'Content-Type': 'text/plain' } });
      for (const wasm of [undefined, ${url}, await fetch(${url}), wrongType, await WebAssembly.compile(${bytes})]) {
        await init(wasm);
      }
      return diff(${TEXTS}).changes;
    })();`;
  write({ 'slim.html': html(`<script type="module">${use}</script>`) });
  await assertWorks(`${server.url}slim.html`, CHANGES);
});

test("slim finds its file from the cache of an older Vite's dev server", async () => {
  const outfile = 'node_modules/.vite/deps/slim.js';
  await esbuild.build({
    absWorkingDir: folder,
    entryPoints: ['anchorline/slim'],
    outfile,
    bundle: true,
    format: 'esm',
  });
  const use = `import { diff, init } from './${outfile}'; globalThis.outcome = init().then(() => diff(${TEXTS}).changes);`;
  write({ 'cached.html': html(`<script type="module">${use}</script>`) });
  await assertWorks(`${server.url}cached.html`, CHANGES);
});

test('a policy that forbids wasm is named, and adding its directive is enough', async () => {
  write({
    'policy.js': `
      import { init } from './node_modules/anchorline/dist/slim.js';
      import { createEngine } from './node_modules/anchorline/dist/worker.js';
      const uses = [async () => Anchorline.diff(${TEXTS}), init, () => createEngine().diff(${TEXTS})];
      globalThis.outcome = Promise.all(uses.map((use) => use().then(() => 'ran', (e) => e.code + ': ' + e.message)));`,
  });
  const under = async (policy) => {
    const meta = `<meta http-equiv="Content-Security-Policy" content="${policy}">`;
    write({ 'policy.html': html(`${meta}${scriptTag('unpkg')}<script type="module" src="policy.js"></script>`) });
    return (await visit(`${server.url}policy.html`)).outcome;
  };
  const refusals = await under("script-src 'self'; worker-src blob:");
  assert.equal(refusals.length, 3);
  for (const refusal of refusals) assert.match(refusal, /^wasm-unavailable: .*'wasm-unsafe-eval' in script-src/);

  const [direct, slim, worker] = await under("script-src 'self' 'wasm-unsafe-eval'; connect-src 'none'");
  assert.equal(direct, 'ran');
  assert.match(slim, /connect-src/);
  assert.match(worker, /blob: in worker-src/);
  assert.deepEqual(await under("script-src 'self' 'wasm-unsafe-eval'; worker-src blob:"), ['ran', 'ran', 'ran']);
});
