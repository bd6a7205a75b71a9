// Decides when a live redline is brought up to date.

/** An update that takes less than a frame can follow every keystroke without being felt. */
const CHEAP_MS = 16;
/** Longer than the gap between the keystrokes of someone who is typing steadily. */
const PAUSE_MS = 200;
/** Edits that never pause, as in a shared document, put an update off for this long. */
const LONGEST_WAIT_MS = 1000;
/** Or for this many times what an update costs, so that typing in a very long document does not stutter. */
const WAIT_PER_COST = 20;

export interface Task {
  /** Compares and redraws. */
  update(): void;
  /** Redraws cheaply, if it can. The update then waits for a pause. */
  preview?(): boolean;
  isComposing(): boolean;
  onError(error: unknown): void;
}

export class Scheduler {
  private state: 'current' | 'stale' | 'failed' | 'disposed' = 'current';
  /** Of the last two updates. One slow one says little: the first compiles the engine, and any may be interrupted. */
  private costs = [0, 0];
  private isQueued = false;
  private staleSince = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly task: Task) {}

  /** The text or the original has changed. The update never runs inside this call. */
  changed(): void {
    if (this.state === 'disposed') return;
    if (this.state !== 'stale') this.staleSince = performance.now();
    this.state = 'stale';
    if (this.isQueued) return;
    this.isQueued = true;
    queueMicrotask(() => {
      this.isQueued = false;
      if (this.state !== 'stale') return;
      // The timer comes first, so that the update still runs if the preview fails.
      this.wait(this.isOverdue() ? 0 : PAUSE_MS);
      if (!this.task.isComposing() && !this.task.preview?.() && Math.min(...this.costs) < CHEAP_MS) this.flush();
    });
  }

  /** Updates now, if there is need. False if the redline is still out of date. */
  flush(): boolean {
    if (this.state !== 'stale') return this.state === 'current';
    if (this.task.isComposing()) {
      this.wait();
      return false;
    }
    clearTimeout(this.timer);
    this.state = 'current';
    const start = performance.now();
    try {
      this.task.update();
    } catch (error) {
      this.state = 'failed';
      this.task.onError(error);
    }
    this.costs = [performance.now() - start, this.costs[0] as number];
    return this.state === 'current';
  }

  dispose(): void {
    this.state = 'disposed';
    clearTimeout(this.timer);
  }

  private isOverdue(): boolean {
    const longest = Math.max(LONGEST_WAIT_MS, WAIT_PER_COST * Math.min(...this.costs));
    return performance.now() - this.staleSince > longest;
  }

  private wait(ms = PAUSE_MS): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.flush(), ms);
  }
}
