// How the time grows when the input has ten times the blocks.
import { compare } from 'anchorline';
import { edit, english, type Prose, prose, render } from './prose.js';
import { between, type Random, seeded, shuffle } from './random.js';
import { table } from './report.js';
import { timeBatch } from './timing.js';
import type { Pair } from './workloads.js';

const BLOCKS = 1000;
const FACTOR = 10;
/** Room for n log n and for caches that the larger input overflows, and none for a quadratic step. */
const MOST_GROWTH = 15;
/** The sizes take turns, so that a busy spell slows both, and each keeps its best time. */
const ROUNDS = 5;
const EDITED_SHARE = 0.01;

function paragraphs(random: Random, count: number): Prose[] {
  const language = english(random);
  // `prose` always finishes the paragraph that it has begun.
  return Array.from({ length: count }, () => prose(random, language, 1));
}

const text = (blocks: Prose[]) => blocks.map(render).join('');

/** Each block is one stock paragraph with two words of its own. A tenth are replaced, and all are shuffled. */
function alike(random: Random, count: number): Pair {
  const language = english(random);
  const stock = prose(seeded(1), english(seeded(1)), 1);
  const variant = () => {
    const own = [between(random, 0, stock.length - 1), between(random, 0, stock.length - 1)];
    return edit(random, language, stock, (i) => own.includes(i));
  };
  const blocks = Array.from({ length: count }, variant);
  return { old: text(blocks), new: text(shuffle(random, blocks).map((block) => (random() < 0.1 ? variant() : block))) };
}

function revised(arrange: (random: Random, blocks: Prose[]) => Prose[], share: number) {
  return (random: Random, count: number): Pair => {
    const language = english(random);
    const blocks = paragraphs(random, count);
    const edited = blocks.map((block) => edit(random, language, block, () => random() < share));
    return { old: text(blocks), new: text(arrange(random, edited)) };
  };
}

/** Every block differs from its old self and from every other block by a number, so nothing anchors. */
function alikeEdited(random: Random, count: number): Pair {
  const clause = (account: number, days: number) =>
    `The Supplier shall send the statement for account ${account} to the Customer within ${days} days after the end of each month.\n\n`;
  const version = (least: number) => Array.from({ length: count }, (_, i) => clause(i, least + between(random, 0, 29)));
  return { old: version(1).join(''), new: version(31).join('') };
}

const INPUTS: Record<string, (random: Random, blocks: number) => Pair> = {
  edited: revised((_, blocks) => blocks, EDITED_SHARE),
  shuffled: revised(shuffle, 0),
  'shuffled-edited': revised(shuffle, EDITED_SHARE),
  'alike-shuffled': alike,
  'alike-edited': alikeEdited,
};

/** Each tells whether its result is approximate, since time saved by giving up should show. */
const FUNCTIONS: Record<string, (texts: Pair) => boolean> = {
  compare: (texts) => compare(texts.old, texts.new).approximate,
};

function measure(run: (texts: Pair) => boolean, build: (random: Random, blocks: number) => Pair): string[] {
  const [few, many] = [build(seeded(1), BLOCKS), build(seeded(1), FACTOR * BLOCKS)];
  const approximate = run(many);
  let [short, long] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    // The small input runs ten times over, so that both sizes are timed over spans of about the same length.
    short = Math.min(short, timeBatch(() => Number(run(few)), FACTOR).milliseconds);
    long = Math.min(long, timeBatch(() => Number(run(many)), 1).milliseconds);
  }
  const growth = long / short;
  const met = growth <= MOST_GROWTH ? 'yes' : 'NO';
  return [short.toFixed(1), long.toFixed(1), `${growth.toFixed(1)}x`, met, approximate ? 'yes' : 'no'];
}

const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !Object.hasOwn(INPUTS, name));
if (unknown !== undefined) {
  console.error(`There is no input "${unknown}". Choose from: ${Object.keys(INPUTS).join(', ')}`);
  process.exit(1);
}
const inputs = Object.entries(INPUTS).filter(([name]) => wanted.length === 0 || wanted.includes(name));
const rows = Object.entries(FUNCTIONS).flatMap(([name, run]) =>
  inputs.map(([input, build]) => [`${name}, ${input}`, ...measure(run, build)]),
);
const sizes = [BLOCKS, FACTOR * BLOCKS].map((count) => `${count.toLocaleString('en')} blocks, ms`);
console.log(table(['Input', ...sizes, 'Growth', `At most ${MOST_GROWTH}x`, 'Approximate'], rows));
