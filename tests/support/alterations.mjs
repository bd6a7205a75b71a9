// Two small texts that differ in every way, and seeded damage to what is made of them.
import fc from 'fast-check';

const STAFF = 'The Supplier shall assign enough trained people and check their references first.';
const FEES = 'Invoices are sent monthly in arrears and each must quote the order number.';
const LAW = 'This Agreement is governed by the law of the place where the Customer has its office.';
const RECORDS = 'Timesheets and receipts must be kept in a readable form for three years.';
const NOTICE = 'Every notice must be given in writing and takes effect when it is delivered.';
const table = (cell) => `| Item | Due |\n|---|---|\n| Desk | ${cell} |`;

export const OLD = [
  '# 👍 Terms',
  `1. ${LAW}`,
  `2. ${STAFF} ${FEES}`,
  `3. Pay **within** 30 days of [the bill](a), as clause 2 says. ${RECORDS}`,
  table(40),
  NOTICE,
  'Gone.',
].join('\n\n');

export const NEW = [
  '# 👍 Terms',
  `1. ${STAFF}`,
  `2. ${FEES}`,
  '3. Pay *within* 45 days of [the bill](b), as clause 2 says.',
  table(50),
  `${NOTICE} ${RECORDS}`,
  `4. ${LAW.replace('office', 'seat')}`,
  '```\nnew\n```',
].join('\n\n');

export const alterations = fc.array(fc.tuple(fc.noBias(fc.nat()), fc.noBias(fc.nat())), { minLength: 1, maxLength: 3 });

const WRONG = [undefined, null, -1, 0.5, Number.NaN, 2 ** 32, '1', {}];
const NAMES = [
  ['unchanged', 'edited', 'inserted', 'deleted', 'split', 'joined'],
  ['heading', 'paragraph', 'item', 'row', 'code', 'note', 'running', 'markup'],
  ['text', 'markdown', 'docx', 'pdf'],
  ['bold', 'italic', 'link', 'picture', 'object'],
  ['block', 'sentence'],
];

/** Values that might pass for this one. */
function near(value) {
  if (typeof value === 'number') return [0, 1, 2, 3, value - 1, value + 1, value - 9, value + 9, value >> 1, value * 2];
  if (typeof value === 'string') return NAMES.find((names) => names.includes(value)) ?? ['', value.slice(1)];
  if (!Array.isArray(value)) return [!value];
  return [[], value.slice(1), value.slice(0, -1), value.toReversed(), [...value, ...value], [...value, 0]];
}

function places(parent) {
  if (typeof parent !== 'object' || !parent) return [];
  return Object.keys(parent).flatMap((key) => [[parent, key], ...places(parent[key])]);
}

/** A copy in which each alteration has replaced one value. */
export function altered(original, list) {
  const copy = structuredClone(original);
  for (const [place, choice] of list) {
    const all = places(copy);
    const [parent, key] = all[place % all.length];
    const values = choice % 5 === 0 ? WRONG : near(parent[key]);
    parent[key] = structuredClone(values[Math.floor(choice / 5) % values.length]);
  }
  return copy;
}
