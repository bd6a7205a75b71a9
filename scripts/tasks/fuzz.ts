import { mkdirSync, readdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dictionary, WORDS } from '../fuzz/words.ts';
import { root } from '../project.ts';
import { ask, attempt, Failure, run, runSteps } from '../shell.ts';
import { findProgram, tryApt } from '../tools/apt.ts';
import { nativeRust } from '../tools/rust.ts';

const DEFAULT_SECONDS = 300;
/** No input of these sizes needs a hundredth of this. */
const HANG_SECONDS = 30;

/** Each target of fuzz/src/main.rs, with its dictionary and its longest input in bytes. */
const TARGETS: Record<string, [words: () => string[], bytes: number]> = {
  documents: [WORDS.documents, 600],
  patch: [WORDS.patch, 600],
  decode: [WORDS.prose, 10_000],
  diff: [WORDS.prose, 3000],
  compare: [WORDS.prose, 1200],
  merge: [WORDS.prose, 1200],
  docx: [WORDS.xml, 2500],
  zip: [WORDS.xml, 50_000],
};

/** The coverage that libFuzzer steers by. Unlike a sanitiser, it needs no nightly compiler. */
const COVERAGE = [
  '-Cpasses=sancov-module',
  ...['level=3', 'inline-8bit-counters', 'pc-table'].map((option) => `-Cllvm-args=-sanitizer-coverage-${option}`),
];

const output = join(root, 'fuzz', 'target');

/** Builds the fuzzer and gives its path. */
async function build(): Promise<string> {
  if (!findProgram(process.env.CXX, ['c++'])) await tryApt(['g++']);
  const rust = await nativeRust();
  const host = ask('rustc', ['--print', 'host-tuple'], rust) ?? '';
  // Naming the target keeps the flags from build scripts, which have no libFuzzer to link to.
  const selection = ['--manifest-path', 'fuzz/Cargo.toml', '--features', 'engine', '--target', host];
  await run('cargo', ['build', ...selection, '--target-dir', output], { ...rust, RUSTFLAGS: COVERAGE.join(' ') });
  return join(output, host, 'debug', 'anchorline-fuzz');
}

async function fuzzOne(program: string, name: string, words: string[], limits: string[]): Promise<void> {
  const folder = join(output, 'runs', name);
  const [corpus, findings] = [join(folder, 'corpus'), join(folder, 'findings')];
  for (const path of [corpus, findings]) mkdirSync(path, { recursive: true });
  // What was found before is tried again, and is a finding again only if it still fails.
  for (const file of readdirSync(findings)) {
    if (file.endsWith('.txt')) rmSync(join(findings, file));
    else renameSync(join(findings, file), join(corpus, file));
  }
  writeFileSync(join(folder, 'words'), dictionary(words));
  const files = [`-dict=${join(folder, 'words')}`, `-artifact_prefix=${findings}/`, corpus];
  const env = { FUZZ_TARGET: name, FUZZ_FOLDER: folder };
  const ended = await attempt(program, [...limits, '-verbosity=0', '-print_final_stats=1', ...files], env);
  if (readdirSync(findings).length > 0) throw new Failure(`see ${findings}`);
  if (!ended) throw new Failure('the fuzzer stopped early');
}

/** Takes names of targets, all by default, and the seconds for each. */
export default async function fuzz(args: string[]): Promise<void> {
  const seconds = args.find((arg) => /^[1-9]\d*$/.test(arg));
  const program = await build();
  const steps = Object.entries(TARGETS).map(([name, [words, bytes]]) => {
    const limits = [`-max_total_time=${seconds ?? DEFAULT_SECONDS}`, `-max_len=${bytes}`, `-timeout=${HANG_SECONDS}`];
    return [name, () => fuzzOne(program, name, words(), limits)];
  });
  await runSteps(
    Object.fromEntries(steps),
    args.filter((arg) => arg !== seconds),
  );
}
