import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { recipe, root, type WasmModule } from '../project.ts';
import { ask, attempt, type Environment, Failure, run, say } from '../shell.ts';
import { cached, isCached } from './cache.ts';

export const WASM_TARGET = 'wasm32-unknown-unknown';

/** Something that a Rust toolchain may lack. */
interface Need {
  name: string;
  isMet(): boolean;
  rustupArgs: string[];
}

const WASM: Need = {
  name: `Rust with the ${WASM_TARGET} target`,
  isMet: () => existsSync(ask('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET]) ?? ''),
  rustupArgs: ['target', 'add', WASM_TARGET],
};

const LINTERS: Need = {
  name: 'Rust with rustfmt and clippy',
  isMet: () => ['fmt', 'clippy'].every((tool) => ask('cargo', [tool, '--version'])),
  rustupArgs: ['component', 'add', 'rustfmt', 'clippy'],
};

const environments = new Map<Need, Promise<Environment>>();

/** The environment in which `cargo` meets a need. It is provided once, since two rustups at a time collide. */
function rustWith(need: Need): Promise<Environment> {
  const environment = environments.get(need) ?? provide(need);
  environments.set(need, environment);
  return environment;
}

/** The machine's own Rust if possible, else conda-forge's. */
async function provide(need: Need): Promise<Environment> {
  if (need.isMet()) return {};
  const version = recipe.tools.rust;
  const tool = `rust-${version}`;
  // A cached Rust means that rustup has failed before, and offline it is slow to fail again.
  if (!isCached(tool) && ask('rustup', ['--version'])) {
    say(`Asking rustup for ${need.name}`);
    if ((await attempt('rustup', need.rustupArgs)) && need.isMet()) return {};
  }
  const bin = await cached(tool, async (folder) => {
    if (!ask('micromamba', ['--version'])) {
      throw new Failure(
        `${need.name} is needed. Install rustup (https://rustup.rs) and run \`rustup ${need.rustupArgs.join(' ')}\`, ` +
          'or put micromamba on the PATH. Then try again.',
      );
    }
    say(`Installing Rust ${version} from conda-forge into ${folder}`);
    const packages = [`rust=${version}`, `rust-std-${WASM_TARGET}=${version}`];
    await run('micromamba', ['create', '--yes', '--quiet', '--prefix', folder, '-c', 'conda-forge', ...packages]);
  });
  return { PATH: `${bin}${delimiter}${process.env.PATH}` };
}

export async function nativeRust(): Promise<Environment> {
  return ask('cargo', ['--version']) ? {} : rustWith(WASM);
}

export function lintingRust(): Promise<Environment> {
  return rustWith(LINTERS);
}

export const targetFolder = resolve(root, process.env.CARGO_TARGET_DIR || 'target');

/** Apart from native builds: they may use another compiler, and each would discard the other's work. */
export const wasmTargetFolder = join(targetFolder, 'wasm');

/** Runs a cargo subcommand for the wasm target, with a module's features. */
export async function wasmCargo(
  module: Pick<WasmModule, 'features'>,
  command: string,
  args: string[],
  extra: Environment = {},
) {
  const rust = await rustWith(WASM);
  const flags = [
    `-Ctarget-feature=${recipe.targetFeatures.map((feature) => `+${feature}`).join(',')}`,
    // Keeps the module the same wherever it is built. The crate's own paths are relative already.
    `--remap-path-prefix=${process.env.CARGO_HOME || join(homedir(), '.cargo')}=cargo`,
    `--remap-path-prefix=${ask('rustc', ['--print', 'sysroot'], rust)}=rust`,
  ];
  const selection = ['--target', WASM_TARGET, '--no-default-features', '--features', module.features.join(',')];
  await run('cargo', [command, ...selection, ...args], {
    ...rust,
    ...extra,
    CARGO_TARGET_DIR: wasmTargetFolder,
    CARGO_ENCODED_RUSTFLAGS: flags.join('\x1f'),
  });
}
