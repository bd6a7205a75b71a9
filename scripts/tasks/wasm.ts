import { recipe } from '../project.ts';
import { Failure } from '../shell.ts';
import { wasmCargo } from '../tools/rust.ts';
import { wasmTestEnvironment } from '../tools/wasm-test.ts';

/** Runs any cargo subcommand as the core module is built. */
export default async function wasm([command, ...args]: string[]): Promise<void> {
  if (!command) throw new Failure('Name a cargo subcommand, as in `npm run wasm -- check`');
  await wasmCargo(recipe.modules.core, command, args, command === 'test' ? await wasmTestEnvironment() : {});
}
