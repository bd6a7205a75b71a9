import { rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { digest, filesIn } from '../files.ts';
import { readText, root } from '../project.ts';
import { Failure, run, say } from '../shell.ts';
import { cached } from './cache.ts';
import { nativeRust } from './rust.ts';

const GLUE_WRITER = 'scripts/bindgen';

/** wasm-bindgen's tools read only the modules that their own version wrote. */
function lockedVersion(): string {
  const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readText('Cargo.lock'))?.[1];
  if (!version) throw new Failure('Cargo.lock does not list wasm-bindgen');
  return version;
}

/** Unoptimised, because these tools take minutes to optimise and seconds to run. */
async function cargoInstall(folder: string, args: string[]): Promise<void> {
  const scratch = join(folder, 'target');
  await run('cargo', ['install', '--debug', '--root', folder, '--target-dir', scratch, ...args], {
    ...(await nativeRust()),
    CARGO_PROFILE_DEV_OPT_LEVEL: '0',
    CARGO_PROFILE_DEV_DEBUG: 'false',
  });
  rmSync(scratch, { recursive: true, force: true });
}

/** The path of the program in scripts/bindgen. */
export async function glueWriter(): Promise<string> {
  const sources = filesIn(join(root, GLUE_WRITER, 'src')).map((file) => readText(`${GLUE_WRITER}/src/${file}`));
  const tool = `bindgen-${lockedVersion()}-${digest(sources)}`;
  const bin = await cached(tool, (folder) => {
    say(`Compiling the wasm-bindgen glue writer into ${folder} (once, about a minute)`);
    // It leaves a core to the module that is being compiled meanwhile.
    const jobs = Math.max(1, availableParallelism() - 1);
    return cargoInstall(folder, ['--locked', '--path', GLUE_WRITER, `--jobs=${jobs}`]);
  });
  return join(bin, 'anchorline-bindgen');
}

/** The path of wasm-bindgen's test runner. */
export async function testRunner(): Promise<string> {
  const program = 'wasm-bindgen-test-runner';
  const version = lockedVersion();
  const bin = await cached(`${program}-${version}`, async (folder) => {
    say(`Compiling ${program} into ${folder} (once, a few minutes)`);
    // Its default feature is TLS, which only a remote WebDriver needs.
    const args = ['wasm-bindgen-cli', '--version', version, '--no-default-features', '--bin', program];
    await cargoInstall(folder, [...args, '--locked']).catch(() => {
      say('Its locked dependencies failed; trying the newest');
      return cargoInstall(folder, args);
    });
  });
  return join(bin, program);
}
