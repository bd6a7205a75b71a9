// Runs one of tasks/. This file alone is JavaScript, because it must work before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);

/** @param {string} folder */
function manifestIn(folder) {
  const file = new URL(`${folder}/package.json`, root);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

const pinned = Object.entries(manifestIn('.').devDependencies);
if (pinned.some(([name, version]) => manifestIn(`node_modules/${name}`)?.version !== version.split('@').at(-1))) {
  console.error('> Installing npm packages');
  const install = 'npm install --include=dev --no-save --ignore-scripts --no-audit --no-fund';
  if (spawnSync(install, { cwd: root, shell: true, stdio: ['ignore', 2, 2] }).status !== 0) process.exit(1);
}

(await import('tsx/esm/api')).register();
const [task, ...args] = process.argv.slice(2);
const { Failure } = await import('./shell.ts');
try {
  await (await import(`./tasks/${task}.ts`)).default(args);
} catch (error) {
  console.error(error instanceof Failure ? `\nerror: ${error.message}` : error);
  process.exit(1);
}
