import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { filesIn } from '../files.ts';
import { recipe, root } from '../project.ts';
import { attempt, Failure, run, runSteps, type Steps, say } from '../shell.ts';
import { findChromium, findDriver, HOW_TO_INSTALL, installChromium } from '../tools/chromium.ts';
import { installFirefox } from '../tools/firefox.ts';
import { installOracles } from '../tools/oracles.ts';
import { nativeRust, wasmCargo } from '../tools/rust.ts';
import { wasmTestEnvironment } from '../tools/wasm-test.ts';
import build from './build.ts';

const NO_SKIPS = '--no-skips';

/** Runs the node:test files in a folder of tests/, and adds the tests that skipped themselves to `skipped`. */
async function nodeTests(suite: string, nodeArgs: string[], skipped: string[]): Promise<void> {
  const folder = join('tests', suite);
  const files = filesIn(join(root, folder)).filter((file) => file.endsWith('.test.mjs'));
  if (files.length === 0) throw new Failure(`${folder} has no tests`);
  const report = join(root, 'build', `${suite}.tap`);
  const passed = await attempt(process.execPath, [
    ...nodeArgs,
    '--test',
    ...['--test-reporter=spec', '--test-reporter-destination=stdout'],
    ...['--test-reporter=tap', `--test-reporter-destination=${report}`],
    ...files.map((file) => join(folder, file)),
  ]);
  for (const [, name, reason] of readFileSync(report, 'utf8').matchAll(/^ *ok \d+ - (.*) # SKIP ?(.*)$/gm)) {
    skipped.push(`${name}: ${reason}`);
  }
  if (!passed) throw new Failure(`tests in ${folder} failed`);
}

function suites(skipped: string[]): Steps {
  return {
    async rust() {
      await run('cargo', ['test', '--no-fail-fast'], await nativeRust());
    },
    async wasm() {
      await installChromium();
      if (findChromium() && findDriver()) {
        await wasmCargo(recipe.modules.core, 'test', ['--lib', '--test', 'wasm'], await wasmTestEnvironment());
      } else {
        skipped.push(`the wasm tests: ${HOW_TO_INSTALL}`);
      }
    },
    async package() {
      await installOracles();
      await build(['wasm', 'package']);
      // No loader here: the package is tested as plain Node loads it.
      await nodeTests('package', [], skipped);
    },
    async parity() {
      await installOracles();
      await build(['wasm', 'package']);
      await nodeTests('parity', ['--import', 'tsx'], skipped);
    },
    async browser() {
      await installChromium();
      if (findChromium()) {
        await installFirefox();
        await build();
        await nodeTests('browser', ['--import', 'tsx'], skipped);
      } else {
        skipped.push(`the browser tests: ${HOW_TO_INSTALL}`);
      }
    },
  };
}

export default async function test(args: string[]): Promise<void> {
  const skipped: string[] = [];
  const names = args.filter((arg) => arg !== NO_SKIPS);
  try {
    await runSteps(suites(skipped), names);
  } finally {
    for (const skip of skipped) say(`Skipped ${skip}`);
  }
  if (skipped.length === 0) say('All tests passed, and none was skipped');
  else if (args.includes(NO_SKIPS)) throw new Failure(`${skipped.length} skipped, which ${NO_SKIPS} forbids`);
  else say(`The tests that ran passed; ${skipped.length} skipped`);
}
