import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { getEventListeners } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Worker } from 'node:worker_threads';
import { createEngine } from 'anchorline/worker';
import { buildSync } from 'esbuild';

const root = fileURLToPath(new URL('../..', import.meta.url));
const require = createRequire(import.meta.url);
const direct = require('anchorline');
const script = readFileSync(require.resolve('anchorline/worker-script.js'), 'utf8');
const [before, after] = ['Pay in 30 days.\n', 'pay in 45 days.\n'];
const expected = direct.diff(before, after);
const failure = (code, message) => (error) => {
  assert.ok(error instanceof direct.AnchorlineError, error);
  assert.equal(error.code, code);
  assert.match(error.message, message);
  return true;
};

/** An engine whose workers the test can see. */
function watched(source = script) {
  const workers = [];
  const worker = () => workers[workers.push(new Worker(source, { eval: true })) - 1];
  return { engine: createEngine({ worker }), workers };
}

test('each function answers as it does on the main entry', async () => {
  const engine = createEngine();
  const calls = {
    anchor: ['a\nb\n', 'b\nc\n'],
    diff: [`${before}\ud800`, `${after}\ud801`, { ignoreCase: true }],
    diffParts: [before, after],
    parse: [Buffer.from('# Terms\n\n1. Pay.'), { format: 'markdown' }],
    compare: [direct.parse(before), new TextEncoder().encode(after)],
    merge: [{ base: before, ours: after, theirs: 'Pay in 60 days.\n' }, { onConflict: 'both' }],
    checkBase: [{ correction: after, shipped: before, working: after }],
    createPatch: [before, after, { context: 0 }],
  };
  assert.deepEqual(Object.keys(engine), [
    ...Object.keys(calls),
    ...['read', 'redline', 'review', 'edit', 'merge'].map((verb) => `${verb}Docx`),
    'close',
  ]);
  for (const [name, args] of Object.entries(calls)) {
    const aborted = { signal: AbortSignal.abort('stop') };
    assert.deepEqual(await engine[name](...args), direct[name](...args), name);
    assert.deepEqual(await engine[name](...args, { signal: undefined }), direct[name](...args), name);
    await assert.rejects(engine[name](...args, aborted), (reason) => reason === 'stop');
  }
  assert.deepEqual(await engine.diff(before, after, undefined, {}), expected);
});

test('errors keep their class and code, and the engine goes on', async () => {
  const engine = createEngine();
  await assert.rejects(engine.diff(1, after), failure('invalid-argument', /oldText/));
  await assert.rejects(engine.parse(new Uint8Array([0, 1, 2, 0, 0, 0, 255])), failure('unsupported-format', /./));
  await assert.rejects(engine.diff(before, after, { unit() {} }), failure('invalid-argument', /argument 3/));
  await assert.rejects(engine.diff(before, after, { signal: 1 }), failure('invalid-argument', /control\.signal/));
  const mixed = { signal: undefined, unit: 'line' };
  await assert.rejects(engine.diff(before, after, mixed), failure('invalid-argument', /control\.unit/));
  assert.throws(() => createEngine({ worker: 'worker.js' }), failure('invalid-argument', /options\.worker/));
  assert.deepEqual(await engine.diff(before, after), expected);
});

test('aborting the running call restarts the worker once, and the other calls are answered', async () => {
  const { engine, workers } = watched();
  const controller = new AbortController();
  const { signal } = controller;
  const calls = [{ signal }, { signal }, {}, { signal }, {}].map((control) => engine.diff(before, after, control));
  const reason = new Error('no longer wanted');
  controller.abort(reason);
  const outcomes = (await Promise.allSettled(calls)).map((outcome) => outcome.value ?? outcome.reason);
  assert.deepEqual(outcomes, [reason, reason, expected, reason, expected]);
  assert.equal(workers.length, 2);
});

test('aborting a waiting or an answered call leaves the worker alone', async () => {
  const { engine, workers } = watched();
  const [answered, waiting] = [new AbortController(), new AbortController()];
  const [first, second] = [answered, waiting].map(({ signal }) => engine.diff(before, after, { signal }));
  waiting.abort();
  await assert.rejects(second, { name: 'AbortError' });
  assert.deepEqual(await first, expected);
  assert.deepEqual(getEventListeners(answered.signal, 'abort'), []);
  answered.abort();
  assert.deepEqual(await engine.diff(before, after), expected);
  assert.equal(workers.length, 1);
});

