// Prints the release gate beside vscode-diff, or the cases behind its figures.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { hasCorpus, realPairs } from './quality/corpus.js';
import { generatedFaults, realFaults, unjudgedMoves } from './quality/explain.js';
import { type Figure, generatedFigures, realRecall, verdictFigures } from './quality/gate.js';
import { versions } from './quality/generator/case.js';
import { contractCases, corpusCases, GATE_SEED, type NamedCase } from './quality/mix.js';
import { anchorline, type Reader, vscodeDiff } from './quality/readers.js';
import { loadVerdicts, scoreReal } from './quality/real.js';
import { type Score, score } from './quality/score.js';
import { table } from './report.js';

const USAGE = `Usage: npm run bench:quality -- [options]

  --seeds 2,3    generate the mix from each of these seeds (default ${GATE_SEED})
  --only REGEXP  keep the cases and pairs whose names match
  --ours         leave out vscode-diff
  --faults       print each miss and false move too, and leave out vscode-diff
  --write DIR    write both versions of each generated case into this folder
  --unjudged     print only the moves on real pairs that lack a verdict, in context`;

/** What vscode-diff has no way to report. */
const STRUCTURAL = ['split', 'join', 'renumbering'];
/** vscode-diff is too slow for the whole mix, so both tools are compared on one case in this many. */
const SAMPLE_STEP = 7;

const valueIn = (figures: Figure[] | null, name: string) => figures?.find((f) => f.name === name)?.value ?? '';

function figureTable(title: string, ours: Figure[], peer: Figure[] | null): string {
  return table(
    [title, 'Target', 'Anchorline', 'Met', ...(peer ? ['vscode-diff'] : [])],
    ours.map(({ name, target, value, met }) => [name, target, value, met ? 'yes' : 'NO', valueIn(peer, name)]),
  );
}

function sampleTable(title: string, ours: Figure[], peer: Figure[]): string {
  return table(
    [title, 'Anchorline', 'vscode-diff'],
    ours.filter(({ name }) => !STRUCTURAL.includes(name)).map(({ name, value }) => [name, value, valueIn(peer, name)]),
  );
}

function causeTable(scores: Score[]): string[] {
  const causes = scores.flatMap(({ falseMoves }) => falseMoves.map(({ cause }) => cause));
  const rows = [...new Set(causes)].sort().map((cause) => [cause, `${causes.filter((c) => c === cause).length}`]);
  return rows.length > 0 ? [table(['False moves, by what they touch', 'Count'], rows)] : [];
}

function write(folder: string, cases: NamedCase[]): void {
  mkdirSync(folder, { recursive: true });
  for (const test of cases) {
    for (const [side, { text }] of Object.entries(versions(test))) {
      writeFileSync(join(folder, `${test.name.replaceAll('/', '-')}.${side}.txt`), text);
    }
  }
}

/** The paragraphs to print. */
function main(): string[] {
  const { values } = parseArgs({
    options: {
      seeds: { type: 'string', default: `${GATE_SEED}` },
      only: { type: 'string', default: '' },
      ours: { type: 'boolean' },
      faults: { type: 'boolean' },
      write: { type: 'string' },
      unjudged: { type: 'boolean' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help) return [USAGE];
  if (!/^\d+(,\d+)*$/.test(values.seeds)) throw new Error(`--seeds takes whole numbers, not "${values.seeds}"`);
  if (!hasCorpus) console.error('../shared/corpus is missing, so only the cases made from the contract are run');

  const only = new RegExp(values.only);
  const pairs = hasCorpus ? realPairs().filter(({ slug }) => only.test(slug)) : [];
  const verdicts = loadVerdicts();
  const readPairs = (reader: Reader) => pairs.map((pair) => scoreReal(pair, reader, verdicts));
  const real = readPairs(anchorline);
  if (values.unjudged) return real.flatMap(unjudgedMoves);

  const cases = values.seeds
    .split(',')
    .map(Number)
    .flatMap((seed) => [...contractCases(seed), ...(hasCorpus ? corpusCases(seed) : [])])
    .filter(({ name }) => only.test(name));
  if (cases.length + pairs.length === 0) throw new Error(`No case or pair matches "${values.only}"`);
  if (values.write) write(values.write, cases);
  const scores = cases.map((test) => score(test, anchorline));
  const faults = values.faults ? [...scores.flatMap(generatedFaults), ...real.flatMap(realFaults)] : [];

  const withPeer = !values.ours && !values.faults;
  const title = `${cases.length} generated cases, seed ${values.seeds}`;
  const tables = [figureTable(title, generatedFigures(scores), null), ...causeTable(scores)];
  if (withPeer && cases.length > 0) {
    const sample = scores.filter((_, i) => i % SAMPLE_STEP === 0);
    const peer = generatedFigures(sample.map(({ test }) => score(test, vscodeDiff)));
    tables.push(sampleTable(`One case in ${SAMPLE_STEP} (${sample.length})`, generatedFigures(sample), peer));
  }
  if (pairs.length > 0) {
    const peerRecall = withPeer ? [realRecall(readPairs(vscodeDiff))] : null;
    tables.push(figureTable(`${pairs.length} real pairs`, [realRecall(real), ...verdictFigures(real)], peerRecall));
  }
  return [...faults, ...tables];
}

try {
  console.log(main().join('\n\n'));
} catch (error) {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
}
