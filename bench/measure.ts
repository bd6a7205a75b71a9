// Times subjects on a workload, each in a process of its own so that none warms or litters another's.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { floor } from './ours.js';
import type { Order, Progress } from './pass.js';
import { canRun, type Subject } from './subject.js';
import type { Sample } from './timing.js';
import type { Workload } from './workloads.js';

/** A run is ended after this long, and counted as having taken this long. */
const CUT_OFF_MS = 5000;
/** Warming up does not make up a larger gap, so a peer further than this behind the best gets the short pass only. */
const CONTENDER_RATIO = 2.5;
/** A peer's first, cold run is ended sooner once it is this far behind the best so far, and past `PATIENCE_MS`. */
const HOPELESS_RATIO = 4;
const PATIENCE_MS = 1000;

const SHORT_PASS = { milliseconds: 100, runs: 1 };
/** Long enough for the JavaScript and wasm optimisers to have done their work. */
const FULL_PASS = { milliseconds: 1200, runs: 3 };

/** These win most workloads. Timing them first shortens the wait for the rest. */
const FAVOURITES = ['vscode', 'myers'];

/** Inside the package, so that `anchorline` resolves to the build. */
const CELL_SCRIPT = fileURLToPath(new URL('../target/bench/cell.mjs', import.meta.url));

export interface Timing {
  subject: string;
  milliseconds: number;
  /** Null if no run finished, and then the time is how long it was given. */
  marked: number | null;
}

export interface Result {
  workload: Workload;
  floor: Timing;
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
  });
}

export function fastest<T extends { milliseconds: number }>(timings: readonly T[]): T | undefined {
  return [...timings].sort((a, b) => a.milliseconds - b.milliseconds)[0];
}

/** Gives the samples that were taken before the pass ended, or before a batch outlasted `cutOff`. */
async function runCell(order: Order, cutOff: number): Promise<Sample[]> {
  const cell = spawn(process.execPath, [CELL_SCRIPT, JSON.stringify(order)], { stdio: ['ignore', 'pipe', 'inherit'] });
  const samples: Sample[] = [];
  let watchdog: NodeJS.Timeout | undefined;
  createInterface(cell.stdout).on('line', (line) => {
    const progress: Progress = JSON.parse(line);
    if (progress !== 'ready') samples.push(progress);
    clearTimeout(watchdog);
    watchdog = setTimeout(() => cell.kill('SIGKILL'), cutOff);
  });
  const [status] = await once(cell, 'close');
  clearTimeout(watchdog);
  if (status !== 0 && !cell.killed) throw new Error(`${order.subject} failed on ${order.workload}`);
  return samples;
}

/** A short pass over every peer, then a full one over ours and the peers that could be the fastest. */
export async function measure(
  workload: Workload,
  subjects: { ours: readonly Subject[]; peers: readonly Subject[] },
  seed: number,
  run = runCell,
): Promise<Result> {
  const time = async (subject: string, pass: Order['pass'], cutOff = CUT_OFF_MS): Promise<Timing> => {
    const samples = await run({ subject, workload: workload.name, seed, pass }, cutOff);
    return { subject, ...(fastest(samples) ?? { milliseconds: cutOff, marked: null }) };
  };
  const able = (list: readonly Subject[]) => list.filter((one) => canRun(one, workload)).map(({ name }) => name);

  const peers: Timing[] = [];
  const best = () => fastest(peers)?.milliseconds ?? CUT_OFF_MS;
  const rivals = able(subjects.peers);
  for (const name of new Set([...FAVOURITES.filter((name) => rivals.includes(name)), ...rivals])) {
    peers.push(await time(name, SHORT_PASS, Math.min(CUT_OFF_MS, Math.max(PATIENCE_MS, HOPELESS_RATIO * best()))));
  }
  const limit = CONTENDER_RATIO * best();
  for (const peer of peers.filter(({ milliseconds, marked }) => marked !== null && milliseconds <= limit)) {
    const again = await time(peer.subject, FULL_PASS);
    if (again.milliseconds < peer.milliseconds) Object.assign(peer, again);
  }

  const ours: Timing[] = [];
  for (const name of able(subjects.ours)) ours.push(await time(name, FULL_PASS));
  return { workload, floor: await time(floor.name, SHORT_PASS), ours, peers };
}
