export interface Sample {
  milliseconds: number;
  /** Characters deleted plus inserted, or a merge's conflicts. */
  marked: number;
}

/** Some kernels count CPU time in 10 ms ticks, so it is trusted only over a span many ticks long. */
const CPU_CLOCK_MS = 200;

/** A browser has no such clock. */
function cpuMilliseconds(): number | undefined {
  const usage = globalThis.process?.cpuUsage();
  return usage && (usage.user + usage.system) / 1000;
}

/** How long this process has worked, or failing that, how long it has lived. */
export function workedMilliseconds(): number {
  return cpuMilliseconds() ?? performance.now();
}

export function timeBatch(run: () => number, size: number): Sample {
  let marked = 0;
  const cpuBefore = cpuMilliseconds() ?? 0;
  const start = performance.now();
  for (let i = 0; i < size; i++) marked = run();
  const wall = performance.now() - start;
  const cpu = (cpuMilliseconds() ?? Infinity) - cpuBefore;
  // The lesser of the two discounts the time that a busy machine gave to other processes.
  const elapsed = wall < CPU_CLOCK_MS ? wall : Math.min(wall, cpu);
  return { milliseconds: elapsed / size, marked };
}
