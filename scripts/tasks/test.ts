import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { filesIn } from '../files.ts';
import { recipe, root } from '../project.ts';
import { attempt, Failure, inBackground, run, runSteps, type Steps, say } from '../shell.ts';
import { tryApt } from '../tools/apt.ts';
import { testRunner } from '../tools/bindgen.ts';
import { findChromium, HOW_TO_INSTALL, missingChromium } from '../tools/chromium.ts';
import { missingFirefox } from '../tools/firefox.ts';
import { missingFonts } from '../tools/fonts.ts';
import { installNewLibreOffice, installValidator, missingReaders } from '../tools/office.ts';
import { missingOracles, requireOracles } from '../tools/oracles.ts';
import { installRuntimes } from '../tools/runtimes.ts';
import { nativeRust, wasmCargo } from '../tools/rust.ts';
import { wasmTestEnvironment } from '../tools/wasm-test.ts';
import build, { buildPackageOnce } from './build.ts';
import lint from './lint.ts';

const NO_SKIPS = '--no-skips';
const WITH_LINT = '--with-lint';

const ALL_SUITES = ['rust', 'wasm', 'package', 'parity', 'office', 'browser'];

/** The files of tests/package that `quick` leaves out. Each takes about five seconds or more, or needs Deno and Bun. */
const SLOW = [
  'authors',
  'auto-merge',
  'cli-compare',
  'cli-git',
  'cli-merge',
  'cli-word',
  'compare',
  'diff-html',
  'docx-damage',
  'docx-merge-laws',
  'editors-mending',
  'endurance',
  'hand-made',
  'hosts',
  'html',
  'install',
  'markdown',
  'merge-choices',
  'merge-quality',
  'merge-structures',
  'modules',
  'properties',
  'prosemirror',
  'prosemirror-typing',
  'quality',
  'resolve-renumber',
  'revisions',
  'runtimes',
  'stored',
];

const ENDING = '.test.mjs';

