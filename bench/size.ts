// What each import adds to a production build by Vite, gzipped.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, type Rolldown } from 'vite';
import { root } from '../scripts/project.ts';
import { table } from './report.js';

const IMPORTS = [
  ['diff', 'anchorline'],
  ['compare', 'anchorline'],
  ['compare, diff, merge, resolve, toHtml', 'anchorline'],
  ['compare, init', 'anchorline/slim'],
  ['redlineDocx', 'anchorline/docx'],
  ['diffHtml', 'anchorline/html'],
  ['createEngine', 'anchorline/worker'],
  ['AnchorlineViewer', 'anchorline/viewer'],
];

type Output = Rolldown.OutputChunk | Rolldown.OutputAsset;

function kilobytes(files: Output[]): string {
  const sizes = files.map((file) => gzipSync(file.type === 'chunk' ? file.code : file.source).length);
  return files.length > 0 ? `${Math.ceil(sizes.reduce((sum, size) => sum + size) / 1000)} KB` : '';
}

// Inside the package, so that its name resolves.
const input = join(root, 'build/size-entry.js');
const rows: string[][] = [];
for (const [names, entry] of IMPORTS) {
  writeFileSync(input, `import { ${names} } from '${entry}'; console.log(${names});`);
  const options = { write: false, rollupOptions: { input } };
  const { output } = (await build({ root, configFile: false, logLevel: 'silent', build: options })) as {
    output: Output[];
  };
  const later = output.filter((file) => file.type === 'asset' || file.isDynamicEntry);
  rows.push([`${names}`, `${entry}`, kilobytes(output.filter((file) => !later.includes(file))), kilobytes(later)]);
}
console.log(table(['Import', 'From', 'At once', 'On demand'], rows));
