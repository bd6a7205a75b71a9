import { basename, join, relative } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { type Contents, syncFolder } from '../files.ts';
import { manifest, root } from '../project.ts';
import { say } from '../shell.ts';
import { declarations } from './types.ts';
import { buildWorkerScript } from './worker.ts';

const dist = join(root, 'dist');

/** Each subpath in `exports` that has conditions is an entry: "./NAME" is built from js/NAME.ts, "." from js/index.ts. */
const entries = Object.entries(manifest.exports)
  .filter(([, target]) => typeof target === 'object')
  .map(([subpath]) => (subpath === '.' ? 'index' : basename(subpath)));

/**
 * Writes dist/. Code that entries share goes in chunks, and in Node `import` reaches the same CommonJS files as
 * `require`, so a process has one wasm instance and one `AnchorlineError` however it loads the package.
 */
export async function buildPackage(): Promise<void> {
  say('Bundling the package into dist/');
  const workerScript = await buildWorkerScript();
  const { outputFiles, metafile } = await build({
    absWorkingDir: root,
    entryPoints: entries.map((entry) => `js/${entry}.ts`),
    outdir: dist,
    bundle: true,
    splitting: true,
    packages: 'external',
    format: 'esm',
    platform: 'neutral',
    target: 'es2022',
    metafile: true,
    write: false,
  });
  const files = new Map<string, Contents>(await declarations(entries)).set('worker-script.js', workerScript);
  for (const { path, text } of outputFiles) {
    const name = relative(dist, path);
    files.set(name, text).set(commonJsName(name), await toCommonJs(text));
  }
  for (const entry of entries) {
    const names = metafile.outputs[`dist/${entry}.js`]?.exports ?? [];
    files.set(`${entry}.mjs`, `export { ${names.join(', ')} } from './${entry}.cjs';\n`);
  }
  syncFolder(dist, files);
}

function commonJsName(path: string): string {
  return path.replace(/\.js$/, '.cjs');
}

const keepChunksApart: Plugin = {
  name: 'keep-chunks-apart',
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path }) => ({
      path: path.startsWith('.') ? commonJsName(path) : path,
      external: true,
    }));
  },
};

/** esbuild splits only ES modules, so each of its files is converted afterwards. */
async function toCommonJs(contents: string): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents },
    bundle: true,
    format: 'cjs',
    platform: 'node',
    banner: { js: "'use strict';" },
    plugins: [keepChunksApart],
    write: false,
  });
  return outputFiles.map((file) => file.text).join('');
}
