import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const folder = fileURLToPath(new URL('../../../shared', import.meta.url));

/** The path of a file in ../shared, which holds real documents that are not ours to commit. */
export function shared(relativePath) {
  return join(folder, relativePath);
}

/** Options for a node:test test that reads ../shared. */
export const needsShared = existsSync(folder) ? {} : { skip: '../shared is missing' };
