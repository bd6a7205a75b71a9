import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Contents, digest, filesIn, syncFolder } from '../files.ts';
import { manifest, readText, root, type WasmModule } from '../project.ts';
import { Failure, run, runBin, say } from '../shell.ts';
import { glueWriter } from '../tools/bindgen.ts';
import { WASM_TARGET, wasmCargo, wasmTargetFolder } from '../tools/rust.ts';
import { namedByLikeness } from './function-order.ts';

/** Holds a digest of everything that a module's folder was made from. */
const STAMP = 'inputs.digest';
const SCRIPTS = ['scripts/build/wasm.ts', 'scripts/build/function-order.ts'];

/** wasm-opt's arguments for putting functions in order. Without the levels it would write their code less tightly. */
const REORDER = ['--reorder-functions-by-name', '--optimize-level=2', '--shrink-level=1', '--strip-debug'];

/** Writes build/NAME: the wasm, its glue and types, and the wasm again as a string to inline. */
export async function buildModule(name: string, module: WasmModule): Promise<void> {
  const writer = await glueWriter();
  say(`Compiling the ${name} module to WebAssembly`);
  await wasmCargo(module, 'rustc', ['--profile', module.profile, '--lib', ...module.compile]);

  const compiled = join(wasmTargetFolder, WASM_TARGET, module.profile, 'anchorline.wasm');
  const bound = join(wasmTargetFolder, 'bound', name);
  const settings = JSON.stringify([writer, module.optimise, manifest.devDependencies.binaryen]);
  const inputs = digest([readFileSync(compiled), settings, ...SCRIPTS.map((script) => readText(script))]);
  const stamp = join(bound, STAMP);
  const optimised = join(bound, `${name}_bg.wasm`);
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== inputs) {
    say(`Binding and optimising the ${name} module`);
    rmSync(bound, { recursive: true, force: true });
    await run(writer, [compiled, bound, name]);
    await runBin('wasm-opt', [optimised, ...module.optimise, '--strip-debug', '--strip-producers', '-o', optimised]);
    writeFileSync(optimised, namedByLikeness(readFileSync(optimised)));
    await runBin('wasm-opt', [optimised, ...REORDER, '-o', optimised]);
    writeFileSync(stamp, inputs);
  }

  const wasm = readFileSync(optimised);
  const files = new Map<string, Contents>(filesIn(bound).map((file) => [file, readFileSync(join(bound, file))]));
  files.set('inline.ts', `export default '${wasm.toString('base64')}' as string;\n`);
  syncFolder(join(root, 'build', name), files);
  checkSize(name, wasm, module.gzipBudgetBytes);
}

function checkSize(name: string, wasm: Uint8Array, budget: number): void {
  const size = gzipSync(wasm, { level: 9 }).length;
  const report = `The ${name} module is ${size} bytes gzipped; its budget in pkg.json is ${budget}`;
  if (size > budget) throw new Failure(report);
  say(report);
}
