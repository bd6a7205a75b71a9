// Seeded generators of awkward texts, and of texts that are edits of one another.

import fc from 'fast-check';

const PIECES = [
  ...['the', 'fee', 'shall', 'Pay', "can't", '1,000.50', '7', 'a', ' ', ' ', ' ', ' ', '  ', '\t', '. ', ', ', '?'],
  ...['\n', '\n', '\n', '\n\n', '\r\n', '\r', '\u2028', '\ufeff', '\0', '-', '+', '@@ ', '\\', '======='],
  ...['é', 'e\u0301', '\u0301', '北', '京', 'ก', '’', '🍎', '🍏', '👍🏿', '👩\u200d👧', '\u200d', '🇫', '🇷', '\ufffd'],
];
// Lone surrogates, and the characters that stand in for them inside the core.
const SURROGATES = ['\ud83c', '\udf4e', '\ud800', '\udfff', '\udb3c', '\udc00', '\u{df000}', '\u{df7ff}'];

const runOf = (pieces, minLength, maxLength) =>
  fc.array(fc.constantFrom(...pieces), { minLength, maxLength, size: 'max' }).map((run) => run.join(''));

export const snippet = fc.oneof(runOf(PIECES, 0, 30), runOf([...PIECES, ...SURROGATES], 0, 30));

const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), fc.oneof(runOf([...PIECES, ...SURROGATES], 0, 3), snippet)), {
  maxLength: 4,
});

function edited(text, list) {
  return list.reduce((result, [place, length, inserted]) => {
    const at = place % (result.length + 1);
    return result.slice(0, at) + inserted + result.slice(at + length);
  }, text);
}

/** A text from `base`, followed by `count` versions of it. */
export function versions(count, base = fc.array(snippet, { maxLength: 5 }).map((parts) => parts.join(''))) {
  return fc
    .tuple(base, ...Array(count).fill(edits))
    .map(([text, ...lists]) => [text, ...lists.map((list) => edited(text, list))]);
}

export function check(arbitraries, predicate, numRuns = 500) {
  fc.assert(fc.property(...arbitraries, predicate), { seed: 1, numRuns });
}
