export interface Sample {
  milliseconds: number;
  /** Characters deleted plus inserted, or a merge's conflicts. */
  marked: number;
}

/** A browser has no such clock. */
function cpuMilliseconds(): number | undefined {
  const usage = globalThis.process?.cpuUsage();
  return usage && (usage.user + usage.system) / 1000;
}

/** The least step of the CPU clock. Some kernels count in ticks of 10 ms. */
function cpuTick(): number {
  const start = cpuMilliseconds();
  if (start === undefined) return Infinity;
  let now = start;
  while (now === start) now = cpuMilliseconds() ?? Infinity;
  return now - start;
}

/** The CPU clock is trusted only over a span many ticks long, and never under this many milliseconds. */
const CPU_CLOCK_MS = Math.max(5, 20 * Math.min(cpuTick(), cpuTick(), cpuTick()));

/** How long this process has worked, or failing that, how long it has lived. */
export function workedMilliseconds(): number {
  return cpuMilliseconds() ?? performance.now();
}

export const median = (times: number[]) => times.toSorted((a, b) => a - b)[times.length >> 1] ?? 0;

export function timeBatch(run: () => number, size: number): Sample {
  let marked = 0;
  const cpuBefore = cpuMilliseconds() ?? 0;
  const start = performance.now();
  for (let i = 0; i < size; i++) marked = run();
  const wall = performance.now() - start;
  const cpu = (cpuMilliseconds() ?? Infinity) - cpuBefore;
  // The lesser of the two discounts the time that a busy machine gave to other processes.
  const elapsed = cpu < CPU_CLOCK_MS ? wall : Math.min(wall, cpu);
  return { milliseconds: elapsed / size, marked };
}
