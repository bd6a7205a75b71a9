// git merge-file, as a merger.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { judge, type Merger, type Result } from './judge.js';
import type { Trial } from './trials.js';

/** Each merge is a process, so git gets an even sample of at most this many trials. */
const MOST_TRIALS = 1300;

export function gitResults(trials: readonly Trial[]): Result[] {
  const cwd = mkdtempSync(join(tmpdir(), 'anchorline-merge-'));
  const git: Merger = (texts) => {
    for (const [name, text] of Object.entries(texts)) writeFileSync(join(cwd, name), text);
    const run = spawnSync('git', ['merge-file', '-p', 'ours', 'base', 'theirs'], { cwd, encoding: 'utf8' });
    if (run.status === null || run.status > 127) throw new Error(`git merge-file failed: ${run.error ?? run.stderr}`);
    return { text: run.stdout, conflicts: Array(run.status) };
  };
  const step = Math.ceil(trials.length / MOST_TRIALS);
  try {
    return trials.filter((_, i) => i % step === 0).flatMap((trial) => judge(trial, git));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
