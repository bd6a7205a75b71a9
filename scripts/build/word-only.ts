// `npm start` compiles only the Word module, which holds the other two. So its page cannot be made from dist/.

import { basename, join } from 'node:path';
import type { Plugin } from 'esbuild';
import { root } from '../project.ts';
import { workerScript } from './worker.ts';

const wordModule: Plugin = {
  name: 'word-module',
  setup(bundler) {
    bundler.onResolve({ filter: /\/build\/(diff|core)\// }, ({ path }) => ({
      path: join(root, 'build/docx', `${basename(path, '.js')}.ts`),
    }));
  },
};

/** Has a bundle take the package from js/, with the Word module in place of each of the others. */
export async function withWordModuleOnly(): Promise<Plugin[]> {
  const worker = await workerScript(['docx'], [wordModule]);
  const sources: Plugin = {
    name: 'package-sources',
    setup(bundler) {
      bundler.onResolve({ filter: /^anchorline(\/|$)/ }, ({ path }) => ({
        path: join(root, 'js', `${path.split('/')[1] ?? 'index'}.ts`),
      }));
      bundler.onResolve({ filter: /\/build\/worker\// }, () => ({ path: 'inline', namespace: 'worker' }));
      bundler.onLoad({ filter: /./, namespace: 'worker' }, () => ({ contents: worker.inline, loader: 'ts' }));
    },
  };
  return [wordModule, sources];
}
