// The packed package on a server and in Jest, and what each entry brings into a bundle.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { buildSync } from 'esbuild';
import { createProject, root } from '../support/tarball.mjs';
import { wordFile } from '../support/word-file.mjs';

const { folder, installed, write, link } = createProject();
const manifest = JSON.parse(readFileSync(join(installed, 'package.json'), 'utf8'));
const specifier = (subpath) => `anchorline${subpath.slice(1)}`;
const subpaths = Object.keys(manifest.exports);
const entries = subpaths.filter((subpath) => manifest.exports[subpath].import).map(specifier);
/** These build on their editor's classes as they load. */
const NEED_PEERS = ['anchorline/codemirror', 'anchorline/prosemirror', 'anchorline/tiptap'];

function node(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  assert.equal(status, 0, stdout + stderr);
  return { stdout, stderr };
}

/** Runs a module in the project. It must print nothing, not even a warning. */
function check(code) {
  const prelude = `
    import assert from 'node:assert/strict';
    const require = (await import('node:module')).createRequire(process.cwd() + '/');`;
  assert.deepEqual(node('--input-type=module', '--eval', prelude + code), { stdout: '', stderr: '' });
}

const loadsBothWays = (names) => `
  for (const name of ${JSON.stringify(names)}) {
    assert.deepEqual(Object.keys(await import(name)), Object.keys(require(name)).sort(), name);
  }`;

test('without the optional peers, every subpath resolves, and all but three editors load', () => {
  check(`
    for (const name of ${JSON.stringify(subpaths.map(specifier))}) {
      require.resolve(name);
      assert.ok(require('fs').existsSync(new URL(import.meta.resolve(name))), name);
    }
    ${loadsBothWays(entries.filter((name) => !NEED_PEERS.includes(name)))}`);
});

test("with them, those load too, on the host's own copy of the editor", () => {
  for (const peer of Object.keys(manifest.peerDependencies)) link(peer);
  check(`
    for (const load of [(name) => import(name), require]) {
      const { EditorState } = await load('@codemirror/state');
      const { redline } = await load('anchorline/codemirror');
      assert.equal(EditorState.create({ doc: 'b', extensions: redline({ original: 'a' }) }).doc.length, 1);
      assert.throws(() => redline({ original: 1 }), require('anchorline').AnchorlineError);

      const { Schema } = await load('prosemirror-model');
      const doc = new Schema({ nodes: { doc: { content: 'text*' }, text: {} } }).node('doc');
      const { Plugin } = await load('prosemirror-state');
      assert.ok((await load('anchorline/prosemirror')).redline({ original: doc }) instanceof Plugin);
      assert.ok((await load('anchorline/tiptap')).Redline instanceof (await load('@tiptap/core')).Extension);
    }
    ${loadsBothWays(NEED_PEERS)}`);
});

test('the types of all entries hold together, by import and require at once', () => {
  const source = entries.map((name, index) => `export * as entry${index} from '${name}';`).join('');
  write({ 'all.mts': source, 'all.cts': source });
  const args = ['--noEmit', '--strict', '--module', 'node16', 'all.mts', 'all.cts'];
  const { status, stdout } = spawnSync(join(root, 'node_modules/.bin/tsc'), args, { cwd: folder, encoding: 'utf8' });
  assert.equal(status, 0, stdout);
});

test("after slim's init, no entry compiles a core of its own", () => {
  check(`
    const main = await import('anchorline');
    const slim = require('anchorline/slim');
    await slim.init();
    const { readDocx, redlineDocx } = await import('anchorline/docx');
    const [before, after] = [[${wordFile('Pay 30.')}], [${wordFile('Pay 45.')}]].map((bytes) => new Uint8Array(bytes));
    readDocx(before);
    WebAssembly.Module = class { constructor() { assert.fail('compiled again'); } };
    assert.equal(main.diff('a', 'b').changes.length, 1);
    assert.ok(redlineDocx(before, after).bytes.length > 0);
    assert.deepEqual({ ...main, init: slim.init }, { ...slim });`);
});

