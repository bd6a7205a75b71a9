// Seeded three-way inputs, made by editing whole lines or whole words.

import fc from 'fast-check';

export const sample = (arbitrary, numRuns) => fc.sample(arbitrary, { seed: 1, numRuns, unbiased: true });

const some = (item, minLength, maxLength) => fc.array(item, { minLength, maxLength, size: 'max' });

/** `items` after edits that neither overlap nor touch. Each is `{ at, removed, added }`. */
function applied(items, edits) {
  return edits.reduceRight((result, { at, removed, added }) => result.toSpliced(at, removed, ...added), items);
}

function editsOf(length, item, most) {
  const edit = fc.record({ at: fc.nat(length), removed: fc.nat(2), added: some(item, 0, 2) });
  return some(edit, 1, most).map((edits) =>
    edits
      .map((each) => ({ ...each, removed: Math.min(each.removed, length - each.at) }))
      .filter(({ removed, added }) => removed + added.length > 0)
      .sort((a, b) => a.at - b.at)
      .filter(({ at }, index, all) => all.slice(0, index).every((earlier) => earlier.at + earlier.removed < at)),
  );
}

/** A list and two edited versions of it. */
function edited(base, item, most) {
  return base.chain((items) => {
    const edits = editsOf(items.length, item, most);
    return fc.tuple(edits, edits).map((both) => [items, ...both.map((each) => applied(items, each))]);
  });
}

const numbered = fc.nat(14).map((length) => Array.from({ length }, (_, index) => `clause ${index}`));
const repeated = fc.constantFrom('a', 'b', 'c', '');

/** Base, ours and theirs as files: mostly of distinct lines, and some where few lines repeat often. */
export const files = fc
  .tuple(
    fc.oneof(
      { weight: 3, arbitrary: edited(numbered, fc.constantFrom(...'pqrstuvwxyz'), 3) },
      { weight: 1, arbitrary: edited(some(repeated, 0, 12), repeated, 2) },
    ),
    fc.constantFrom('\n', '\n', '\n', '\r\n'),
    fc.constantFrom([], [], [], [], [0, 1, 2], [1], [0, 2]),
  )
  .map(([lists, end, unterminated]) =>
    lists.map((lines, index) => lines.join(end) + (lines.length === 0 || unterminated.includes(index) ? '' : end)),
  );

const OLD_WORDS = 'buyer must settle each invoice within thirty days of its delivery by wire'.split(' ');
const NEW_WORDS = ['sixty', 'promptly', 'seller', 'written', '2,500.75', 'net', 'undisputed'];

/** A sentence of distinct words and two fixes to it. */
export const fixes = edited(
  fc.integer({ min: 4, max: OLD_WORDS.length }).map((length) => OLD_WORDS.slice(0, length)),
  fc.constantFrom(...NEW_WORDS),
  2,
).map((lists) => {
  const [base, source, target] = lists.map((words) => `${['The', ...words].join(' ')}.`);
  return { base, source, target };
});
