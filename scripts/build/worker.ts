import { join } from 'node:path';
import { build } from 'esbuild';
import { digest, syncFolder } from '../files.ts';
import { readText, recipe, root } from '../project.ts';

/** Returns the script that runs inside the worker, and writes it to build/worker as a string to inline. */
export async function buildWorkerScript(): Promise<string> {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['js/worker/script.ts'],
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    // wasm-bindgen's loader mentions it, in a function that is never called.
    logOverride: { 'empty-import-meta': 'silent' },
    write: false,
  });
  const code = outputFiles.map((file) => file.text).join('');
  const buildId = digest([code, ...Object.keys(recipe.modules).map((name) => readText(`build/${name}/inline.ts`))]);
  const script = code.replace('BUILD_ID', `"${buildId}"`);
  const inline = Object.entries({ buildId, script }).map(
    ([name, value]) => `export const ${name}: string = ${JSON.stringify(value)};\n`,
  );
  syncFolder(join(root, 'build/worker'), new Map([['inline.ts', inline.join('')]]));
  return script;
}
