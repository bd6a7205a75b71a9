// The process that times one subject on one workload. It reports after every batch of runs, so that
// its parent can end a run that takes too long.
import { writeSync } from 'node:fs';
import { floor, ours } from './ours.js';
import { peers } from './peers.js';
import { seeded } from './random.js';
import { sum } from './subject.js';
import { type Sample, timeBatch } from './timing.js';
import { workloads } from './workloads.js';

export interface Order {
  subject: string;
  workload: string;
  seed: number;
  /** It runs for at least this long, and at least this often. */
  pass: { milliseconds: number; runs: number };
}

/** One line of output: `'ready'` once loading is done, then a sample for each batch. */
export type Progress = 'ready' | Sample;

/** Shorter runs are batched up to this, which makes the cost of reading the clock negligible. */
const BATCH_MS = 5;

async function prepare(order: Order): Promise<() => number> {
  const subject = [floor, ...ours, ...peers].find(({ name }) => name === order.subject);
  const workload = workloads.find(({ name }) => name === order.workload);
  if (workload?.task === 'diff' && subject?.diff) {
    const [diff, texts] = [await subject.diff(), workload.build(seeded(order.seed))];
    return () => diff(texts, workload.unit);
  }
  if (workload?.task === 'diffs' && subject?.diff) {
    const [diff, pairs] = [await subject.diff(), workload.build(seeded(order.seed))];
    return () => sum(pairs, (texts) => diff(texts, workload.unit));
  }
  if (workload?.task === 'merge' && subject?.merge) {
    const [merge, texts] = [await subject.merge(), workload.build(seeded(order.seed))];
    return () => merge(texts);
  }
  throw new Error(`${order.subject} cannot run ${order.workload}`);
}

function report(progress: Progress): void {
  writeSync(process.stdout.fd, `${JSON.stringify(progress)}\n`);
}

const order: Order = JSON.parse(process.argv[2] ?? '');
const run = await prepare(order);
report('ready');

const end = performance.now() + order.pass.milliseconds;
for (let runs = 0, size = 1; runs < order.pass.runs || performance.now() < end; ) {
  const sample = timeBatch(run, size);
  report(sample);
  runs += size;
  if (sample.milliseconds * size < BATCH_MS) size *= 2;
}
