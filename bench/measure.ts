// Times subjects on a workload, each in a process of its own so that none warms or litters another's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import type { Order, Progress } from './cell.js';
import { canRun, type Subject } from './subject.js';
import type { Sample } from './timing.js';
import type { Workload } from './workloads.js';

/** A run is ended after this long, and counted as having taken this long. */
export const CUT_OFF_MS = 5000;
/** Warming up does not make up a larger gap, so a peer further than this behind the best gets one pass. */
const CONTENDER_RATIO = 2.5;
/** The first run is cold, so a warm minimum needs a few. */
const WARM_RUNS = 3;

/** Inside the package, so that `anchorline` resolves to the build. */
const CELL_SCRIPT = fileURLToPath(new URL('../target/bench/cell.mjs', import.meta.url));

export interface Timing {
  subject: string;
  milliseconds: number;
  /** Null if no run finished. */
  marked: number | null;
}

export interface Result {
  workload: Workload;
  ours: Timing[];
  peers: Timing[];
}

/** Cells run on plain Node: tsx adds a call to every named closure, which would be timed with the subject. */
export async function compileCell(): Promise<void> {
  await build({
    entryPoints: [fileURLToPath(new URL('cell.ts', import.meta.url))],
    outfile: CELL_SCRIPT,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    // The type checker's paths would put the package's source in place of its build.
    tsconfigRaw: {},
  });
}

export function fastest<T extends { milliseconds: number }>(timings: readonly T[]): T | undefined {
  return [...timings].sort((a, b) => a.milliseconds - b.milliseconds)[0];
}

async function runCell(order: Order): Promise<Timing> {
  const cell = spawn(process.execPath, [CELL_SCRIPT, JSON.stringify(order)], { stdio: ['ignore', 'pipe', 'inherit'] });
  const samples: Sample[] = [];
  let watchdog: NodeJS.Timeout | undefined;
  createInterface(cell.stdout).on('line', (line) => {
    const progress: Progress = JSON.parse(line);
    if (progress !== 'ready') samples.push(progress);
    clearTimeout(watchdog);
    watchdog = setTimeout(() => cell.kill('SIGKILL'), CUT_OFF_MS);
  });
  const [status] = await once(cell, 'close');
  clearTimeout(watchdog);
  if (status !== 0 && !cell.killed) throw new Error(`${order.subject} failed on ${order.workload}`);
  return { subject: order.subject, ...(fastest(samples) ?? { milliseconds: CUT_OFF_MS, marked: null }) };
}

/** One short pass over every subject, then a full one over ours and the peers that could be the fastest. */
export async function measure(
  workload: Workload,
  subjects: { ours: readonly Subject[]; peers: readonly Subject[] },
  seed: number,
): Promise<Result> {
  const firstPass = async (candidates: readonly Subject[]) => {
    const timings: Timing[] = [];
    for (const { name } of candidates.filter((subject) => canRun(subject, workload))) {
      timings.push(await runCell({ subject: name, workload: workload.name, seed, minimumRuns: 1 }));
    }
    return timings;
  };
  const ours = await firstPass(subjects.ours);
  const peers = await firstPass(subjects.peers);

  const limit = CONTENDER_RATIO * (fastest(peers)?.milliseconds ?? 0);
  for (const timing of [...ours, ...peers.filter((peer) => peer.milliseconds <= limit)]) {
    if (timing.marked === null) continue;
    const again = await runCell({ subject: timing.subject, workload: workload.name, seed, minimumRuns: WARM_RUNS });
    if (again.milliseconds < timing.milliseconds) Object.assign(timing, again);
  }
  return { workload, ours, peers };
}
