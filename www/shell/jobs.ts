import { find, onAction, part } from '../dom.js';

/** Quicker work would only make the progress bar flicker. */
const PATIENCE_MS = 400;

/** Says how far some work has come, in words and as a share of the whole. */
export type Report = (words: string, share: number) => void;

/** Runs work that the user can cancel, and shows progress once it has taken a while. */
export class Jobs {
  readonly #running = new Set<AbortController>();
  readonly #progress: HTMLElement;
  readonly #bar: HTMLProgressElement;
  #clock: ReturnType<typeof setInterval> | undefined;

  constructor(progress: HTMLElement, onCancel: () => void) {
    this.#progress = progress;
    this.#bar = find('progress', HTMLProgressElement, progress);
    onAction(progress, 'cancel', () => {
      for (const job of this.#running) job.abort();
      onCancel();
    });
  }

  /** Resolves to null, and never rejects, if `job` was aborted meanwhile. */
  async run<T>(
    activity: string,
    job: AbortController,
    work: (signal: AbortSignal, report: Report) => Promise<T>,
  ): Promise<T | null> {
    this.#running.add(job);
    this.#announce(activity);
    const report: Report = (words, share) => {
      if (this.#running.has(job) && !job.signal.aborted) this.#say(words, share);
    };
    try {
      const result = await work(job.signal, report);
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

  #say(words: string, share?: number): void {
    part('.activity', this.#progress).textContent = words;
    if (share !== undefined) this.#bar.value = share;
  }

  #announce(activity: string): void {
    const start = performance.now();
    clearInterval(this.#clock);
    this.#bar.removeAttribute('value');
    this.#clock = setInterval(() => {
      const seconds = Math.floor((performance.now() - start) / 1000);
      if (!this.#bar.hasAttribute('value')) this.#say(`${activity}…${seconds > 0 ? ` ${seconds} s` : ''}`);
      this.#progress.hidden = false;
    }, PATIENCE_MS);
  }
}
