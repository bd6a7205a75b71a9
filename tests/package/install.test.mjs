import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { runInNewContext } from 'node:vm';
import { buildSync } from 'esbuild';

const root = fileURLToPath(new URL('../..', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'anchorline-install-'));
after(() => rmSync(scratch, { recursive: true, force: true }));

const CALL = "JSON.stringify(diff('Pay in 30 days.', 'Pay in 45 days.').changes)";
const CHANGES = [{ oldStart: 7, oldEnd: 9, newStart: 7, newEnd: 9 }];

function run(cwd, command, args, env = {}) {
  const { status, stdout, stderr } = spawnSync(command, args, {
    cwd,
    env: { ...process.env, ...env },
    encoding: 'utf8',
  });
  assert.equal(status, 0, `${command} ${args.join(' ')}\n${stdout}${stderr}`);
  return stdout;
}

function installInEmptyFolder(name, source, env) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  run(folder, 'npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', source], env);
  return folder;
}

function evaluate(folder, type, code) {
  return JSON.parse(run(folder, process.execPath, [`--input-type=${type}`, '--eval', code]));
}

function assertRuns(folder) {
  assert.deepEqual(evaluate(folder, 'module', `import { diff } from 'anchorline'; console.log(${CALL})`), CHANGES);
  assert.deepEqual(
    evaluate(folder, 'commonjs', `const { diff } = require('anchorline'); console.log(${CALL})`),
    CHANGES,
  );
}

describe('the tarball', () => {
  let folder;
  let packed;
  before(() => {
    [packed] = JSON.parse(run(root, 'npm', ['pack', '--json', '--ignore-scripts', '--pack-destination', scratch]));
    folder = installInEmptyFolder('from-tarball', join(scratch, packed.filename));
  });

  test('runs by import and by require', () => assertRuns(folder));

  test('holds only the built package, so it needs no Rust', () => {
    const others = packed.files.filter(({ path }) => !/^(dist\/.*|package\.json|README\.md|LICENSE)$/.test(path));
    assert.deepEqual(others, []);
  });

  test('gives import and require the same functions', () => {
    const code = `
      import * as imported from 'anchorline';
      import { createRequire } from 'node:module';
      const required = createRequire(process.cwd() + '/')('anchorline');
      console.log(JSON.stringify(Object.keys(required).filter((name) => imported[name] !== required[name])));`;
    assert.deepEqual(evaluate(folder, 'module', code), []);
  });

  test('bundles for a browser with no plugin, and runs without Node', () => {
    const [bundle] = buildSync({
      stdin: { contents: `import { diff } from 'anchorline'; globalThis.result = ${CALL}`, resolveDir: folder },
      bundle: true,
      platform: 'browser',
      write: false,
    }).outputFiles;
    const page = { TextDecoder, TextEncoder, atob };
    runInNewContext(bundle.text, page);
    assert.deepEqual(JSON.parse(page.result), CHANGES);
  });

  test('has types that accept a right call and refuse a wrong one', () => {
    const source = `
      import { AnchorlineError, type Change, diff } from 'anchorline';
      export const changes: Change[] = diff('a', 'b', { unit: 'line' }).changes;
      export const codeOf = (error: unknown) => (error instanceof AnchorlineError ? error.code : undefined);
      // @ts-expect-error
      diff('a', 'b', { unit: 'page' });`;
    const files = ['use.mts', 'use.cts'];
    for (const file of files) writeFileSync(join(folder, file), source);
    const tsc = join(root, 'node_modules/.bin/tsc');
    for (const module of ['node16', 'preserve']) {
      run(folder, tsc, ['--noEmit', '--strict', '--lib', 'es2022', '--module', module, ...files]);
    }
  });
});

test('the wasm names no folder of the machine that built it', () => {
  const wasm = Buffer.concat(
    ['diff', 'core', 'docx'].map((name) => readFileSync(join(root, `build/${name}/${name}_bg.wasm`))),
  );
  for (const folder of [root, homedir()]) assert.equal(wasm.indexOf(join(folder, '/')), -1, folder);
});

test('a git URL installs and runs', () => {
  // A repository of the working tree, so that uncommitted work is what gets tested.
  const repository = join(scratch, 'anchorline.git');
  const git = (...args) => run(root, 'git', ['--git-dir', repository, '--work-tree', root, ...args]);
  run(scratch, 'git', ['init', '--bare', repository]);
  git('add', '--all');
  git('-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '--no-gpg-sign', '--message', 'Snapshot');

  // The clone gets the modules that we have just compiled from the same source, or it would spend minutes on them.
  const env = { CARGO_TARGET_DIR: join(scratch, 'target') };
  const ours = resolve(root, process.env.CARGO_TARGET_DIR || 'target', 'wasm/bound');
  cpSync(ours, join(env.CARGO_TARGET_DIR, 'wasm/bound'), { recursive: true });
  assertRuns(installInEmptyFolder('from-git', `git+${pathToFileURL(repository)}`, env));
});
