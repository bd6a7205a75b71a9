// The figures that `merge` must reach on short, repetitive documents.
import { type Figure, none, recall } from '../gate.js';
import type { Result } from './judge.js';
import { MIXES, type Mix } from './trials.js';

const LEAST_MERGES = 20_000;
const LEAST_RIGHT = 0.9;

export const TITLES: Record<Mix, string> = {
  edited: 'one restructures, one edits',
  restructured: 'both restructure',
  rival: 'rival changes',
};

export const inMix = (results: readonly Result[], mix: Mix) => results.filter(({ trial }) => trial.mix === mix);

export function structureFigures(results: readonly Result[]): Figure[] {
  const rights = inMix(results, 'edited').map(({ outcome }) => ({ found: outcome === 'right' }));
  return [
    { name: 'merges', value: `${results.length}`, target: `${LEAST_MERGES}`, met: results.length >= LEAST_MERGES },
    recall(`${TITLES.edited}: right`, rights, LEAST_RIGHT),
    ...MIXES.map((mix) => {
      const group = inMix(results, mix);
      const wrong = group.filter(({ outcome }) => outcome === 'wrong');
      return none(`${TITLES[mix]}: silently wrong`, wrong.length, group.length);
    }),
  ];
}
