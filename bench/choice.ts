// What to time, from the command line of either speed benchmark.
import { parseArgs } from 'node:util';
import { ours } from './ours.js';
import { peers } from './peers.js';
import { workloads } from './workloads.js';

const names = (items: readonly { name: string }[]) => items.map(({ name }) => name).join(', ');

const usage = (command: string, others: { name: string }[]) => `Usage: ${command} -- [workload...] [options]

  --seed N     build the inputs from this seed (default 1)
  --peers a,b  time only these peers
  --ours       time no peers

Workloads: ${names([...workloads, ...others])}
Peers: ${names(peers)}`;

/** The items with these names, or all of them if none is named. */
function select<T extends { name: string }>(kind: string, items: readonly T[], wanted: string[]): readonly T[] {
  const unknown = wanted.find((name) => !items.some((item) => item.name === name));
  if (unknown !== undefined) throw new Error(`There is no ${kind} "${unknown}". Choose from: ${names(items)}`);
  return wanted.length > 0 ? items.filter(({ name }) => wanted.includes(name)) : items;
}

/** Ends the process after `--help` or a mistake. `others` names the workloads that have peers of their own. */
export function choose(command: string, usualPeers: string[] = [], others: string[] = []) {
  const named = others.map((name) => ({ name }));
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        seed: { type: 'string', default: '1' },
        peers: { type: 'string' },
        ours: { type: 'boolean' },
        help: { type: 'boolean', short: 'h' },
      },
    });
    if (values.help) {
      console.log(usage(command, named));
      process.exit(0);
    }
    if (!/^\d+$/.test(values.seed)) throw new Error(`--seed takes a whole number, not "${values.seed}"`);
    if (values.ours && values.peers) throw new Error('--ours times no peers, so it cannot be given with --peers');
    const wanted = select('workload', [...workloads, ...named], positionals).map(({ name }) => name);
    return {
      seed: Number(values.seed),
      chosen: workloads.filter(({ name }) => wanted.includes(name)),
      others: others.filter((name) => wanted.includes(name)),
      subjects: { ours, peers: values.ours ? [] : select('peer', peers, values.peers?.split(',') ?? usualPeers) },
    };
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exit(1);
  }
}
