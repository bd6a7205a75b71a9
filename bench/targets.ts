// What the speed benchmark's figures are held to.
import { fastest, type Result, type Timing } from './measure.js';

/** How many times as fast as the fastest peer `diff` or `merge` should be. */
const RATIOS: Record<string, number> = {
  sentence: 0.5,
  licence: 25,
  'licence-rewrite': 100,
  'licence-char': 8,
  keystroke: 0.5,
  'book-1pct': 20,
  'book-10pct': 10,
  'book-cjk': 20,
  lines: 20,
  unrelated: 20,
  shuffled: 100,
  repetitive: 10,
  'merge-page': 10,
  'merge-book': 50,
};

/** `compare` reads both documents whole, so it has no target where the change is tiny. */
const COMPARE_RATIO = 2;
const TINY_CHANGES = ['sentence', 'keystroke'];

export function leastRatio({ workload }: Result, ours: Timing): number | undefined {
  if (ours.subject !== 'compare') return RATIOS[workload.name];
  return TINY_CHANGES.includes(workload.name) ? undefined : COMPARE_RATIO;
}

/** Speed is not to be bought with coarser answers. Where no peer finishes, the limit is a share of the text. */
export function mostMarked({ workload, peers, floor }: Result): number | undefined {
  // The floor counts the bytes that it copied, and this workload is ASCII.
  if (workload.name === 'shuffled') return Math.floor(0.95 * (floor.marked ?? 0));
  const marked = fastest(peers)?.marked ?? undefined;
  return marked === undefined || workload.task === 'merge' ? marked : Math.floor(1.3 * marked + 40);
}
