// Short, repetitive contracts, and what reviewers do to them. Every edit names its target, so several reviewers' edits can
// be made to one model, which then says what a merge must have.
import { clause, contractOf, noteReference, paragraph, run, table } from './word-file.mjs';

const WORDS = 'buyer seller shall pay deliver goods notice within days price term party breach law court fee tax'.split(
  ' ',
);
const KEYS = 'Bolts Nuts Screws Nails Rivets Washers Hinges Clamps Brackets Pins Springs Chains Hooks Rods Cogs'.split(
  ' ',
);

/** A word that a reviewer adds: `zz`, the reviewer's initial and a letter. */
export const ADDED = /zz\w\w/g;

export function smallContract(random) {
  const words = (count) => Array.from({ length: count }, () => random.pick(WORDS));
  const keys = [...KEYS];
  const row = (width) => [keys.pop(), ...Array.from({ length: width }, () => random.pick(['Yes', 'No', '']))];
  const kinds = [
    () => ({ text: words(4 + random.below(6)) }),
    () => ({ text: words(4 + random.below(6)), isClause: true }),
    () => ({ text: words(6), isClause: true, note: words(4) }),
    () => ({ text: ['Reserved'] }),
    (width = random.below(3)) => ({ rows: [row(width), row(width), row(width)] }),
  ];
  const blocks = Array.from({ length: 3 + random.below(3) }, (_, id) => ({ id, ...random.pick(kinds)() }));
  return { blocks, header: [['Draft', ...words(2)]] };
}

/** One or two edits, each a function that makes it to any version of the contract. */
export function review({ blocks }, initial, random) {
  const edits = [];
  for (const letter of 'ab'.slice(random.below(2))) {
    const { id, rows, note, isClause } = random.pick(blocks);
    const [word, place, size] = [`zz${initial}${letter}`, random.below(9), random.below(2)];
    const reword = (words, at = place % words.length) =>
      words.splice(at, 1, size && words.length > 1 ? word : `${word} ${words[at]}`);
    const key = rows && random.pick(rows)[0];
    const ofBlock = [
      (block, { blocks }) => blocks.splice(blocks.indexOf(block), 1),
      (block, { blocks }) => blocks.splice(place % blocks.length, 0, ...blocks.splice(blocks.indexOf(block), 1)),
      (block, { blocks }) =>
        blocks.splice(blocks.indexOf(block) + size, 0, { text: ['The new', word, 'rule'], isClause }),
      (_, { header }) => (size ? header.push(['Copy', word]) : reword(header[0])),
    ];
    const ofWords = [(block) => reword(note && place % 2 ? block.note : block.text)];
    const ofRows = [
      ({ rows }) => rows.reverse(),
      ({ rows }) =>
        rows.splice(
          place % 3,
          0,
          rows[0].map((_, at) => (at ? 'Yes' : word)),
        ),
      (block) => Object.assign(block, { rows: block.rows.filter((row) => row[0] !== key) }),
      ({ rows }) => rows.find((row) => row[0] === key && row.length > 1)?.splice(1, 1, word),
    ];
    const edit = random.pick(random.below(2) ? ofBlock : rows ? ofRows : ofWords);
    edits.push((contract) => {
      const block = contract.blocks.find((own) => own.id === id);
      if (block) edit(block, contract);
    });
  }
  return edits;
}

export function after(contract, edits) {
  const copy = structuredClone(contract);
  for (const edit of edits) edit(copy);
  return copy;
}

export function fileOf({ blocks, header }) {
  const notes = [];
  const xml = ({ rows, text, isClause, note }) =>
    rows
      ? `${table(rows)}<w:p/>`
      : (isClause ? clause : paragraph)(
          run(`${text.join(' ')}.`),
          note ? noteReference(notes.push(note.join(' '))) : '',
        );
  return contractOf(blocks.map(xml), { notes, header: header.map((line) => line.join(' ')).join('\n') });
}

/** Each block with its kind and its cells, sorted, without labels: what two orders of the same blocks share. */
export const facts = ({ text, blocks }) =>
  blocks.map(({ kind, bodyStart, end }) => `${kind} ${text.slice(bodyStart, end)}`).sort();
