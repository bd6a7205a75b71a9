// Running the oracles, and holding what they find against the registry.

import { isDeepStrictEqual } from 'node:util';
import { byDefault, byLine } from './git-merge.mjs';
import { npmDiff } from './npm-diff.mjs';
import { registry } from './page.mjs';
import { gitApply, gnuPatch } from './patches.mjs';
import { difflib, guardrails } from './python.mjs';

const ORACLES = {
  'git-merge-file': byLine,
  'git-merge-file-real': byDefault,
  'git-apply': gitApply,
  'gnu-patch': gnuPatch,
  difflib,
  guardrails,
  'npm-diff': npmDiff,
};
const CLASSES = ['accepted', 'tracked', 'non-goal'];

export const oracleNames = Object.keys(ORACLES);
export const reasonToSkip = (name) => ORACLES[name].skip;

/** Gives an oracle its own inputs and the registry's examples. Each difference comes with the traits that it has. */
export async function observe(name) {
  const oracle = ORACLES[name];
  const examples = registry.oracles[name].entries.map(({ example }) => example.input);
  const inputs = [...examples, ...oracle.inputs()];
  const answers = await oracle.reference(inputs);
  const differences = inputs
    .map((input, index) => ({ input, anchorline: oracle.anchorline(input), reference: answers[index] }))
    .filter(({ anchorline, reference }) => !isDeepStrictEqual(anchorline, reference))
    .map((found) => ({ found, traits: Object.keys(oracle.traits).filter((trait) => oracle.traits[trait](found)) }));
  return { inputs: inputs.length, differences };
}

/** Every way in which the entries fail to describe what was observed. */
export function faults(entries, { inputs, differences }) {
  const explains = ({ when }, { traits }) => when.every((trait) => traits.includes(trait));
  const unlisted = differences.filter((difference) => !entries.some((entry) => explains(entry, difference)));
  const ofEntry = (entry) => {
    const explained = differences.filter((difference) => explains(entry, difference));
    if (!CLASSES.includes(entry.class)) return 'has no class';
    if (entry.when.length === 0) return 'would explain anything';
    if (explained.length === 0) return 'never occurs';
    const isShared = (difference) => entries.some((other) => other !== entry && explains(other, difference));
    if (explained.every(isShared)) return "explains nothing that the others don't";
    if (!(explained.length * 100 <= entry.maxPercent * inputs))
      return `is past its bound: ${explained.length} of ${inputs}`;
    return explained.some(({ found }) => isDeepStrictEqual(found, entry.example)) ? undefined : 'has a stale example';
  };
  return [
    ...unlisted.map((difference) => `not listed: ${JSON.stringify(difference).slice(0, 2000)}`),
    ...entries.flatMap((entry) => (ofEntry(entry) ? [`${entry.id} ${ofEntry(entry)}`] : [])),
  ];
}
