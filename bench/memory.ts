// The peak wasm memory of `diff`, for each character of its two texts.
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { memories } from './memories.js';
import { seeded } from './random.js';
import { table } from './report.js';
import { type Pair, type Unit, workloads } from './workloads.js';

const MAX_BYTES_PER_CHARACTER = 12;

/** By workload, the scale at which each text is about a megabyte or more. */
const MEGABYTE_SCALES: Record<string, number> = {
  'book-1pct': 1,
  'book-10pct': 1,
  'book-cjk': 1,
  'book-curly': 1,
  'book-cyrillic': 1,
  'book-wrapped': 1,
  lines: 1,
  unrelated: 5,
  shuffled: 5,
  repetitive: 5,
};

const require = createRequire(import.meta.url);

function freshPackage(): typeof import('anchorline') {
  const folder = dirname(require.resolve('anchorline'));
  for (const file of Object.keys(require.cache)) if (file.startsWith(folder)) delete require.cache[file];
  memories.length = 0;
  return require('anchorline');
}

/** Wasm memory never shrinks, so its size after a call is the call's peak. */
function bytesPerCharacter(texts: Pair, unit: Unit): number {
  const { diff } = freshPackage();
  diff('a', 'b');
  const [memory] = memories;
  if (!memory) throw new Error('The package made no wasm memory');
  const start = memory.buffer.byteLength;
  diff(texts.old, texts.new, { unit });
  return (memory.buffer.byteLength - start) / (texts.old.length + texts.new.length);
}

const rows = workloads.flatMap((workload) => {
  const scale = MEGABYTE_SCALES[workload.name];
  if (scale === undefined || workload.task !== 'diff') return [];
  const peaks = [1, 10].map((times) => bytesPerCharacter(workload.build(seeded(1), scale * times), workload.unit));
  const isMet = peaks.every((peak) => peak < MAX_BYTES_PER_CHARACTER);
  if (!isMet) process.exitCode = 1;
  return [[workload.name, ...peaks.map((peak) => peak.toFixed(1)), isMet ? 'yes' : 'no']];
});
console.log(table(['Bytes a character', 'About 1 MB', 'Ten times that', `Under ${MAX_BYTES_PER_CHARACTER}`], rows));
