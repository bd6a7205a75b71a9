// How the time of each call grows when the input is ten times as long. Arguments: [--size N] [inputs and calls].
import { parseArgs } from 'node:util';
import { CALLS, type Call, checkNames, chosen } from './calls.js';
import { seeded } from './random.js';
import { table } from './report.js';
import { SHAPES, type Versions } from './shapes.js';
import { timeBatch } from './timing.js';

const FACTOR = 10;
/** Room for n log n and for caches that the larger input overflows, and none for a quadratic step. */
const MOST_GROWTH = 15;
/** The sizes take turns, so that a busy spell slows both, and each keeps its best time. */
const ROUNDS = 3;
/** A call slower than this is timed well enough in one round. */
const SLOW_MS = 150;
/** A quick call is repeated for about this long, so that the clock can tell. */
const BATCH_MS = 20;

function measure(call: Call, small: Versions, large: Versions) {
  const [runSmall, runLarge] = [call(small), call(large)];
  const time = (run: () => boolean, count: number) => timeBatch(() => Number(run()), count);
  const first = time(runLarge, 1);
  const count = Math.ceil(BATCH_MS / first.milliseconds);
  let [short, long] = [Infinity, Infinity];
  for (let round = 0; round < (first.milliseconds > SLOW_MS ? 1 : ROUNDS); round++) {
    // The small input runs ten times over, so that both sizes are timed over spans of about the same length.
    short = Math.min(short, time(runSmall, FACTOR * count).milliseconds);
    long = Math.min(long, time(runLarge, count).milliseconds);
  }
  return { growth: long / short, milliseconds: long, approximate: first.marked === 1 };
}

const { values, positionals: names } = parseArgs({
  options: { size: { type: 'string', default: '50000' } },
  allowPositionals: true,
});
checkNames(names, Object.keys({ ...SHAPES, ...CALLS }));
const size = Number(values.size);
const calls = chosen(CALLS, names);
const rows = chosen(SHAPES, names).map(([name, shape]) => {
  console.error(`Timing ${name}`);
  const [small, large] = [shape(seeded(1), size), shape(seeded(1), FACTOR * size)];
  return { name, cells: calls.map(([, call]) => measure(call, small, large)) };
});

const grid = (title: string, show: (cell: ReturnType<typeof measure>) => string) =>
  table(
    [title, ...calls.map(([name]) => name)],
    rows.map(({ name, cells }) => [name, ...cells.map(show)]),
  );
const [from, to] = [size, FACTOR * size].map((count) => count.toLocaleString('en'));
const twoFigures = new Intl.NumberFormat('en', { maximumSignificantDigits: 2 });
console.log(`Growth in time from ${from} characters to ${to}. Bold is over ${MOST_GROWTH}.\n`);
console.log(grid('Growth', ({ growth }) => (growth > MOST_GROWTH ? `**${growth.toFixed(1)}**` : growth.toFixed(1))));
console.log(`\nThe time on ${to} characters. A dagger marks a result that is approximate.\n`);
console.log(grid('ms', ({ milliseconds, approximate }) => twoFigures.format(milliseconds) + (approximate ? '†' : '')));
