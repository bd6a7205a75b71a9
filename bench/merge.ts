// Prints the release gate for `merge`, or the merges behind its figures.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { merge } from 'anchorline';
import { figureTable, mixes, type Request, runGate } from './quality/command.js';
import { hasCorpus, realMerges } from './quality/corpus.js';
import { generatedMergeFault, realMergeFault, unjudgedMerge } from './quality/merge/explain.js';
import { contractFigures, generatedMergeFigures, realMergeFigures } from './quality/merge/gate.js';
import { judge, type Result } from './quality/merge/judge.js';
import { judgeReal, loadMergeVerdicts, needsVerdict, type RealResult } from './quality/merge/real.js';
import { SINGLE_KINDS, textsOf, trials } from './quality/merge/trials.js';
import { structureReport } from './quality/structures/report.js';
import { trials as structureTrials } from './quality/structures/trials.js';
import { table } from './report.js';

const FLAGS = `
  --only REGEXP  keep the generated and real merges whose names match
  --structures   run only the short, repetitive documents: tables, lists, code and so on
  --ours         leave out git's figures for those
  --faults       print each conflict and wrong result too
  --write DIR    write the texts and our result of each merge that is not right into this folder
  --unjudged     print only the real results that lack a verdict, with what each side did`;

function outcomeTable(title: string, outcomes: string[], groups: [string, { outcome: string }[]][]): string {
  return table(
    [title, ...outcomes],
    groups.map(([name, group]) => [name, ...outcomes.map((o) => `${group.filter((r) => r.outcome === o).length}`)]),
  );
}

function generatedTables(results: Result[], seeds: string): string[] {
  const kinds = [...SINGLE_KINDS, 'whole revision', 'both restructure'];
  return [
    figureTable(`${results.length} generated merges, seed ${seeds}`, generatedMergeFigures(results)),
    outcomeTable(
      'By kind',
      ['right', 'conflict', 'leftover layout', 'wrong'],
      kinds.map((kind) => [kind, results.filter(({ trial }) => trial.kind === kind)]),
    ),
  ];
}

function realTables(results: RealResult[]): string[] {
  return [
    figureTable(`${results.length} real merges`, realMergeFigures(results)),
    outcomeTable(
      'Against the committed file',
      ['equal', 'equal but for white space', 'different', 'conflict'],
      [
        ['git conflicts', results.filter(({ real }) => real.gitConflicts > 0)],
        ['git is clean', results.filter(({ real }) => real.gitConflicts === 0)],
      ],
    ),
  ];
}

function write(folder: string, generated: Result[], reals: RealResult[]): void {
  mkdirSync(folder, { recursive: true });
  const save = (name: string, part: string, text: string) =>
    writeFileSync(join(folder, `${name.replaceAll('/', '-')}.${part}.txt`), text);
  for (const result of generated) {
    if (result.outcome === 'right') continue;
    for (const [part, { text }] of Object.entries(textsOf(result.trial))) save(result.trial.name, part, text);
    save(result.trial.name, result.swapped ? 'got-swapped' : 'got', result.text);
  }
  for (const { real, text: got } of reals.filter(({ outcome }) => outcome !== 'equal')) {
    for (const [part, text] of Object.entries({ ...real.texts, expected: real.merged, got }))
      save(real.slug, part, text);
  }
}

function report(request: Request): string[] {
  const { only, structures: onlyStructures } = request;
  const verdicts = loadMergeVerdicts();
  const reals = (hasCorpus && !onlyStructures ? realMerges() : [])
    .filter(({ slug }) => only.test(`real/${slug}`))
    .map((real) => judgeReal(real, merge, verdicts));
  if (request.unjudged) return reals.filter((result) => needsVerdict(result) && !result.verdict).map(unjudgedMerge);

  const structures = request.seeds.split(',').flatMap((seed) => structureTrials(Number(seed), only));
  const bothWays = (onlyStructures ? [] : mixes(request))
    .flatMap(trials)
    .filter(({ name }) => only.test(name))
    .map((trial) => judge(trial, merge));
  const generated = bothWays.flat();
  if (generated.length + reals.length + structures.length === 0) throw new Error(`No merge matches "${only.source}"`);
  if (request.write) write(request.write, generated, reals);
  const distinct = bothWays.flatMap((pair) => (pair[0]?.outcome === pair[1]?.outcome ? pair.slice(0, 1) : pair));
  return [
    ...(request.faults ? [...distinct.flatMap(generatedMergeFault), ...reals.flatMap(realMergeFault)] : []),
    ...(generated.length > 0 ? generatedTables(generated, request.seeds) : []),
    ...(reals.length > 0 ? realTables(reals) : []),
    ...structureReport(structures, merge, request),
    ...(onlyStructures ? [] : [figureTable('The test contract', contractFigures())]),
  ];
}

runGate('bench:merge', FLAGS, report);
