// The figures that `merge` must reach in a release.
import { readFileSync } from 'node:fs';
import { merge } from 'anchorline';
import type { RealMerge } from '../corpus.js';
import { type Figure, none, recall } from '../gate.js';
import type { Result } from './judge.js';
import { agreesWithGit, needsVerdict, type RealResult } from './real.js';

const LEAST_RIGHT = 0.95;
/** The number of trials that have one on the gate's seed, so that it cannot grow. */
const MOST_LEFTOVER_LAYOUTS = 36;
/** A word-level diff3 gets 18. */
const LEAST_REAL_EQUAL = 36;
/** One side begins a sentence with "Since", and the other inserts a sentence just before it. */
const SINCE_SLUG = 'nist-63b-sec7-session-fb3a9d3';

const holds = (name: string, met: boolean): Figure => ({ name, value: met ? 'yes' : 'no', target: 'yes', met });

const trialCount = (results: readonly Result[]) => new Set(results.map(({ trial }) => trial)).size;

export function generatedMergeFigures(results: readonly Result[]): Figure[] {
  const whole = results.filter(({ trial }) => trial.kind === 'whole revision');
  const both = results.filter(({ trial }) => trial.kind === 'both restructure');
  const single = results.filter(({ trial }) => trial.kind !== 'whole revision' && trial.kind !== 'both restructure');
  const right = (name: string, group: Result[]) =>
    recall(
      `${name}: right`,
      group.map(({ outcome }) => ({ found: outcome === 'right' })),
      LEAST_RIGHT,
    );
  const wrong = (name: string, group: Result[]) =>
    none(`${name}: silently wrong`, group.filter(({ outcome }) => outcome === 'wrong').length, group.length);
  const leftovers = trialCount(results.filter(({ outcome }) => outcome === 'leftover layout'));
  return [
    right('one mutation', single),
    wrong('one mutation', single),
    right('whole revision', whole),
    wrong('whole revision', whole),
    wrong('both restructure', both),
    {
      name: 'trials with leftover layout',
      value: `${leftovers} of ${trialCount(results)}`,
      target: `at most ${MOST_LEFTOVER_LAYOUTS}`,
      met: leftovers <= MOST_LEFTOVER_LAYOUTS,
    },
  ];
}

/** Conflict markers take in whole lines and would hide a misplaced word, so conflicts are settled for each side. */
function sinceKeepsItsSentence({ texts }: RealMerge): boolean {
  return (['ours', 'theirs'] as const).every((onConflict) => {
    const { text, conflicts } = merge(texts, { onConflict });
    const inConflict = (at: number) => conflicts.some(({ merged }) => merged.start <= at && at < merged.end);
    const strays = [...text.matchAll(/\bSince\b(?!\s+the CSP and RP)/g)].filter(({ index }) => !inConflict(index));
    const lost = !text.includes('Since') && (onConflict === 'ours' || conflicts.length === 0);
    return strays.length === 0 && !lost;
  });
}

export function realMergeFigures(results: readonly RealResult[]): Figure[] {
  const atLeast = (name: string, count: number, of: number, least: number): Figure => {
    return { name, value: `${count} of ${of}`, target: `${least}`, met: count >= least };
  };
  const hard = results.filter(({ real }) => real.gitConflicts > 0);
  const easy = results.filter(({ real }) => real.gitConflicts === 0);
  const solved = hard.filter(({ outcome }) => outcome === 'equal' || outcome === 'equal but for white space');
  const kept = easy.filter(agreesWithGit);
  const verdicts = results.filter(needsVerdict).map(({ verdict }) => verdict);
  return [
    atLeast('git conflicts: clean and equal, white space aside', solved.length, hard.length, LEAST_REAL_EQUAL),
    atLeast('git is clean: equal, or the registry says why', kept.length, easy.length, easy.length),
    none('differing results judged wrong', verdicts.filter((v) => v && v.verdict !== 'right').length, verdicts.length),
    none('differing results with no verdict', verdicts.filter((v) => !v).length, verdicts.length),
    ...results
      .filter(({ real }) => real.slug === SINCE_SLUG)
      .map(({ real }) => holds('"Since" keeps its sentence', sinceKeepsItsSentence(real))),
  ];
}

export function contractFigures(): Figure[] {
  const read = (name: string) =>
    readFileSync(new URL(`../../../tests/fixtures/contract/${name}.md`, import.meta.url), 'utf8');
  const base = read('v1');
  const run = (ours: string, theirs: string) => merge({ base, ours: read(ours), theirs: read(theirs) });
  const isAnswer = ({ text, conflicts }: ReturnType<typeof merge>) => conflicts.length === 0 && text === read('merged');
  const onAmount = ({ conflicts }: ReturnType<typeof merge>) =>
    conflicts.length === 1 && conflicts.every(({ base: at }) => base.slice(at.start, at.end).includes('500,000'));
  return [
    holds('v2 with v2b is merged.md', isAnswer(run('v2', 'v2b'))),
    holds('v2b with v2 is merged.md', isAnswer(run('v2b', 'v2'))),
    holds('v2 with v2c: one conflict, on the amount', onAmount(run('v2', 'v2c')) && onAmount(run('v2c', 'v2'))),
  ];
}
