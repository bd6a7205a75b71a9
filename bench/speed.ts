// Times the built package beside other libraries. Tables go to standard output, progress to standard error.
import { parseArgs } from 'node:util';
import { compileCell, measure, type Result } from './measure.js';
import { ours } from './ours.js';
import { peers } from './peers.js';
import { report } from './report.js';
import { workloads } from './workloads.js';

const names = (items: readonly { name: string }[]) => items.map(({ name }) => name).join(', ');

const USAGE = `Usage: npm run bench -- [workload...] [options]

  --seed N     build the inputs from this seed (default 1)
  --peers a,b  time only these peers
  --ours       time no peers

Workloads: ${names(workloads)}
Peers: ${names(peers)}`;

/** The items with these names, or all of them if none is named. */
function select<T extends { name: string }>(kind: string, items: readonly T[], wanted: string[]): readonly T[] {
  const unknown = wanted.find((name) => !items.some((item) => item.name === name));
  if (unknown !== undefined) throw new Error(`There is no ${kind} "${unknown}". Choose from: ${names(items)}`);
  return wanted.length > 0 ? items.filter(({ name }) => wanted.includes(name)) : items;
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      seed: { type: 'string', default: '1' },
      peers: { type: 'string' },
      ours: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return console.log(USAGE);
  if (!/^\d+$/.test(values.seed)) throw new Error(`--seed takes a whole number, not "${values.seed}"`);
  if (values.ours && values.peers) throw new Error('--ours times no peers, so it cannot be given with --peers');

  const seed = Number(values.seed);
  const chosen = select('workload', workloads, positionals);
  const subjects = { ours, peers: values.ours ? [] : select('peer', peers, values.peers?.split(',') ?? []) };

  await compileCell();
  const results: Result[] = [];
  for (const workload of chosen) {
    console.error(`Timing ${workload.name} (${results.length + 1} of ${chosen.length})`);
    results.push(await measure(workload, subjects, seed));
  }
  console.log(report(results, seed));
}

try {
  await main();
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
