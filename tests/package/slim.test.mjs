import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';

const require = createRequire(import.meta.url);
const path = require.resolve('anchorline/core.wasm');
const bytes = readFileSync(path);

/** A copy of the entry that nothing has loaded a module for. */
function fresh() {
  for (const file of Object.keys(require.cache)) if (file.startsWith(dirname(path))) delete require.cache[file];
  return require('anchorline/slim');
}

const ROUTES = {
  '/core.wasm': ['application/wasm', bytes],
  '/mistyped': ['application/octet-stream', bytes],
  '/home': ['text/html', '<!doctype html>'],
  '/cut': ['application/wasm', bytes.subarray(0, 5000)],
};
const server = createServer(({ url }, response) => {
  const [type, body] = ROUTES[url] ?? ['text/plain'];
  response.writeHead(body ? 200 : 404, { 'Content-Type': type }).end(body);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
after(() => server.close().closeAllConnections());
const at = (route) => new URL(route, `http://127.0.0.1:${server.address().port}`);

const assertRuns = ({ diff }) => assert.equal(diff('a b', 'a c').changes[0].oldStart, 2);

const ACCEPTED = {
  nothing: () => undefined,
  'a URL': () => at('core.wasm'),
  'a URL as a string': () => at('core.wasm').href,
  'a URL with the wrong MIME type': () => at('mistyped'),
  'a file URL': () => pathToFileURL(path),
  'a path': () => path,
  'a Response': () => new Response(bytes),
  'a promise of one': () => fetch(at('core.wasm')),
  'a Buffer': () => bytes,
  'an ArrayBuffer': () => Uint8Array.from(bytes).buffer,
  'a view of part of a buffer': () => new DataView(new Uint8Array(Buffer.concat([Buffer.alloc(3), bytes])).buffer, 3),
  'bytes of another realm': () => runInNewContext('new Uint8Array(bytes).buffer', { bytes }),
  'a module': () => new WebAssembly.Module(bytes),
};

for (const [name, make] of Object.entries(ACCEPTED)) {
  test(`init takes ${name}`, async () => {
    const slim = fresh();
    assert.equal(await slim.init(make()), undefined);
    assertRuns(slim);
  });
}

const REFUSED = {
  'a 404': [() => at('missing'), /missing has the status 404.*core\.wasm/],
  'a home page': [() => at('home'), /home is not WebAssembly/],
  'half a file': [() => at('cut'), /could not be started: CompileError/],
  'a missing file': [() => `${path}.missing`, /could not be read.*ENOENT/],
  'a rejected promise': [() => Promise.reject(new Error('offline')), /offline/],
  // The file ends with the digest of its release.
  'another release': [() => Buffer.concat([bytes.subarray(0, -1), Buffer.from('x')]), /another release/],
};

for (const [name, [make, message]] of Object.entries(REFUSED)) {
  test(`init explains ${name}, and can be called again`, async () => {
    const slim = fresh();
    await assert.rejects(slim.init(make()), { name: 'AnchorlineError', code: 'wasm-unavailable', message });
    await slim.init();
    await assert.rejects(slim.init(make()), { message });
    assertRuns(slim);
  });
}

test('init refuses other kinds of value', async () => {
  for (const wasm of [null, 1, {}]) await assert.rejects(fresh().init(wasm), { code: 'invalid-argument' });
});

test('a call before init has finished says what to do', async () => {
  const slim = fresh();
  const loading = slim.init(at('core.wasm'));
  assert.throws(() => assertRuns(slim), { code: 'wasm-unavailable', message: /await init\(\)/ });
  assert.equal(slim.init(), loading);
  await loading;
  assertRuns(slim);
});
