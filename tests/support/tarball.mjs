// A user's project, outside this repository, that has the packed package and nothing else.

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

export function createProject() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'anchorline-project-')));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  const installed = join(folder, 'node_modules/anchorline');
  mkdirSync(installed, { recursive: true });
  const pack = ['pack', '--json', '--ignore-scripts', '--pack-destination', folder];
  const [{ filename }] = JSON.parse(execFileSync('npm', pack, { cwd: root, stdio: 'pipe' }));
  execFileSync('tar', ['-xzf', filename, '-C', installed, '--strip-components=1'], { cwd: folder });

  const place = (name) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    return join(folder, name);
  };
  const write = (files) => {
    for (const [name, contents] of Object.entries(files)) writeFileSync(place(name), contents);
  };
  write({ 'package.json': '{ "name": "app", "private": true }' });
  /** Installs one of this repository's own dependencies. */
  const link = (name) => symlinkSync(join(root, 'node_modules', name), place(`node_modules/${name}`));
  return { folder, installed, write, link };
}
