import { chmodSync, readFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { type BuildOptions, build } from 'esbuild';
import { type Contents, digest, syncFolder } from '../files.ts';
import { manifest, root } from '../project.ts';
import { say } from '../shell.ts';
import { commonJsName, onCommonJsChunks, toCommonJs } from './node.ts';
import { declarations } from './types.ts';
import { buildWorkerScript } from './worker.ts';

const dist = join(root, 'dist');

/** Each subpath in `exports` for `import` is an entry: "./NAME" is built from js/NAME.ts, "." from js/index.ts. */
const entries = Object.entries(manifest.exports)
  .filter(([, target]) => typeof target === 'object' && 'import' in target)
  .map(([subpath]) => (subpath === '.' ? 'index' : basename(subpath)));

/** The command dist/NAME.cjs is built from js/NAME/main.ts. */
const commands = Object.values(manifest.bin).map((path) => basename(path, '.cjs'));

const BUNDLE = {
  absWorkingDir: root,
  bundle: true,
  target: 'es2022',
  inject: ['js/runtime/utf8.ts'],
  write: false,
} satisfies BuildOptions;

/**
 * Writes dist/. Code that entries share goes in chunks, and in Node `import` reaches the same CommonJS chunks as
 * `require`, so a process has one wasm instance and one `AnchorlineError` however it loads the package.
 */
export async function buildPackage(): Promise<void> {
  say('Bundling the package into dist/');
  const core = stampedCore();
  const workerScript = await buildWorkerScript();
  const { outputFiles, metafile } = await build({
    ...BUNDLE,
    entryPoints: [
      ...entries.map((name) => ({ in: `js/${name}.ts`, out: name })),
      ...commands.map((name) => ({ in: `js/${name}/main.ts`, out: name })),
    ],
    outdir: dist,
    splitting: true,
    packages: 'external',
    format: 'esm',
    platform: 'neutral',
    define: { CORE_STAMP: JSON.stringify(core.stamp) },
    metafile: true,
  });
  const files = new Map<string, Contents>(await declarations(entries))
    .set('core.wasm', core.bytes)
    // What importing a wasm file gives depends on the bundler: a URL, bytes or a module.
    .set('types/core-wasm.d.cts', 'declare const wasm: any;\nexport = wasm;\n')
    // Its folder's manifest tells tools that the worker's script is no ES module.
    .set('classic/package.json', '{ "type": "commonjs" }\n')
    .set('classic/worker-script.js', workerScript)
    .set('classic/worker-script.d.ts', 'export {};\n')
    .set('anchorline.min.js', await classicScript());
  for (const { path, text } of outputFiles) {
    const file = relative(dist, path);
    const name = basename(file, '.js');
    if (commands.includes(name)) {
      // Were it an ES module, Node would search the inlined wasm for exports at every start.
      files.set(commonJsName(file), await toCommonJs(text));
      continue;
    }
    files.set(file, text).set(commonJsName(file), await toCommonJs(text));
    if (!entries.includes(name)) continue;
    const { imports = [], exports = [] } = metafile.outputs[`dist/${file}`] ?? {};
    // An editor has one copy for `import` and another for `require`, and a plugin must use the same as its host.
    const importsPeer = imports.some(({ external, kind }) => external && kind === 'import-statement');
    const wrapper = `export { ${exports.join(', ')} } from './${name}.cjs';\n`;
    files.set(`${name}.mjs`, importsPeer ? onCommonJsChunks(text) : wrapper);
  }
  syncFolder(dist, files);
  for (const name of commands) chmodSync(join(dist, `${name}.cjs`), 0o755);
}

/** The core with an empty custom section, by whose name `init` knows it from another release's. */
function stampedCore(): { bytes: Uint8Array; stamp: string } {
  const wasm = readFileSync(join(root, 'build/core/core_bg.wasm'));
  const stamp = `anchorline-${digest([wasm])}`;
  // The section's id, its size and its name's length, each small enough for one byte.
  const header = Uint8Array.of(0, stamp.length + 1, stamp.length);
  return { bytes: Buffer.concat([wasm, header, Buffer.from(stamp)]), stamp };
}

/** The main entry for a plain script tag. */
async function classicScript(): Promise<string> {
  const { outputFiles } = await build({
    ...BUNDLE,
    entryPoints: ['js/index.ts'],
    format: 'iife',
    globalName: 'Anchorline',
    minify: true,
  });
  const code = outputFiles.map((file) => file.text).join('');
  // A classic script is read in its page's encoding, and esbuild leaves regular expressions unescaped.
  return code.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
