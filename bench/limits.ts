// The wasm memory and the time that each call takes on texts at the size limit. Arguments: [--size N] [inputs and calls].
import { parseArgs } from 'node:util';
import { AnchorlineError } from 'anchorline';
import { CALLS, type Call, checkNames, chosen } from './calls.js';
import { memories } from './memories.js';
import { english, han, type Language, prose, render } from './prose.js';
import { between, type Random, seeded } from './random.js';
import { table } from './report.js';
import type { Versions } from './shapes.js';
import { timeBatch } from './timing.js';

/** Characters between edits, on average. */
const EDIT_SPACING = 20_000;
/** Prose is written in parts, since the words of a whole text would take gigabytes. */
const PART = 1 << 20;

const inLanguage = (language: (random: Random) => Language) => (random: Random, size: number) => {
  const words = language(random);
  return Array.from({ length: Math.ceil(size / PART) }, () => render(prose(random, words, PART))).join('');
};

const INPUTS: Record<string, (random: Random, size: number) => string> = {
  english: inLanguage(english),
  chinese: inLanguage(han),
  'tiny-lines': (_, size) => 'a\n'.repeat(size / 2),
  'tiny-blocks': (_, size) => 'a\n\n'.repeat(size / 3 + 1),
};

/** Overwrites a character here and there, so that the length stays at the limit. */
function overwritten(random: Random, text: string): string {
  const parts: string[] = [];
  for (let at = 0; at < text.length; ) {
    const end = at + between(random, 1, 2 * EDIT_SPACING);
    parts.push(text.slice(at, end), 'x');
    at = end + 1;
  }
  return parts.join('').slice(0, text.length);
}

function measure(call: Call, versions: Versions): string {
  const run = call(versions);
  memories.splice(0, memories.length - 1);
  try {
    const { milliseconds } = timeBatch(() => Number(run()), 1);
    const bytes = Math.max(...memories.map((memory) => memory.buffer.byteLength));
    return `${Math.ceil(bytes / 1e6).toLocaleString('en')} MB, ${(milliseconds / 1000).toFixed(1)} s`;
  } catch (error) {
    if (error instanceof AnchorlineError) return `\`${error.code}\``;
    throw error;
  }
}

const { values, positionals: names } = parseArgs({
  options: { size: { type: 'string', default: '32000000' } },
  allowPositionals: true,
});
const { word, compare, merge, checkBase, applyPatch } = CALLS;
const measured = { word, compare, merge, checkBase, applyPatch };
checkNames(names, Object.keys({ ...INPUTS, ...measured }));
const size = Number(values.size);
const calls = chosen(measured, names);
const rows = chosen(INPUTS, names).map(([name, write]) => {
  const random = seeded(1);
  const base = write(random, size).slice(0, size);
  const versions = { base, ours: overwritten(random, base), theirs: overwritten(random, base) };
  return [name, ...calls.map(([, call]) => measure(call, versions))];
});
console.log(table([`${size.toLocaleString('en')} units`, ...calls.map(([name]) => name)], rows));
