import { join, relative } from 'node:path';
import { build } from 'esbuild';
import { syncFolder } from '../files.ts';
import { root } from '../project.ts';
import { say } from '../shell.ts';
import { singleFile } from './single-file.ts';

export const site = join(root, 'site');

/** Writes site/, which any static host can serve from any folder, and in it the whole page as one file. */
export async function buildSite(): Promise<void> {
  say('Bundling the page into site/');
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: ['www/index.html', 'www/main.ts', 'www/style.css'],
    outdir: site,
    bundle: true,
    minify: true,
    // Runs as a classic script too, the only kind that a page opened from a `file:` URL may load.
    format: 'iife',
    target: 'es2022',
    loader: { '.html': 'copy', '.md': 'text' },
    write: false,
  });
  const files = new Map(outputFiles.map((file) => [relative(site, file.path), file.text]));
  syncFolder(site, files.set('anchorline.html', singleFile(files)));
}