/** Runs the node:test files in a folder of tests/, and adds the tests that skipped themselves to `skipped`. */
async function nodeTests(suite: string, nodeArgs: string[], skipped: string[], without: string[] = []): Promise<void> {
  const folder = join('tests', suite);
  const all = filesIn(join(root, folder)).filter((file) => file.endsWith(ENDING));
  const gone = without.find((name) => !all.includes(name + ENDING));
  if (gone) throw new Failure(`scripts/tasks/test.ts lists ${gone}${ENDING} as slow, but ${folder} has no such file`);
  const files = all.filter((file) => !without.includes(file.slice(0, -ENDING.length)));
  if (files.length === 0) throw new Failure(`${folder} has no tests`);
  const report = join(root, 'build', `${suite}${without.length > 0 ? '-quick' : ''}.tap`);
  const passed = await attempt(process.execPath, [
    ...nodeArgs,
    '--test',
    // Node's default leaves a core idle, which on a small machine is half of them.
    `--test-concurrency=${availableParallelism()}`,
    ...['--test-reporter=spec', '--test-reporter-destination=stdout'],
    ...['--test-reporter=tap', `--test-reporter-destination=${report}`],
    ...files.map((file) => join(folder, file)),
  ]);
  for (const [, name, reason] of readFileSync(report, 'utf8').matchAll(/^ *ok \d+ - (.*) # SKIP ?(.*)$/gm)) {
    skipped.push(`${name}: ${reason}`);
  }
  if (!passed) throw new Failure(`tests in ${folder} failed`);
}

/** Starts, all at once, every install and build that the named suites need. Each suite waits for its own. */
function prepare(names: string[]) {
  const wanted = (...suites: string[]) => suites.some((suite) => names.includes(suite));
  const startFor = (suites: string[], work: () => Promise<unknown>) =>
    wanted(...suites) ? inBackground(work) : undefined;
  const programs = inBackground(() =>
    tryApt([
      ...(wanted('wasm', 'browser') ? missingChromium() : []),
      ...(wanted('browser') ? [...missingFirefox(), ...missingFonts()] : []),
      ...(wanted('quick', 'package', 'parity') ? missingOracles() : []),
      ...(wanted('office') ? missingReaders() : []),
    ]),
  );
  return {
    programs,
    runtimes: startFor(['package'], installRuntimes),
    validator: startFor(['office'], installValidator),
    backport: startFor(['office'], () => programs.then(installNewLibreOffice)),
    built: startFor(['quick', 'package', 'parity', 'office', 'browser'], buildPackageOnce),
    runner: startFor(['wasm'], async () => {
      await programs;
      if (missingChromium().length === 0) await testRunner();
    }),
  };
}

function suites(
  { programs, runtimes, validator, backport, built, runner }: ReturnType<typeof prepare>,
  skipped: string[],
  afterCargo: () => void,
): Steps {
  return {
    async rust() {
      await run('cargo', ['test', '--no-fail-fast'], await nativeRust());
    },
    async wasm() {
      await runner;
      if (missingChromium().length === 0) {
        await wasmCargo(recipe.modules.core, 'test', ['--lib', '--test', 'wasm'], await wasmTestEnvironment());
      } else {
        skipped.push(`the wasm tests: ${HOW_TO_INSTALL}`);
      }
    },
    async quick() {
      afterCargo();
      await Promise.all([programs, built]);
      requireOracles();
      await nodeTests('package', [], skipped, SLOW);
    },
    async package() {
      afterCargo();
      await Promise.all([programs, runtimes, built]);
      requireOracles();
      // No loader here: the package is tested as plain Node loads it.
      await nodeTests('package', [], skipped);
    },
    async parity() {
      await Promise.all([programs, built]);
      requireOracles();
      await nodeTests('parity', ['--import', 'tsx'], skipped);
    },
    async office() {
      await Promise.all([programs, validator, backport, built]);
      await nodeTests('office', ['--import', 'tsx'], skipped);
    },
    async browser() {
      await Promise.all([programs, built]);
      if (findChromium()) {
        await build(['site']);
        await nodeTests('browser', ['--import', 'tsx'], skipped);
      } else {
        skipped.push(`the browser tests: ${HOW_TO_INSTALL}`);
      }
    },
  };
}

/** The steps that the arguments ask for. `quick` brings `rust` with it, and adds nothing to the whole of `package`. */
function stepsFor(args: string[]): string[] {
  const names = args.filter((arg) => arg !== NO_SKIPS && arg !== WITH_LINT);
  if (names.length === 0) return ALL_SUITES;
  if (!names.includes('quick')) return names;
  return ['rust', ...names.filter((name) => name !== 'quick' || !names.includes('package'))];
}

function sayLeftOut(names: string[]): void {
  const others = ALL_SUITES.filter((suite) => suite !== 'package' && !names.includes(suite));
  if (others.length > 0) say(`Left out these suites: ${others.join(', ')}`);
  say(`Left out these slow files of tests/package: ${SLOW.join(', ')}`);
}

/** `afterCargo` is called when the Rust suites have let go of cargo's folders, and the next waits for the build. */
async function runSuites(args: string[], afterCargo = () => {}): Promise<void> {
  const skipped: string[] = [];
  const names = stepsFor(args);
  const isQuick = names.includes('quick');
  const preparations = prepare(names);
  try {
    await runSteps(suites(preparations, skipped, afterCargo), names);
  } finally {
    // No install is left running behind a failure.
    await Promise.allSettled(Object.values(preparations));
    for (const skip of skipped) say(`Skipped ${skip}`);
    if (isQuick) sayLeftOut(names);
  }
  if (skipped.length === 0) say(isQuick ? 'The quick tests passed' : 'All tests passed, and none was skipped');
  else if (args.includes(NO_SKIPS)) throw new Failure(`${skipped.length} skipped, which ${NO_SKIPS} forbids`);
  else say(`The tests that ran passed; ${skipped.length} skipped`);
}

export default async function test(args: string[]): Promise<void> {
  if (!args.includes(WITH_LINT)) return runSuites(args);
  // The end of a first build keeps only one core busy, so the checks start then on another.
  let linting: Promise<void> | undefined;
  const lintOnce = () => {
    linting ??= inBackground(() => lint([]));
    return linting;
  };
  await runSteps({ test: () => runSuites(args, lintOnce), lint: lintOnce }, []);
}
