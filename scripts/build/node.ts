// The package's files as Node loads them, made from the ES modules.

import { build, type Plugin } from 'esbuild';

const OWN_IMPORT = /((?:from |import |import\()"\.\/[^"]+)\.js"/g;
const PEER_IMPORT_CALL = /import\("[^.]/;
const OWN_URL = "const ownUrl = require('node:url').pathToFileURL(__filename).href;";
/** esbuild exports through two getters, which every use from another chunk would pay for. No export is reassigned. */
const PLAIN_EXPORTS = 'module.exports = { ...module.exports };';

export function commonJsName(path: string): string {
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
export async function toCommonJs(contents: string, { isChunk = false } = {}): Promise<string> {
  const { outputFiles } = await build({
    stdin: { contents },
    bundle: true,
    format: 'cjs',
    platform: 'node',
    banner: { js: `'use strict';${contents.includes('import.meta.url') ? OWN_URL : ''}` },
    footer: { js: isChunk ? PLAIN_EXPORTS : '' },
    define: { 'import.meta.url': 'ownUrl' },
    // Jest refuses `import()`, so it is kept only for peers, which may be ES modules alone.
    supported: { 'dynamic-import': PEER_IMPORT_CALL.test(contents) },
    plugins: [keepChunksApart],
    write: false,
  });
  return outputFiles.map((file) => file.text).join('');
}

/**
 * An ES module that takes the package's other files as CommonJS, and so shares their runtime with `require`.
 * Those that `staysModule` names are taken as modules like this one.
 */
export function onCommonJsChunks(contents: string, staysModule: (file: string) => boolean): string {
  return contents.replace(OWN_IMPORT, (_, start: string) => {
    return `${start}.${staysModule(`${start.slice(start.indexOf('./') + 2)}.js`) ? 'mjs' : 'cjs'}"`;
  });
}
