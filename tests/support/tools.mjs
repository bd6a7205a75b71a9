// Running git, patch and diff in a folder of their own, blind to the user's settings.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { join } from 'node:path';
import { versions } from '../package/texts.mjs';

export const folder = mkdtempSync(join(tmpdir(), 'anchorline-tools-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

export const write = (name, text) => writeFileSync(join(folder, name), text);
const env = { ...process.env, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: '1', GIT_CEILING_DIRECTORIES: tmpdir() };

export function attempt(command, args, input) {
  const result = spawnSync(command, args, { cwd: folder, env, input, encoding: 'utf8', maxBuffer: 1 << 26 });
  assert.ifError(result.error);
  return result;
}

export function run(command, args, { input, status = 0 } = {}) {
  const result = attempt(command, args, input);
  assert.equal(result.status, status, `${command}: ${result.stderr}${result.stdout}`);
  return result.stdout;
}

export const GIT_APPLY = ['git', ['apply', '--unidiff-zero', '--whitespace=nowarn']];
export const GNU_PATCH = ['patch', ['-p1', '--binary', '--fuzz=0', '--force']];

/** What a tool makes of a file, or null if it refuses the patch. */
export function appliedBy([command, args], name, before, patch) {
  write(name, before);
  return attempt(command, args, patch).status === 0 ? readFileSync(join(folder, name), 'utf8') : null;
}

// Files hold UTF-8, and the tools take NUL for binary.
export const filePairs = versions(1)
  .map((texts) => texts.map((text) => text.toWellFormed().replaceAll('\0', '')))
  .filter(([before, edited]) => before !== edited);
