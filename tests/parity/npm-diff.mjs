// The npm package diff, for the number of tokens that a minimal script deletes and inserts.

import { diffParts } from 'anchorline';
import { diffArrays, diffChars, diffLines, diffWordsWithSpace } from 'diff';
import { files, fixes, sample } from '../support/edits.mjs';
import { filePairs } from '../support/tools.mjs';

const segments = (granularity) => {
  const segmenter = new Intl.Segmenter('en', { granularity });
  return (text) => Array.from(segmenter.segment(text), ({ segment }) => segment);
};
const TOKENS = {
  char: segments('grapheme'),
  word: segments('word'),
  line: (text) => text.split(/(?<=\n|\r(?!\n))/).filter(Boolean),
};
const THEIR_DIFFS = { char: diffChars, word: diffWordsWithSpace, line: diffLines };

const lengthOf = (parts, count) => parts.reduce((sum, part) => sum + (part.added || part.removed ? count(part) : 0), 0);
const theirLength = (parts) => lengthOf(parts, ({ count }) => count);

export const npmDiff = {
  inputs() {
    const sentences = sample(fixes, 200).map(({ source, target }) => [source, target]);
    const pairs = {
      line: [['', 'a'], ...sample(files, 200), ...sample(filePairs, 100)],
      word: [['a b c', 'c b a'], ...sentences],
      char: [['abcabba', 'cbabac'], ...sentences, ...sample(filePairs, 100)],
    };
    return Object.entries(pairs).flatMap(([unit, list]) => list.map(([old, edited]) => ({ unit, old, new: edited })));
  },
  anchorline: ({ unit, old, new: edited }) =>
    lengthOf(diffParts(old, edited, { unit, algorithm: 'minimal' }), ({ value }) => TOKENS[unit](value).length),
  reference: (inputs) => inputs.map(({ unit, old, new: edited }) => theirLength(THEIR_DIFFS[unit](old, edited))),
  traits: {
    agreesOnOurTokens: ({ input: { unit, old, new: edited }, anchorline }) =>
      anchorline === theirLength(diffArrays(TOKENS[unit](old), TOKENS[unit](edited))),
    hasLongCluster: ({ input }) =>
      input.unit === 'char' && [input.old, input.new].flatMap(TOKENS.char).some((token) => [...token].length > 1),
    hasMarkInsideWord: ({ input }) => input.unit === 'word' && /\w[.,']\w/.test(`${input.old} ${input.new}`),
    hasLoneReturn: ({ input }) => input.unit === 'line' && /\r(?!\n)/.test(`${input.old} ${input.new}`),
  },
};
