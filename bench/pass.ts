// Timing one subject on one input, alike in Node and in a browser.
import { floor, ours } from './ours.js';
import { peers } from './peers.js';
import { sum } from './subject.js';
import { type Sample, timeBatch, workedMilliseconds } from './timing.js';
import type { Pair, Triple, Unit, Workload } from './workloads.js';

export interface Order {
  subject: string;
  workload: string;
  seed: number;
  /** It runs for at least this long, and at least this often. */
  pass: { milliseconds: number; runs: number };
}

/** `'ready'` once loading is done, then a sample for each batch. */
export type Progress = 'ready' | Sample;

/** A workload's texts, as plain data. */
export type Input = { unit: Unit; pairs: Pair[] } | { triple: Triple };

/** Shorter runs are batched up to this, which makes the cost of reading the clock negligible. */
const BATCH_MS = 5;
/** A browser's clock moves in tenths of a millisecond, so a shorter batch could read as no time at all. */
const LEAST_TIMED_MS = 1;

export function inputOf(workload: Workload, random: Parameters<Workload['build']>[0]): Input {
  if (workload.task === 'merge') return { triple: workload.build(random) };
  return { unit: workload.unit, pairs: [workload.build(random)].flat() };
}

async function prepare(order: Order, input: Input): Promise<() => number> {
  const subject = [floor, ...ours, ...peers].find(({ name }) => name === order.subject);
  if ('pairs' in input && subject?.diff) {
    const [diff, { unit, pairs }] = [await subject.diff(), input];
    const [only] = pairs;
    return only && pairs.length === 1 ? () => diff(only, unit) : () => sum(pairs, (texts) => diff(texts, unit));
  }
  if ('triple' in input && subject?.merge) {
    const merge = await subject.merge();
    return () => merge(input.triple);
  }
  throw new Error(`${order.subject} cannot run ${order.workload}`);
}

/** Reports after every batch of runs, so that whoever listens can end a run that takes too long. */
export async function runPass(order: Order, input: Input, report: (progress: Progress) => void): Promise<void> {
  const run = await prepare(order, input);
  report('ready');
  // By the wall clock, a busy machine would end the pass before the subject was warm.
  const end = workedMilliseconds() + order.pass.milliseconds;
  for (let runs = 0, size = 1; runs < order.pass.runs || workedMilliseconds() < end; ) {
    const sample = timeBatch(run, size);
    if (sample.milliseconds * size >= LEAST_TIMED_MS) report(sample);
    runs += size;
    if (sample.milliseconds * size < BATCH_MS) size *= 2;
  }
}
