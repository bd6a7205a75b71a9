// Pairs of Word files, as `{ name, before, after }`. They are read from ../shared.

import { readdirSync, readFileSync } from 'node:fs';
import { shared } from '../support/shared.mjs';
import { edited, randomFrom, withoutColumn } from './edits.mjs';

export const read = (path) => readFileSync(shared(path));

function bothWaysRound(name, before, after) {
  return [
    { name, before, after },
    { name: `${name}.reversed`, before: after, after: before },
  ];
}

export function contracts() {
  return ['', '-typed'].flatMap((kind) =>
    bothWaysRound(`contract${kind}`, read(`contract/v1${kind}.docx`), read(`contract/v2${kind}.docx`)),
  );
}

export function pairs() {
  return readdirSync(shared('documents/pairs')).flatMap((name) =>
    bothWaysRound(name, read(`documents/pairs/${name}/old.docx`), read(`documents/pairs/${name}/new.docx`)),
  );
}

/** The contract's table of fees with and without its middle column. */
export function columns() {
  const whole = read('contract/v1.docx');
  return bothWaysRound('column', whole, withoutColumn(whole, 1));
}

/** The format-* files are left out: they are long, and hold nothing but a count. */
export function documents() {
  const singles = readdirSync(shared('documents/singles')).filter((name) => /^(?!format-).*\.docx$/.test(name));
  return [
    ...singles.map((name) => ({ name: name.slice(0, -'.docx'.length), after: read(`documents/singles/${name}`) })),
    ...contracts(),
    ...pairs(),
  ];
}

function seeded(count, make) {
  const all = documents();
  return Array.from({ length: count }, (_, seed) => {
    const random = randomFrom(seed);
    return make(seed, () => random.pick(all), random);
  });
}

/** Documents that have nothing to do with each other. */
export function crossed(count) {
  return seeded(count, (seed, pick) => {
    const [one, other] = [pick(), pick()];
    return { name: `crossed-${seed}.${one.name}.${other.name}`, before: one.after, after: other.after };
  });
}

/** A document and the same after a few edits, either way round. */
export function mutated(count) {
  return seeded(count, (seed, pick, random) => {
    const { name, after: original } = pick();
    const { bytes, edits } = edited(original, random);
    const both = bothWaysRound(`mutated-${seed}.${name}.${edits.join('+')}`, original, bytes);
    return { ...random.pick(both), isSeeded: true };
  });
}