test('Jest, in its node and jsdom environments', () => {
  const body = `
    const { readFileSync } = require('node:fs');
    const [before, after] = ['\\ufeffPay é 漢 😀 30.', '\\ufeffPay é 漢 😀 45.'];
    const changes = [{ oldStart: 12, oldEnd: 14, newStart: 12, newEnd: 14 }];
    test('slim', async () => {
      const { diff, init } = require('anchorline/slim');
      await init();
      await init(readFileSync(require.resolve('anchorline/core.wasm')));
      expect(diff(before, after).changes).toStrictEqual(changes);
      jest.resetModules();
    });
    test('texts, bytes and errors', () => {
      const { AnchorlineError, applyPatch, compare, createPatch, diff, merge } = require('anchorline');
      expect(diff(before, after).changes).toStrictEqual(changes);
      expect(compare(Buffer.from('Pay é 30.'), new Uint8Array([65])).old.text).toBe('Pay é 30.');
      expect(compare(Uint8Array.of(0x80, 0xe9), 'a').old.text).toBe('€é');
      const long = after.repeat(9000);
      expect(applyPatch(before, createPatch(before, long))).toBe(long);
      expect(merge({ base: 'a', ours: 'b', theirs: '\\ud800' }, { labels: { ours: 'é😀' } }).text).toMatch(/é😀.*\\ud800/s);
      expect(() => applyPatch('a', 'no patch')).toThrow(AnchorlineError);
    });
    test('Word files and the worker', async () => {
      const { readDocx, redlineDocx } = require('anchorline/docx');
      const file = Buffer.from([${wordFile('Pay é.')}]);
      expect(readDocx(redlineDocx(file, file, { date: new Date(0) }).bytes).text).toMatch('Pay é.');
      const engine = require('anchorline/worker').createEngine();
      expect((await engine.diff(before, after, { unit: 'word' })).changes).toEqual(changes);
      expect((await engine.readDocx(file)).text).toMatch('Pay é.');
      engine.close();
    });
    test('the viewer loads', () => expect(require('anchorline/viewer').AnchorlineViewer).toBeDefined());`;
  link('jest-environment-jsdom');
  write({ 'node.test.js': body, 'jsdom.test.js': `/** @jest-environment jsdom */${body}` });
  const jest = join(root, 'node_modules/jest/bin/jest.js');
  const { stdout } = node(jest, '--runInBand', '--json', '--no-watchman', `--cacheDirectory=${join(folder, 'cache')}`);
  assert.equal(JSON.parse(stdout).numPassedTests, 8);
});

/** The source files that a bundle of an entry is made from, as the comments in dist/ name them. */
function sourcesOf(entry) {
  const { metafile } = buildSync({
    absWorkingDir: folder,
    stdin: { contents: `export * from '${entry}';`, resolveDir: folder },
    bundle: true,
    format: 'esm',
    metafile: true,
    write: false,
  });
  const files = Object.keys(metafile.inputs).filter((file) => file !== '<stdin>');
  for (const file of files) assert.match(file, /^node_modules\/anchorline\//);
  return files.flatMap((file) => readFileSync(join(folder, file), 'utf8').match(/(?<=^\/\/ )(js|build)\/\S+$/gm) ?? []);
}

test('the main entry brings no viewer, editor, Word or PDF code, and slim no wasm either', () => {
  const foreign = (sources) =>
    sources.filter((source) => /viewer|editors|mirror|monaco|docx|pdf|worker|cli/.test(source));
  const [main, slim] = [sourcesOf('anchorline'), sourcesOf('anchorline/slim')];
  // Slim has the glue of each module that `init` takes.
  assert.deepEqual([foreign(main), foreign(slim)], [[], ['build/docx/docx.js', 'build/docx/glue.ts']]);
  const viewer = sourcesOf('anchorline/viewer');
  assert.notDeepEqual(foreign(viewer), []);
  const inlined = (sources) =>
    sources.filter((source) => source.endsWith('/inline.ts') && source.startsWith('build/')).sort();
  assert.deepEqual([main, slim, viewer].map(inlined), [['build/core/inline.ts', 'build/diff/inline.ts'], [], []]);
});