test('arguments are read at the call, and buffers stay with the caller', async () => {
  const engine = createEngine();
  const bytes = new TextEncoder().encode('abc');
  const options = { format: 'text' };
  const calls = [engine.parse(bytes, options), engine.parse(bytes, options)];
  bytes.fill(120);
  options.format = 'markdown';
  for (const { text, format } of await Promise.all(calls)) assert.deepEqual([text, format], ['abc', 'text']);
  assert.equal(bytes.length, 3);
});

test('a worker that dies costs only the call that it was running', async () => {
  const { engine, workers } = watched();
  await engine.diff(before, after);
  workers[0].postMessage = () => workers[0].terminate();
  const [lost, kept] = [engine.diff(before, after), engine.diff(before, after)];
  await assert.rejects(lost, failure('internal', /worker stopped/));
  assert.deepEqual(await kept, expected);
});

test('a script that fails, or is from another release, is named as the cause', async () => {
  const { engine, workers } = watched('throw new Error("no such script")');
  const calls = [engine.diff(before, after), engine.diff(before, after)];
  await Promise.all(calls.map((call) => assert.rejects(call, failure('wasm-unavailable', /no such script/))));
  assert.equal(workers.length, 1);
  const stale = watched(script.replace(/(buildId===")\w+/, '$1old')).engine;
  await assert.rejects(stale.diff(before, after), failure('wasm-unavailable', /another release/));
});

test('closing rejects unanswered and later calls', async () => {
  const engine = createEngine();
  const calls = [engine.diff(before, after), engine.diff(before, after)];
  engine.close();
  engine.close();
  calls.push(engine.diff(before, after));
  await Promise.all(calls.map((call) => assert.rejects(call, failure('invalid-argument', /closed/))));
});

test('a process waits for its answers, and ends without closing the engine', () => {
  const use = `const engine = createEngine();
    engine.anchor('a', 'a').then(() => setTimeout(() => engine.createPatch('a', 'a').then(() => console.log('done'))));`;
  const loads = {
    module: "import { createEngine } from 'anchorline/worker';",
    commonjs: "const { createEngine } = require('anchorline/worker');",
  };
  for (const [type, load] of Object.entries(loads)) {
    const args = [`--input-type=${type}`, '--eval', load + use];
    const { status, stdout } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8', timeout: 60_000 });
    assert.deepEqual([status, stdout], [0, 'done\n']);
  }
});

test('a browser bundle of every entry holds each wasm module once', () => {
  const contents = ['', '/worker', '/viewer', '/docx'].map((entry) => `export * from 'anchorline${entry}';`).join('');
  const { outputFiles, warnings } = buildSync({ stdin: { contents, resolveDir: root }, bundle: true, write: false });
  assert.deepEqual(warnings, []);
  for (const name of ['diff', 'core', 'docx']) {
    const [, spelt] = readFileSync(join(root, `build/${name}/inline.ts`), 'utf8').split('"');
    assert.equal(outputFiles[0].text.split(spelt).length - 1, 1, name);
  }
});

test('the types take a control with or without options, and refuse a wrong call', () => {
  // Inside the package, so that its name resolves.
  const file = join(root, 'build/use-worker.mts');
  const source = `
    import { createEngine } from 'anchorline/worker';
    const engine = createEngine({ worker: () => new Worker('worker-script.js') });
    const { signal } = new AbortController();
    export const isCoarse: boolean = (await engine.diff('a', 'b', { signal })).approximate;
    export const text: string = (await engine.parse('a', { format: 'text' }, { signal })).text;
    // @ts-expect-error
    engine.diff('a', { signal });
    // @ts-expect-error
    engine.diff('a', 'b', { unit: 'page' });`;
  writeFileSync(file, source);
  const args = ['--ignoreConfig', '--noEmit', '--strict', '--module', 'nodenext', file];
  const { status, stdout } = spawnSync(join(root, 'node_modules/.bin/tsc'), args, { encoding: 'utf8' });
  assert.equal(status, 0, stdout);
});
