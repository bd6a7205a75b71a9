// parse5 and its table of entities are built into `anchorline/html` and the worker, so that the package installs nothing.

import { readFileSync } from 'node:fs';
import type { Plugin } from 'esbuild';

export const HTML_PARSER = /^(?:parse5|entities)(?:\/|$)/;

/** Their licences ask that copies carry them, and esbuild keeps a comment of this kind. */
export const parserLicences: Plugin = {
  name: 'parser-licences',
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/](?:parse5[\\/]dist[\\/]index|entities[\\/]dist[\\/]decode)\.js$/ }, ({ path }) => {
      const licence = readFileSync(path.replace(/dist[\\/]\w+\.js$/, 'LICENSE'), 'utf8');
      return { contents: `/*! ${/\w+(?=.dist.\w+\.js$)/.exec(path)}\n${licence}*/\n${readFileSync(path, 'utf8')}` };
    });
  },
};
