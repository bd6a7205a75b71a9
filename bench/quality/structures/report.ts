// Prints the figures for short, repetitive documents beside git's, and the merges behind them.
import { table } from '../../report.js';
import { figureTable, type Request } from '../command.js';
import { inMix, structureFigures, TITLES } from './gate.js';
import { gitResults } from './git.js';
import { judge, type Merger, type Result, swap } from './judge.js';
import { KINDS, MIXES, type Trial } from './trials.js';

const OUTCOMES = ['right', 'conflict', 'wrong'];

function explain({ trial, swapped, outcome, text, faults }: Result): string {
  const texts = { ...(swapped ? swap(trial.texts) : trial.texts), result: text };
  return [
    `${trial.name}${swapped ? ', swapped' : ''}: ${outcome}`,
    ...faults.map((fault) => `  ${fault}`),
    ...Object.entries(texts).map(([name, one]) => `  ${name}:\n${one.replace(/\n$/, '').replace(/^/gm, '    ')}`),
  ].join('\n');
}

/** The worse of a trial's two results, unless it is right or a conflict between rivals. */
function faultIn(pair: Result[]): Result | undefined {
  const isNeedless = ({ outcome, trial }: Result) => outcome === 'conflict' && trial.answer;
  return pair.find(({ outcome }) => outcome === 'wrong') ?? pair.find(isNeedless);
}

function byKind(title: string, ours: Result[], git: Result[]): string {
  const counts = (results: Result[], kind: string) =>
    OUTCOMES.map((outcome) => `${results.filter((r) => r.trial.kind === kind && r.outcome === outcome).length}`);
  const kinds = Object.keys(KINDS).filter((kind) => ours.some(({ trial }) => trial.kind === kind));
  return table(
    [title, ...OUTCOMES, ...(git.length > 0 ? OUTCOMES.map((outcome) => `git: ${outcome}`) : [])],
    kinds.map((kind) => [kind, ...counts(ours, kind), ...counts(git, kind)]),
  );
}

export function structureReport(trials: readonly Trial[], merger: Merger, request: Request): string[] {
  if (trials.length === 0) return [];
  const pairs = trials.map((trial) => judge(trial, merger));
  const [ours, git] = [pairs.flat(), request.ours ? [] : gitResults(trials)];
  const peer = git.length > 0 ? structureFigures(git) : undefined;
  const title = `Short, repetitive documents, seed ${request.seeds}`;
  return [
    ...(request.faults ? pairs.flatMap((pair) => faultIn(pair) ?? []).map(explain) : []),
    figureTable(title, structureFigures(ours), peer, 'git merge-file, on an even sample'),
    ...MIXES.filter((mix) => inMix(ours, mix).length > 0).map((mix) =>
      byKind(TITLES[mix], inMix(ours, mix), inMix(git, mix)),
    ),
  ];
}
