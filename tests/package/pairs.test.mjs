// Blocks and rows are paired as a reader would pair them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { compare } from 'anchorline';
import { bench } from '../support/bench.mjs';

const { between, pick, seeded, shuffle } = await bench('random');

const KILN = 'The kiln must cool overnight before anyone opens the door, because a sudden draught cracks the glaze.';
const POTS = 'Members label each pot with their initials and the date, and leave it on the rack to dry.';
const CLAY = 'Wet clay goes back into the blue bin beside our sink.';
const KEYS = 'Whoever leaves last locks both gates and posts the keys through the office window.';

const counts = (old, revised) =>
  Object.fromEntries(Object.entries(compare(old, revised).summary).filter(([, count]) => count > 0));
const amid = (text) => `# Rules\n\n${KILN}\n\n${text}\n\n${POTS}\n`;
const inPlace = (old, revised) => counts(amid(old), amid(revised));
const table = ([head, ...rows]) =>
  [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');

test('a block is edited if its place, its lead-in or its opening says so', () => {
  for (const [old, revised, edited = 1] of [
    ['## Fee', '## Charges'],
    ['- `LOAD` (`0x1a`)\n- `SAVE` (`0x1b`)', '- `LOAD` (`0xc0`) - read a file\n- `SAVE` (`0xc1`) - write a file', 2],
    [`**Tidying up** ${CLAY}`, `**Tidying up** ${KEYS}`],
    [`Tidying up: ${CLAY}`, `Tidying up: ${KEYS}`],
    [`Tidying up. ${CLAY}`, `Tidying up. ${KEYS}`],
    ['“Studio” means the room over the bakery.', '“Studio” covers every building that we rent, with its yard.'],
  ]) {
    assert.deepEqual(inPlace(old, revised), { edited }, old);
  }
});

test('unrelated blocks stay a deletion and an insertion', () => {
  for (const [old, revised] of [
    [CLAY, KEYS],
    [
      '1. The Supplier shall deliver the goods to the named port.',
      '1. The Buyer shall inspect the site on the first day.',
    ],
    ['## Fee', 'Ask at the desk.'],
    [`**Tidying up.** ${CLAY}`, `**Going home.** ${KEYS}`],
  ]) {
    assert.deepEqual(inPlace(old, revised), { deleted: 1, inserted: 1 }, old);
  }
});

test('sentences that crossed a paragraph break are not deleted and inserted', () => {
  const short = 'Aprons hang behind the door.';
  const long = `${KEYS} Nobody may borrow a wheel during term, and tools stay in their numbered drawers at night.`;
  const [first, second] = ['Guests sign our book in the porch.', 'Children come only on Saturday mornings.'];
  assert.deepEqual(inPlace(`${CLAY} ${short}\n\n${KEYS}`, `${CLAY}\n\n${short} ${KEYS}`), { edited: 2, moved: 1 });
  assert.deepEqual(inPlace(`${first} ${long}\n\n${second}`, `${first}\n\n${long} ${second}`), { edited: 2, moved: 1 });
  assert.deepEqual(inPlace(`${first} ${second} ${CLAY}`, `${first} ${second}\n\n${CLAY} ${long}`), { split: 1 });
});

test('a unique block moves from four words up, if not a sign of it changed', () => {
  const firstToLast = (old, revised = old) =>
    counts(`${old}\n\n${KILN}\n\n${POTS}`, `${KILN}\n\n${POTS}\n\n${revised}`);
  assert.deepEqual(firstToLast('No pets are allowed.'), { moved: 1 });
  assert.deepEqual(firstToLast('No pets allowed.'), { deleted: 1, inserted: 1 });
  assert.deepEqual(firstToLast('The balance is +500.', 'The balance is -500.'), { deleted: 1, inserted: 1 });
});

test('a heading that a paragraph passed did not move', () => {
  const [heading, code] = ['## Firing on a cold day', `\`\`\`\n${POTS}\n\`\`\``];
  const [old, revised] = [
    [heading, KILN, code],
    [KILN, heading, CLAY, code],
  ].map((blocks) => blocks.join('\n\n'));
  assert.ok(compare(old, revised).moves.every(({ old: { start } }) => start > heading.length));
});

const KEYS_OF_ROWS = ['C', 'C++', 'C#', 'c', '+', '−', '✓', '5', '-5', '1', '2', '1.5', '甲', 'Desk', 'Desk lamp'];
const VALUES = ['', '', 'yes', 'no', '0', '40', 'on request only'];

function randomRows(random, keys) {
  const width = between(random, 1, 3);
  const head = ['Item', 'Due', 'Paid', 'Note'].slice(0, width + 1);
  return [head, keys.map((key) => [key, ...Array.from({ length: width }, () => pick(random, VALUES))])];
}

test('a sorted table is moved rows and nothing else, even with twin rows', () => {
  const random = seeded(1);
  for (let round = 0; round < 150; round++) {
    const keys = Array.from({ length: between(random, 2, 12) }, () => pick(random, KEYS_OF_ROWS));
    const [head, rows] = randomRows(random, keys);
    const [old, sorted] = [rows, shuffle(random, rows)].map((rows) => table([head, ...rows]));
    assert.deepEqual(Object.keys(inPlace(old, sorted)), old === sorted ? [] : ['moved'], `${old}\n\n${sorted}`);
  }
});

test('a row keeps its partner when the table is sorted, a cell is edited and the columns change', () => {
  const random = seeded(2);
  const recuts = [(row) => row, (row, at) => [`n${at}`, ...row], (row) => row.toReversed(), (row) => row.slice(0, 1)];
  for (let round = 0; round < 150; round++) {
    const [head, rows] = randomRows(random, shuffle(random, KEYS_OF_ROWS).slice(0, between(random, 3, 10)));
    const sorted = shuffle(random, rows);
    const edited = sorted.with(0, sorted[0].with(1, 'changed'));
    const texts = [[head, ...rows], [head, ...edited].map(pick(random, recuts))].map((rows) => amid(table(rows)));
    const firstRow = 4;
    const partners = compare(...texts).matches.slice(firstRow, -1);
    assert.deepEqual(
      partners.map(({ old }) => rows[old[0] - firstRow]),
      sorted,
      texts.join('\n'),
    );
  }
});

test('neither a column that counts the rows nor a value that two rows share is a key', () => {
  const counted = (...names) => table([['No', 'Item'], ...names.map((name, at) => [at + 1, name])]);
  const { matches } = compare(counted('Desk', 'Lamp'), counted('Sofa', 'Desk', 'Lamp'));
  assert.deepEqual(
    matches.map(({ old }) => old),
    [[0], [1], [], [2], [3]],
  );
  const priced = (rows) => table(`Item Price,${rows}`.split(',').map((row) => row.split(' ')));
  assert.deepEqual(inPlace(priced('Desk 40,Lamp 9,Rug 7'), priced('Lamp 9,Rug 7,Sofa 40')), {
    deleted: 1,
    inserted: 1,
  });
});
