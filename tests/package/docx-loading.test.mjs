// The module for Word files is loaded when a Word file appears, and no sooner.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { readDocx, redlineDocx } from 'anchorline/docx';
import { createEngine } from 'anchorline/worker';
import { buildSync } from 'esbuild';
import { wordFile } from '../support/word-file.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));
const require = createRequire(import.meta.url);
const [before, after] = [wordFile('Pay in 30 days.'), wordFile('Pay in 45 days.')];

/** An engine, and what each of its workers was sent. */
function watched() {
  const script = readFileSync(require.resolve('anchorline/worker-script.js'), 'utf8');
  const sent = [];
  const worker = () => {
    const thread = new Worker(script, { eval: true });
    const messages = sent[sent.push([]) - 1];
    thread.postMessage = (message) => {
      messages.push(message.name ?? Object.keys(message)[0]);
      Worker.prototype.postMessage.call(thread, message);
    };
    return thread;
  };
  return { engine: createEngine({ worker }), sent };
}

/** The code that a browser loads at once for an entry, and all of its code. */
function bundled(entry) {
  const { outputFiles, metafile } = buildSync({
    absWorkingDir: root,
    stdin: { contents: `export * from '${entry}';`, resolveDir: root },
    outdir: 'out',
    bundle: true,
    splitting: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  const eager = new Set(['out/stdin.js']);
  for (const file of eager) {
    for (const { kind, path } of metafile.outputs[file].imports) if (kind === 'import-statement') eager.add(path);
  }
  const code = (files) => files.map((file) => file.text).join('');
  const isEager = ({ path }) => [...eager].some((file) => join(root, file) === path);
  return { eager: code(outputFiles.filter(isEager)), all: code(outputFiles) };
}

test('the main entry has none of the module, and the worker has it in a chunk of its own', () => {
  // The first long stretch that no bundler would escape. It holds sizes, which differ between the modules.
  const [wasm] = /[^\\`]{200}/.exec(readFileSync(join(root, 'build/docx/inline.ts'), 'utf8').slice(20));
  assert.ok(!bundled('anchorline').all.includes(wasm));
  assert.doesNotMatch(bundled('anchorline').all, /redlineDocx/);
  const { eager, all } = bundled('anchorline/worker');
  assert.deepEqual([eager.includes(wasm), all.includes(wasm)], [false, true]);
});

test('anchorline/docx works alone, by import and by require, and compiles one module', () => {
  const loaders = { module: "await import('anchorline/docx')", commonjs: "require('anchorline/docx')" };
  for (const [type, load] of Object.entries(loaders)) {
    const code = `
      let compiled = 0;
      WebAssembly.Module = new Proxy(WebAssembly.Module, { construct: (Module, [bytes]) => (compiled++, new Module(bytes)) });
      const docx = ${load};
      const [before, after] = ${JSON.stringify([[...before], [...after]])}.map((bytes) => new Uint8Array(bytes));
      const counts = [compiled, (docx.readDocx(before), compiled)];
      const { text } = docx.readDocx(docx.redlineDocx(before, after).bytes);
      console.log(JSON.stringify([...counts, compiled, text]));`;
    const output = execFileSync(process.execPath, [`--input-type=${type}`, '--eval', code], { cwd: root });
    assert.deepEqual(JSON.parse(output), [0, 1, 1, readDocx(after).text], type);
  }
});

test('the worker answers as the entry does, errors included', async () => {
  const engine = createEngine();
  const options = { author: 'Legal', date: new Date(0) };
  assert.deepEqual(await engine.readDocx(before, { signal: undefined }), readDocx(before));
  assert.deepEqual(await engine.redlineDocx(before, after, options), redlineDocx(before, after, options));
  await assert.rejects(engine.redlineDocx(before, after.subarray(0, -40)), { code: 'corrupt-document' });
  await assert.rejects(engine.readDocx('text'), { code: 'invalid-argument' });
  engine.close();
});

test('the module is sent before the first Word call, and again after a restart', async () => {
  const { engine, sent } = watched();
  await engine.diff('a', 'b');
  assert.deepEqual(sent, [['wasm', 'diff']]);
  await Promise.all([engine.readDocx(before), engine.diff('a', 'b'), engine.redlineDocx(before, after)]);
  assert.deepEqual(sent, [['wasm', 'diff', 'docxWasm', 'readDocx', 'diff', 'redlineDocx']]);

  // The first cancels a call that is running, the second one that is waiting for the module.
  for (let round = 0; round < 2; round++) {
    const controller = new AbortController();
    const cancelled = engine.readDocx(before, { signal: controller.signal });
    controller.abort('stop');
    await assert.rejects(cancelled, (reason) => reason === 'stop');
  }
  assert.deepEqual(await engine.readDocx(after), readDocx(after));
  assert.deepEqual(sent.slice(1), [['wasm'], ['wasm', 'docxWasm', 'readDocx']]);
  engine.close();
});

test('if the module cannot be fetched, only that call fails', async (t) => {
  const folder = mkdtempSync(join(tmpdir(), 'anchorline-chunk-'));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(join(root, 'dist'), folder, { recursive: true });
  const chunk = join(
    folder,
    readdirSync(folder).find((name) => /^docx-wasm.*\.cjs$/.test(name)),
  );
  renameSync(chunk, `${chunk}.away`);
  const engine = require(join(folder, 'worker.cjs')).createEngine();
  const [word, text] = [engine.readDocx(before), engine.diff('a', 'b')];
  await assert.rejects(word, { code: 'wasm-unavailable', message: /Word files could not be loaded/ });
  assert.equal((await text).changes.length, 1);
  renameSync(`${chunk}.away`, chunk);
  assert.deepEqual(await engine.readDocx(before), readDocx(before));
  engine.close();
});
