// difflib against similarity, and the merge of guardrails-ai against autoMerge.

import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { autoMerge, similarity } from 'anchorline';
import { pythonPackages } from '../../scripts/tools/oracles.ts';
import { byPolicy, editsIn, overlap } from '../support/auto-policy.mjs';
import { files, fixes, sample } from '../support/edits.mjs';
import { filePairs, run } from '../support/tools.mjs';

const script = fileURLToPath(new URL('oracles.py', import.meta.url));
const python = (args, cases) => JSON.parse(run('python3', [script, ...args], { input: JSON.stringify(cases) }));

const MAX_CODE_POINTS = 200_000;
const spelledOut = ({ a, b, repeated = 1 }) => ({ a: a.repeat(repeated), b: b.repeat(repeated) });

export const difflib = {
  inputs() {
    // Repeated, they pass the 200 characters from which difflib ignores popular ones.
    const long = sample(files, 100).map((texts) => texts.map((text) => text.repeat(4)));
    return [['', ''], ['abcd', 'bcde'], ['🍎', '🍏'], ...sample(filePairs, 200), ...long].map(([a, b]) => ({ a, b }));
  },
  anchorline(input) {
    const { a, b } = spelledOut(input);
    try {
      return similarity(a, b);
    } catch (error) {
      if (error.code !== 'too-large') throw error;
      return error.code;
    }
  },
  reference: (inputs) => python(['ratios'], inputs.map(spelledOut)),
  traits: {
    weRefuse: ({ anchorline }) => anchorline === 'too-large',
    isPastTheLimit: ({ input }) => Object.values(spelledOut(input)).some((text) => [...text].length > MAX_CODE_POINTS),
  },
};

const fixtures = JSON.parse(readFileSync(new URL('../fixtures/cases/auto-merge.json', import.meta.url), 'utf8'));

const isRaised = ({ reference }) => typeof reference?.raised === 'string';
function blends({ input, reference }) {
  const words = (text) => text.replace(/\.$/, '').split(' ');
  const written = new Set(Object.values(input).flatMap(words));
  return words(reference).some((word) => !written.has(word));
}
function editsOverlap({ input }) {
  const [source, target] = editsIn(input);
  return source.some((edit) => target.some((rival) => overlap(edit, rival)));
}

export const guardrails = {
  inputs: () => [...fixtures.map(({ base, source, target }) => ({ base, source, target })), ...sample(fixes, 1000)],
  anchorline: ({ source, target, base }) => autoMerge(source, target, base),
  reference: async (cases) => python(['merges', await pythonPackages()], cases),
  traits: {
    weFollowThePolicy: ({ input, anchorline }) => anchorline === byPolicy(input),
    itRaises: isRaised,
    itBreaksAWord: (difference) => !isRaised(difference) && blends(difference),
    itKeepsWordsWhole: (difference) => !isRaised(difference) && !blends(difference),
    editsOverlap,
    editsDoNotOverlap: (difference) => !editsOverlap(difference),
  },
};
