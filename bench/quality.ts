// Prints the release gate beside vscode-diff, or the cases behind its figures.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { figureTable, mixes, type Request, runGate, valueIn } from './quality/command.js';
import { hasCorpus, realPairs } from './quality/corpus.js';
import { generatedFaults, realFaults, unjudgedMoves } from './quality/explain.js';
import { type Figure, generatedFigures, realRecall, verdictFigures } from './quality/gate.js';
import { versions } from './quality/generator/case.js';
import type { NamedCase } from './quality/mix.js';
import { anchorline, type Reader, vscodeDiff } from './quality/readers.js';
import { loadVerdicts, scoreReal } from './quality/real.js';
import { type Score, score } from './quality/score.js';
import { table } from './report.js';

const FLAGS = `
  --only REGEXP  keep the cases and pairs whose names match
  --ours         leave out vscode-diff
  --faults       print each miss and false move too, and leave out vscode-diff
  --write DIR    write both versions of each generated case into this folder
  --unjudged     print only the moves on real pairs that lack a verdict, in context`;

/** What vscode-diff has no way to report. */
const STRUCTURAL = ['split', 'join', 'renumbering'];
/** vscode-diff is too slow for the whole mix, so both tools are compared on one case in this many. */
const SAMPLE_STEP = 7;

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

function report(request: Request): string[] {
  const { only } = request;
  const pairs = hasCorpus ? realPairs().filter(({ slug }) => only.test(slug)) : [];
  const verdicts = loadVerdicts();
  const readPairs = (reader: Reader) => pairs.map((pair) => scoreReal(pair, reader, verdicts));
  const real = readPairs(anchorline);
  if (request.unjudged) return real.flatMap(unjudgedMoves);

  const cases = mixes(request)
    .flat()
    .filter(({ name }) => only.test(name));
  if (cases.length + pairs.length === 0) throw new Error(`No case or pair matches "${only.source}"`);
  if (request.write) write(request.write, cases);
  const scores = cases.map((test) => score(test, anchorline));
  const faults = request.faults ? [...scores.flatMap(generatedFaults), ...real.flatMap(realFaults)] : [];

  const withPeer = !request.ours && !request.faults;
  const title = `${cases.length} generated cases, seed ${request.seeds}`;
  const tables = [figureTable(title, generatedFigures(scores)), ...causeTable(scores)];
  if (withPeer && cases.length > 0) {
    const sample = scores.filter((_, i) => i % SAMPLE_STEP === 0);
    const peer = generatedFigures(sample.map(({ test }) => score(test, vscodeDiff)));
    tables.push(sampleTable(`One case in ${SAMPLE_STEP} (${sample.length})`, generatedFigures(sample), peer));
  }
  if (pairs.length > 0) {
    const peerRecall = withPeer ? [realRecall(readPairs(vscodeDiff))] : undefined;
    tables.push(figureTable(`${pairs.length} real pairs`, [realRecall(real), ...verdictFigures(real)], peerRecall));
  }
  return [...faults, ...tables];
}

runGate('bench:quality', FLAGS, report);
