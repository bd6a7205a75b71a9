import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { AnchorlineError, anchor, applyPatch, compare, createPatch, diff, merge, parse } from 'anchorline';

const texts = { base: 'a', ours: 'b', theirs: 'c' };

function assertFailsAndRecovers(run, code, message) {
  assert.throws(run, (error) => {
    assert.ok(error instanceof AnchorlineError, error);
    assert.deepEqual([error.name, error.code], ['AnchorlineError', code]);
    assert.match(error.message, message);
    return true;
  });
  assert.deepEqual(diff('é one', 'é two').changes, [{ oldStart: 2, oldEnd: 5, newStart: 2, newEnd: 5 }]);
}

test('a wrong argument is named', () => {
  const calls = [
    [() => diff(1, 'b'), /^oldText must be a string, but got 1$/],
    [() => diff('a'), /^newText .* undefined/],
    [() => diff(Buffer.from('a'), 'b'), /^oldText .* bytes/],
    [() => diff('a', 'b', null), /^options must be an object/],
    [() => diff('a', 'b', 'line'), /^options must be an object/],
    [() => diff('a', 'b', new Map()), /^options .* Map/],
    [() => diff('a', 'b', { unit: 'page' }), /^options.unit .*'line'.*"page"/],
    [() => diff('a', 'b', { algorithm: Symbol() }), /^options.algorithm/],
    [() => diff('a', 'b', { ignorecase: true }), /^options.ignorecase is unknown.*ignoreCase/],
    [() => diff('a', 'b', { constructor: true }), /^options.constructor is unknown/],
    [() => diff('a', 'b', { ignoreCase: 1 }), /^options.ignoreCase/],
    ...[-1, Number.NaN, Infinity, '1'].map((n) => [() => diff('a', 'b', { numericTolerance: n }), /numericTolerance/]),
    [() => anchor(null, []), /^oldLines/],
    [() => anchor([], ['a', 2]), /^newLines\[1\]/],
    [() => merge('a', 'b', 'c'), /^texts must be an object/],
    [() => merge({ base: 'a', ours: 'b' }), /^texts.theirs/],
    [() => merge(texts, { unit: 'char' }), /^options.unit/],
    [() => merge(texts, { onConflict: 'mine' }), /^options.onConflict/],
    [() => merge(texts, { followMoves: 'yes' }), /^options.followMoves/],
    [() => merge(texts, { labels: { ours: 'a\nb' } }), /^options.labels.ours .*line breaks/],
    [() => merge(texts, { labels: { theirs: '\ud800' } }), /^options.labels.theirs .*surrogates/],
    [() => merge(texts, { labels: { mine: 'a' } }), /^options.labels.mine is unknown/],
    ...[-1, 1.5, Number.NaN].map((context) => [() => createPatch('a', 'b', { context }), /^options.context/]),
    [() => createPatch('a', 'b', { oldName: '' }), /^options.oldName/],
    [() => applyPatch('a', {}), /^patch/],
  ];
  for (const [run, message] of calls) assertFailsAndRecovers(run, 'invalid-argument', message);
});

test('an undefined option is a default, and options are left untouched', () => {
  assert.deepEqual(diff('a b', 'a c', { unit: undefined, numericTolerance: undefined }), diff('a b', 'a c'));
  const options = Object.freeze({ followMoves: false, labels: Object.freeze({ ours: 'x', theirs: undefined }) });
  assert.match(merge({ ...texts, base: '\ud800' }, options).text, /^<{7} x\n/);
});

test('a text may reach the limit but not pass it', () => {
  const longest = 'a few words\n'.repeat(3_000_000).slice(0, 32_000_000);
  const tooLong = `${longest}!`;
  assert.equal(diff(longest, '').changes[0].oldEnd, longest.length);
  assertFailsAndRecovers(() => diff(tooLong, tooLong), 'too-large', /^oldText .*32,000,000/);
  assertFailsAndRecovers(() => merge({ ...texts, ours: tooLong }), 'too-large', /^texts.ours/);
  assertFailsAndRecovers(() => anchor([], [longest, 'a']), 'too-large', /^newLines/);
});

test('a failure in the middle of a call is followed by a fresh instance', (t) => {
  const run = () => diff('caf\u00e9', 'cafe\u0301', { ignoreTypography: true });
  const normalize = t.mock.method(String.prototype, 'normalize', () => {
    throw new RangeError('no room');
  });
  assertFailsAndRecovers(run, 'internal', /no room/);
  normalize.mock.restore();
  assert.deepEqual(run().changes, []);
});

test('a panic is logged, and its message and place reach the error', (t) => {
  const logged = t.mock.method(console, 'error', () => {});
  // The kind passes its check and is then another, which the core takes for a bug of the package.
  const doc = parse('A paragraph.');
  const kinds = ['paragraph'];
  Object.defineProperty(doc.blocks[0], 'kind', { get: () => kinds.pop() });
  const panic = /panicked at src\/wasm\/variant\.rs:\d+:\d+:\nJavaScript checks each choice/;
  assertFailsAndRecovers(() => compare(doc, 'Another.'), 'internal', panic);
  assert.equal(logged.mock.callCount(), 1);
  assert.match(logged.mock.calls[0].arguments[0], panic);
});

test('the memory of a very large call is given up, and that of a small one is kept', (t) => {
  const instances = t.mock.method(WebAssembly, 'Instance');
  applyPatch('北'.repeat(1000), '');
  assert.equal(instances.mock.callCount(), 0);
  const text = '北'.repeat(25_000_000);
  assert.ok(applyPatch(text, '') === text);
  assert.equal(instances.mock.callCount(), 1);
  assert.equal(diff('a', 'b').changes.length, 1);
});

/** Runs `code` in a new process that has the package as `lib`, after `setUp`. */
function inHost(setUp, code) {
  const script = `${setUp}; const lib = await import('anchorline');
    try { console.log(${code}) } catch (error) { console.log(error.code, error.message) }`;
  const options = { cwd: new URL('.', import.meta.url), encoding: 'utf8' };
  return execFileSync(process.execPath, ['--input-type=module', '-e', script], options).trim();
}

test('a host that cannot run the module is told why, on first use', () => {
  const refuse = (condition) => `WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) { if (${condition}) throw new WebAssembly.CompileError('no'); return new Module(bytes) },
  })`;
  const firstUse = (setUp) => inHost(setUp, "lib.diff('a', 'b')");
  assert.match(firstUse('delete globalThis.WebAssembly'), /^wasm-unavailable WebAssembly is missing/);
  assert.match(firstUse(refuse('true')), /^wasm-unavailable .*'wasm-unsafe-eval'/);
  assert.match(firstUse(refuse('bytes.includes(0x7b)')), /^wasm-unavailable .*no SIMD/);
});

test('lone surrogates differ on a host without isWellFormed', () => {
  const count = String.raw`lib.diff('a \ud800', 'a \ud801').changes.length`;
  assert.equal(inHost('delete String.prototype.isWellFormed', count), '1');
});
