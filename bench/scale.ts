// How the time of each call grows when the input is ten times as long. Arguments: [--size N] [inputs and calls].
import { parseArgs } from 'node:util';
import { CALLS, checkNames, chosen } from './calls.js';
import { FILE_CALLS, type FileCall } from './file-calls.js';
import { FILES } from './files.js';
import { type Random, seeded } from './random.js';
import { table } from './report.js';
import { SHAPES } from './shapes.js';
import { type Sample, timeBatch, workedMilliseconds } from './timing.js';

const FACTOR = 10;
/** Room for n log n and for caches that the larger input overflows, and none for a quadratic step. */
const MOST_GROWTH = 15;
/** The sizes take turns, so that a busy spell slows both, and each keeps its best time. */
const ROUNDS = 3;
/** A call slower than this is timed well enough in one round. */
const SLOW_MS = 150;
/** A quick call is repeated for about this long, so that the clock can tell. */
const BATCH_MS = 20;
/** Files are this much of the texts' size, since a character of theirs costs far more. */
const FILE_SHARE = 0.2;

/** Times one call on one input, over some repeats. */
type Timer = (count: number) => Sample | Promise<Sample>;
type Cell = Awaited<ReturnType<typeof measure>>;

async function measure(small: Timer, large: Timer) {
  const first = await large(1);
  const count = Math.ceil(BATCH_MS / first.milliseconds);
  let [short, long] = [Infinity, Infinity];
  for (let round = 0; round < (first.milliseconds > SLOW_MS ? 1 : ROUNDS); round++) {
    // The small input runs ten times over, so that both sizes are timed over spans of about the same length.
    short = Math.min(short, (await small(FACTOR * count)).milliseconds);
    long = Math.min(long, (await large(count)).milliseconds);
  }
  return { growth: long / short, milliseconds: long, approximate: first.marked === 1 };
}

/** As `timeBatch`, for a call that may give a promise. */
async function timeAwaited(run: () => unknown, count: number): Promise<Sample> {
  const [worked, start] = [workedMilliseconds(), performance.now()];
  for (let i = 0; i < count; i++) await run();
  const [cpu, wall] = [workedMilliseconds() - worked, performance.now() - start];
  return { milliseconds: (cpu < SLOW_MS ? wall : Math.min(cpu, wall)) / count, marked: 0 };
}

const { values, positionals: names } = parseArgs({
  options: { size: { type: 'string', default: '50000' } },
  allowPositionals: true,
});
const [textNames, fileNames] = [Object.keys({ ...SHAPES, ...CALLS }), Object.keys({ ...FILES, ...FILE_CALLS })];
checkNames(names, [...textNames, ...fileNames]);
const isWanted = (known: string[]) => names.length === 0 || names.some((name) => known.includes(name));

/** Prints the growth and the time of each chosen call on each chosen input. */
async function report<Input, Call>(
  size: number,
  inputs: Record<string, (random: Random, size: number) => Input>,
  allCalls: Record<string, Call>,
  timer: (call: Call, input: Input) => Timer | Promise<Timer | undefined>,
) {
  const calls = chosen(allCalls, names);
  const rows: { name: string; cells: (Cell | undefined)[] }[] = [];
  for (const [name, make] of chosen(inputs, names)) {
    console.error(`Timing ${name}`);
    const [small, large] = [make(seeded(1), size), make(seeded(1), FACTOR * size)];
    const cells = [];
    for (const [, call] of calls) {
      const [short, long] = [await timer(call, small), await timer(call, large)];
      cells.push(short && long && (await measure(short, long)));
    }
    rows.push({ name, cells });
  }

  const grid = (title: string, show: (cell: Cell) => string) =>
    table(
      [title, ...calls.map(([name]) => name)],
      rows.map(({ name, cells }) => [name, ...cells.map((cell) => (cell ? show(cell) : ''))]),
    );
  const [from, to] = [size, FACTOR * size].map((count) => count.toLocaleString('en'));
  const twoFigures = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });
  console.log(`Growth in time from ${from} characters to ${to}. Bold is over ${MOST_GROWTH}.\n`);
  console.log(grid('Growth', ({ growth }) => (growth > MOST_GROWTH ? `**${growth.toFixed(1)}**` : growth.toFixed(1))));
  console.log(`\nThe time on ${to} characters. A dagger marks a result that is approximate.\n`);
  console.log(
    grid('ms', ({ milliseconds, approximate }) => twoFigures.format(milliseconds) + (approximate ? '†' : '')),
  );
  console.log();
}

const size = Number(values.size);
if (isWanted(textNames)) {
  await report(size, SHAPES, CALLS, (call, versions) => {
    const run = call(versions);
    return (count) => timeBatch(() => Number(run()), count);
  });
}
// Files come last, because their calls replace the module that runs with a larger one.
if (isWanted(fileNames)) {
  await report(Math.round(size * FILE_SHARE), FILES, FILE_CALLS, async (call: FileCall, files) => {
    const run = await call(files);
    return run && ((count) => timeAwaited(run, count));
  });
}
