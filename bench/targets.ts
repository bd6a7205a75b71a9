// What the speed benchmark's figures are held to.
import { fastest, type Result, type Timing } from './measure.js';

export type Host = 'node' | 'chromium';
/** How many times as fast as the fastest peer. Copying strings into wasm costs more in Chromium. */
type Ratio = number | Record<Host, number>;

/** For `diff` and `merge`. */
const RATIOS: Record<string, Ratio> = {
  sentence: 1,
  licence: 25,
  'licence-rewrite': 100,
  'licence-char': 8,
  keystroke: 1,
  'book-1pct': { node: 40, chromium: 25 },
  'book-10pct': { node: 30, chromium: 25 },
  'book-cjk': 40,
  'book-curly': { node: 20, chromium: 15 },
  'book-cyrillic': { node: 10, chromium: 8 },
  lines: { node: 40, chromium: 25 },
  unrelated: 20,
  shuffled: 100,
  repetitive: 10,
  'merge-page': 10,
  'merge-book': 50,
};

const COMPARE_RATIOS: Record<string, Ratio> = {
  'book-1pct': { node: 8, chromium: 6 },
  'book-10pct': { node: 8, chromium: 6 },
  'book-cjk': 8,
  'book-curly': { node: 6, chromium: 5 },
  'book-cyrillic': 3,
};
const USUAL_COMPARE_RATIO = 2;
/** `compare` reads both documents whole, so it has no target where the change is tiny. */
const TINY_CHANGES = ['sentence', 'keystroke'];

export function leastRatio({ workload: { name } }: Result, ours: Timing, host: Host): number | undefined {
  if (ours.subject === 'compare' && TINY_CHANGES.includes(name)) return undefined;
  const ratio = ours.subject === 'compare' ? (COMPARE_RATIOS[name] ?? USUAL_COMPARE_RATIO) : RATIOS[name];
  return typeof ratio === 'object' ? ratio[host] : ratio;
}

/** Speed is not to be bought with coarser answers. Where no peer finishes, the limit is a share of the text. */
export function mostMarked({ workload, peers, floor }: Result): number | undefined {
  // The floor counts the bytes that it copied, and this workload is ASCII.
  if (workload.name === 'shuffled') return Math.floor(0.95 * (floor.marked ?? 0));
  const marked = fastest(peers)?.marked ?? undefined;
  return marked === undefined || workload.task === 'merge' ? marked : Math.floor(1.3 * marked + 40);
}
