// What the commands that print the two release gates share.
import { parseArgs } from 'node:util';
import { table } from '../report.js';
import { hasCorpus } from './corpus.js';
import type { Figure } from './gate.js';
import { contractCases, corpusCases, GATE_SEED, type NamedCase } from './mix.js';

export interface Request {
  /** As they were given, for a title. */
  seeds: string;
  only: RegExp;
  faults?: boolean;
  unjudged?: boolean;
  write?: string;
  /** Leave out the peer, where there is one. */
  ours?: boolean;
  structures?: boolean;
}

/** Prints the paragraphs that `report` gives for the command line. `flags` is the help on all but `--seeds`. */
export function runGate(script: string, flags: string, report: (request: Request) => string[]): void {
  try {
    const { values } = parseArgs({
      options: {
        seeds: { type: 'string', default: `${GATE_SEED}` },
        only: { type: 'string', default: '' },
        ours: { type: 'boolean' },
        structures: { type: 'boolean' },
        faults: { type: 'boolean' },
        write: { type: 'string' },
        unjudged: { type: 'boolean' },
        help: { type: 'boolean', short: 'h' },
      },
    });
    if (values.help) {
      const seeds = `--seeds 2,3    generate the mix from each of these seeds (default ${GATE_SEED})`;
      console.log(`Usage: npm run ${script} -- [options]\n\n  ${seeds}${flags}`);
      return;
    }
    if (!/^\d+(,\d+)*$/.test(values.seeds)) throw new Error(`--seeds takes whole numbers, not "${values.seeds}"`);
    if (!hasCorpus) console.error('../shared/corpus is missing, so only what is made from the contract is run');
    console.log(report({ ...values, only: new RegExp(values.only) }).join('\n\n'));
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    process.exitCode = 1;
  }
}

/** The mix for each seed. */
export function mixes({ seeds }: Request): NamedCase[][] {
  return seeds
    .split(',')
    .map(Number)
    .map((seed) => [...contractCases(seed), ...(hasCorpus ? corpusCases(seed) : [])]);
}

export const valueIn = (figures: Figure[] | undefined, name: string) =>
  figures?.find((figure) => figure.name === name)?.value ?? '';

export function figureTable(title: string, ours: Figure[], peer?: Figure[], peerName = 'vscode-diff'): string {
  return table(
    [title, 'Target', 'Anchorline', 'Met', ...(peer ? [peerName] : [])],
    ours.map(({ name, target, value, met }) => [name, target, value, met ? 'yes' : 'NO', valueIn(peer, name)]),
  );
}
