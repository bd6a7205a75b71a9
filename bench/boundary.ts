// Which lists are worth sending as rows of integers: what serde would add to a call if it carried each of them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { anchor, compare, diff, merge, parse } from 'anchorline';
import { run } from '../scripts/shell.ts';
import { glueWriter } from '../scripts/tools/bindgen.ts';
import { WASM_TARGET, wasmCargo, wasmTargetFolder } from '../scripts/tools/rust.ts';
import { seeded } from './random.js';
import { table } from './report.js';
import { timeBatch } from './timing.js';
import { type Pair, type Triple, workloads } from './workloads.js';

const ITEMS = 10_000;
const ROUNDS = 15;

const folder = join(wasmTargetFolder, 'bound/boundary-bench');
await wasmCargo({ features: [] }, 'build', ['--release', '--package', 'anchorline-boundary-bench']);
const compiled = join(wasmTargetFolder, WASM_TARGET, 'release/anchorline_boundary_bench.wasm');
await run(await glueWriter(), [compiled, folder, 'lists']);
const lists = await import(pathToFileURL(join(folder, 'lists.js')).href);
lists.initSync({ module: readFileSync(join(folder, 'lists_bg.wasm')) });

function fromRows(): unknown[] {
  const words: Uint32Array = lists.asRows(ITEMS);
  const changes = [];
  for (let at = 0; at < words.length; ) {
    changes.push({ oldStart: words[at++], oldEnd: words[at++], newStart: words[at++], newEnd: words[at++] });
  }
  return changes;
}

/** The least time in milliseconds, and the length of the list. */
function measure(list: () => unknown[]): [number, number] {
  const times = Array.from({ length: ROUNDS }, () => timeBatch(() => list().length, 1).milliseconds);
  return [Math.min(...times), list().length];
}

const [[serde], [rows]] = [measure(() => lists.bySerde(ITEMS)), measure(fromRows)];
const microseconds = (milliseconds: number) => ((1000 * milliseconds) / ITEMS).toFixed(3);
console.log(`An item takes ${microseconds(serde)} µs by serde, and ${microseconds(rows)} µs as a row.\n`);

const input = (name: string) => workloads.find((workload) => workload.name === name)?.build(seeded(1));
const [book, code] = ['book-1pct', 'lines'].map(input) as [Pair, Pair];
const versions = input('merge-book') as Triple;
const items = book.old.replace(/\n\n/g, ' ').replace(/(\S+)(.*?\.) /g, '- **$1**$2\n');
const CASES: [list: string, call: string, make: () => unknown[]][] = [
  ['changes', 'diff, book-1pct', () => diff(book.old, book.new).changes],
  ['anchors', 'anchor, lines', () => anchor(code.old, code.new)],
  ['blocks', 'parse, a long list', () => parse(items).blocks],
  ['marks', 'parse, a long list', () => parse(items).marks],
  ['matches', 'compare, a long list', () => compare(items, `${items}More.`).matches],
  ['edits', 'compare, book-1pct', () => compare(book.old, book.new).matches.flatMap(({ changes }) => changes)],
  ['sentences to review', 'merge, merge-book', () => merge(versions).review],
];
const lines = CASES.map(([list, call, make]) => {
  const [milliseconds, count] = measure(make);
  const share = (((serde - rows) / ITEMS) * count) / milliseconds;
  return [list, call, `${count}`, milliseconds.toFixed(1), `${Math.round(100 * share)}%`];
});
console.log(table(['List', 'Call', 'Items', 'Time, ms', 'serde over rows'], lines));
