import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Contents, digest, filesIn, syncFolder } from '../files.ts';
import { manifest, readText, root, type WasmModule } from '../project.ts';
import { Failure, run, runBin, say } from '../shell.ts';
import { glueWriter } from '../tools/bindgen.ts';
import { WASM_TARGET, wasmCargo, wasmTargetFolder } from '../tools/rust.ts';

/** Holds a digest of everything that a module's folder was made from. */
const STAMP = 'inputs.digest';

/** Writes build/NAME: the wasm, its glue and types, and the wasm again as a string to inline. */
export async function buildModule(name: string, module: WasmModule): Promise<void> {
  const writer = await glueWriter();
  say(`Compiling the ${name} module to WebAssembly`);
  await wasmCargo(module, 'build', ['--release', '--lib']);

  const compiled = join(wasmTargetFolder, WASM_TARGET, 'release', 'anchorline.wasm');
  const folder = join(root, 'build', name);
  const settings = JSON.stringify([writer, module.optimise, manifest.devDependencies.binaryen]);
  const inputs = digest([readFileSync(compiled), settings, readText('scripts/build/wasm.ts')]);
  const stamp = join(folder, STAMP);
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== inputs) {
    say(`Binding and optimising the ${name} module`);
    const files = await bindAndOptimise(writer, compiled, name, module);
    rmSync(stamp, { force: true });
    syncFolder(folder, files.set(STAMP, inputs));
  }
  checkSize(name, readFileSync(join(folder, `${name}_bg.wasm`)), module.gzipBudgetBytes);
}

async function bindAndOptimise(writer: string, compiled: string, name: string, module: WasmModule) {
  const scratch = join(wasmTargetFolder, 'bound');
  rmSync(scratch, { recursive: true, force: true });
  await run(writer, [compiled, scratch, name]);
  const wasm = join(scratch, `${name}_bg.wasm`);
  await runBin('wasm-opt', [wasm, ...module.optimise, '--strip-debug', '--strip-producers', '--output', wasm]);

  const files = new Map<string, Contents>(filesIn(scratch).map((file) => [file, readFileSync(join(scratch, file))]));
  return files.set('inline.ts', `export default '${readFileSync(wasm, 'base64')}' as string;\n`);
}

function checkSize(name: string, wasm: Uint8Array, budget: number): void {
  const size = gzipSync(wasm, { level: 9 }).length;
  const report = `The ${name} module is ${size} bytes gzipped; its budget in pkg.json is ${budget}`;
  if (size > budget) throw new Failure(report);
  say(report);
}
