import { onAction, part } from '../dom.js';

/** Quicker work would only make the progress bar flicker. */
const PATIENCE_MS = 400;

/** Runs work that the user can cancel, and shows progress once it has taken a while. */
export class Jobs {
  readonly #running = new Set<AbortController>();
  readonly #progress: HTMLElement;
  #clock: ReturnType<typeof setInterval> | undefined;

  constructor(progress: HTMLElement, onCancel: () => void) {
    this.#progress = progress;
    onAction(progress, 'cancel', () => {
      for (const job of this.#running) job.abort();
      onCancel();
    });
  }

  /** Resolves to null, and never rejects, if `job` was aborted meanwhile. */
  async run<T>(activity: string, job: AbortController, work: (signal: AbortSignal) => Promise<T>): Promise<T | null> {
    this.#running.add(job);
    this.#announce(activity);
    try {
      const result = await work(job.signal);
      return job.signal.aborted ? null : result;
    } catch (error) {
      if (job.signal.aborted) return null;
      throw error;
    } finally {
      this.#running.delete(job);
      if (this.#running.size === 0) {
        clearInterval(this.#clock);
        this.#progress.hidden = true;
      }
    }
  }

  #announce(activity: string): void {
    const start = performance.now();
    clearInterval(this.#clock);
    this.#clock = setInterval(() => {
      const seconds = Math.floor((performance.now() - start) / 1000);
      part('.activity', this.#progress).textContent = `${activity}…${seconds > 0 ? ` ${seconds} s` : ''}`;
      this.#progress.hidden = false;
    }, PATIENCE_MS);
  }
}
