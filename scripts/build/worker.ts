import { build, type Plugin } from 'esbuild';
import { digest } from '../files.ts';
import { readText, root } from '../project.ts';
import { parserLicences } from './html-parser.ts';

/** The script that runs inside the worker with these modules, and a module that holds it as a string to inline. */
export async function workerScript(modules: string[], plugins: Plugin[] = []) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['js/worker/script.ts'],
    bundle: true,
    minify: true,
    format: 'iife',
    target: 'es2022',
    // wasm-bindgen's loader mentions it, in a function that is never called.
    logOverride: { 'empty-import-meta': 'silent' },
    plugins: [...plugins, parserLicences],
    write: false,
  });
  const code = outputFiles.map((file) => file.text).join('');
  const buildId = digest([code, ...modules.map((name) => readText(`build/${name}/inline.ts`))]);
  const script = code.replace('BUILD_ID', `"${buildId}"`);
  const inline = Object.entries({ buildId, script }).map(
    ([name, value]) => `export const ${name}: string = ${JSON.stringify(value)};\n`,
  );
  return { script, inline: inline.join('') };
}
