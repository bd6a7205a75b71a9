import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { toAscii } from '../../js/runtime/ascii.ts';
import { type Contents, digest, filesIn, syncFolder } from '../files.ts';
import { manifest, readText, recipe, root, type WasmModule } from '../project.ts';
import { Failure, inBackground, run, runBin, say } from '../shell.ts';
import { glueWriter } from '../tools/bindgen.ts';
import { WASM_TARGET, wasmCargo, wasmTargetFolder } from '../tools/rust.ts';

/** Holds a digest of everything that a module's folder was made from. */
const STAMP = 'inputs.digest';
const SETTINGS = [
  'Cargo.toml',
  'Cargo.lock',
  'pkg.json',
  'scripts/bindgen/src/main.rs',
  'scripts/build/wasm.ts',
  'scripts/tools/rust.ts',
];

/**
 * Writes build/NAME: the wasm, its glue and types, and the wasm again as a string to inline.
 * A module that is only for this machine need not be shrunk, which is a fifth of the wait.
 */
export async function buildModule(name: string, module: WasmModule, { shrink = true } = {}): Promise<void> {
  const bound = join(wasmTargetFolder, 'bound', name);
  const stamp = join(bound, STAMP);
  const whole = join(bound, `${name}_bg.wasm`);
  const shrunk = join(bound, 'shrunk.wasm');
  // The modules are one library to cargo, so it would compile each again after any other.
  const sources = [...filesIn(join(root, 'src')).map((file) => `src/${file}`), ...SETTINGS];
  const inputs = digest([`${manifest.devDependencies.binaryen}`, ...sources.map(readText)]);
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== inputs) {
    rmSync(bound, { recursive: true, force: true });
    await compile(name, module, bound);
    writeFileSync(stamp, inputs);
  }
  if (shrink && !existsSync(shrunk)) {
    say(`Shrinking the ${name} module`);
    await runBin('wasm-opt', [
      whole,
      ...recipe.optimise,
      ...(module.optimise ?? []),
      '--strip-debug',
      '--strip-producers',
      '-o',
      `${shrunk}.partial`,
    ]);
    renameSync(`${shrunk}.partial`, shrunk);
  }

  const wasm = readFileSync(shrink ? shrunk : whole);
  const files = new Map<string, Contents>([[`${name}_bg.wasm`, wasm]]);
  for (const file of [`${name}.js`, `${name}.d.ts`]) files.set(file, readFileSync(join(bound, file)));
  files.set('inline.ts', `export default ${JSON.stringify(toAscii(wasm))} as string;\n`);
  files.set('glue.ts', glueObject(name, `${files.get(`${name}.js`)}`));
  syncFolder(join(root, 'build', name), files);
  await writeEnums(name, wasm);
  if (shrink) checkSize(name, wasm, module.gzipBudgetBytes);
}

async function compile(name: string, module: WasmModule, folder: string): Promise<void> {
  say(`Compiling the ${name} module to WebAssembly`);
  // Most of the compiling takes one core, so a first build makes the glue writer on another.
  const writer = inBackground(glueWriter);
  const flags = module.isCompact ? ['--', ...recipe.compact] : [];
  // Cargo optimises across crates only if this is the one crate type.
  await wasmCargo(module, 'rustc', ['--release', '--lib', '--crate-type=cdylib', ...flags]).finally(() => writer);
  await run(await writer, [join(wasmTargetFolder, WASM_TARGET, 'release/anchorline.wasm'), folder, name]);
}

/** The glue's functions as a plain object. A bundler can drop that if it is unused, but not esbuild's `import *`. */
function glueObject(name: string, glue: string): string {
  const names = ['initSync', ...(glue.match(/(?<=^export function )\w+/gm) ?? [])].join(', ');
  return `import { ${names} } from './${name}.js';\nexport default { ${names} };\n`;
}

/** Writes build/enums.ts from what the module says: see src/wasm/enums.rs. The diff module has no list. */
async function writeEnums(name: string, wasm: Uint8Array): Promise<void> {
  const glue = await import(pathToFileURL(join(root, 'build', name, `${name}.js`)).href);
  if (!glue.enums) return;
  glue.initSync({ module: wasm });
  const enums: [string, string[]][] = glue.enums();
  const lines = enums.map(([list, names]) => `export const ${list} = ${JSON.stringify(names)} as const;\n`);
  writeFileSync(join(root, 'build/enums.ts'), lines.join(''));
}

function checkSize(name: string, wasm: Uint8Array, budget: number): void {
  const size = gzipSync(wasm, { level: 9 }).length;
  const report = `The ${name} module is ${size} bytes gzipped; its budget in pkg.json is ${budget}`;
  if (size > budget) throw new Failure(report);
  say(report);
}
