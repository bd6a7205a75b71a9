// Long use, and traps. The modules are reached as any host could reach them: through WebAssembly.Instance.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { Worker } from 'node:worker_threads';
import { anchor, applyPatch, checkBase, compare, createPatch, diff, merge, parse } from 'anchorline';
import { createEngine } from 'anchorline/worker';

const TEXTS = { base: 'Pay in 30 days.', ours: 'Pay in 45 days.', theirs: 'Pay in 60 days.' };
const CHANGES = [{ oldStart: 7, oldEnd: 9, newStart: 7, newEnd: 9 }];

/**
 * Lists the instances that are made from here on. Composing a text with "trap" in it, which the engine asks of its
 * host in the middle of a call, overwrites the module's whole memory, and so the module soon traps.
 */
function watchInstances() {
  const instances = [];
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, args) {
      instances.push(new Instance(...args));
      return instances.at(-1);
    },
  });
  const { normalize } = String.prototype;
  String.prototype.normalize = function (form) {
    if (this.includes('trap')) new Uint8Array(instances.at(-1).exports.memory.buffer).fill(0xff);
    return normalize.call(this, form);
  };
  return instances;
}

const instances = watchInstances();
const TRAP = ['a trap in a café', 'a cafe\u0301', { ignoreTypography: true }];

test('100,000 calls, some of which fail, leave memory flat', () => {
  setFlagsFromString('--expose-gc');
  const collectGarbage = runInNewContext('gc');
  const { base, ours, theirs } = TEXTS;
  const patch = createPatch(base, ours);
  const failing = (code, call) => () => assert.throws(call, (error) => error.code === code);
  const calls = [
    (text) => diff(base, text),
    (text) => diff(`${text}\ud800`, 'cafe\u0301', { ignoreTypography: true, numericTolerance: 1 }),
    (text) => anchor([base], [text]),
    (text) => compare(parse(base), text),
    (text) => merge({ base, ours, theirs: text }, { labels: { ours: 'mine' } }),
    (text) => checkBase({ correction: text, shipped: base, working: theirs }),
    (text) => applyPatch(base, createPatch(base, text)),
    failing('patch-mismatch', () => applyPatch(theirs, patch)),
    failing('unsupported-format', () => parse(Uint8Array.of(0x1f, 0x8b))),
    failing('invalid-argument', () => diff(base, ours, { unit: 'page' })),
  ];
  const usedAfter = (count) => {
    for (let index = 0; index < count; index++) calls[index % calls.length](`Pay in ${index} days.`);
    collectGarbage();
    const exports = Object.values(instances[0].exports);
    return {
      wasm: instances[0].exports.memory.buffer.byteLength,
      references: exports.filter((item) => item instanceof WebAssembly.Table).map(({ length }) => length),
      heap: process.memoryUsage().heapUsed,
    };
  };
  const [warm, worn] = [usedAfter(5000), usedAfter(100_000)];
  assert.equal(instances.length, 1, 'a fresh instance would hide a leak');
  assert.deepEqual([worn.wasm, worn.references], [warm.wasm, warm.references]);
  // One small object left behind by each call would be more than this.
  assert.ok(worn.heap - warm.heap < 1_500_000, `the heap grew by ${worn.heap - warm.heap} bytes`);
});

test('after each trap the next call is right', () => {
  for (let round = 0; round < 3; round++) {
    assert.throws(
      () => diff(...TRAP),
      (error) => error.code === 'internal' && error.cause instanceof WebAssembly.RuntimeError,
    );
    assert.deepEqual(diff(TEXTS.base, TEXTS.ours).changes, CHANGES);
    assert.equal(merge(TEXTS, { onConflict: 'theirs' }).text, TEXTS.theirs);
  }
});

test('after a trap in the worker, the call that waited behind it is right', async (t) => {
  const script = readFileSync(createRequire(import.meta.url).resolve('anchorline/worker-script.js'), 'utf8');
  const engine = createEngine({ worker: () => new Worker(`(${watchInstances})();${script}`, { eval: true }) });
  t.after(() => engine.close());
  const [trapped, next] = [engine.diff(...TRAP), engine.diff(TEXTS.base, TEXTS.ours)];
  await assert.rejects(trapped, { code: 'internal', message: /restarted: RuntimeError/ });
  assert.deepEqual((await next).changes, CHANGES);
});
