// Calls wait here and go to the worker one at a time, so that stopping it loses only the call that it was running.

import { AnchorlineError } from '../base/error.js';
import type { Call, Reply } from './protocol.js';
import { Thread } from './thread.js';

interface Job {
  call: Call;
  resolve(value: unknown): void;
  reject(reason: unknown): void;
}

const closed = () => new AnchorlineError('invalid-argument', 'the engine has been closed');

export class Queue {
  private readonly createWorker: (() => unknown) | undefined;
  private thread: Thread | undefined;
  private running: Job | undefined;
  private readonly waiting = new Set<Job>();
  private isClosed = false;

  constructor(createWorker: (() => unknown) | undefined) {
    this.createWorker = createWorker;
  }

  async run(call: Call, signal: AbortSignal | undefined): Promise<unknown> {
    if (signal?.aborted) throw signal.reason;
    if (this.isClosed) throw closed();
    let job: Job;
    const answer = new Promise((resolve, reject) => {
      job = { call, resolve, reject };
      this.waiting.add(job);
    });
    const abort = () => this.abort(job, signal?.reason);
    signal?.addEventListener('abort', abort);
    this.advance();
    return answer.finally(() => signal?.removeEventListener('abort', abort));
  }

  close(): void {
    this.isClosed = true;
    this.dropThread(closed());
    this.rejectWaiting(closed());
  }

  private advance(): void {
    if (this.running) return;
    const [job] = this.waiting;
    if (!job) {
      this.thread?.rest();
      return;
    }
    this.waiting.delete(job);
    this.running = job;
    try {
      this.thread ??= new Thread(this.createWorker, {
        onReply: (reply) => this.settle(reply),
        onFailure: (error, hadStarted) => this.fail(error, hadStarted),
      });
      this.thread.send(job.call);
    } catch (error) {
      this.fail(error, this.thread !== undefined);
    }
  }

  private settle(reply: Reply): void {
    if ('value' in reply) this.running?.resolve(reply.value);
    else this.running?.reject(new AnchorlineError(reply.code, reply.message));
    this.running = undefined;
    this.advance();
  }

  private abort(job: Job, reason: unknown): void {
    if (job === this.running) {
      this.dropThread(reason);
      // The same signal may be about to abort the waiting calls too, and each would cost a worker.
      queueMicrotask(() => this.advance());
    } else if (this.waiting.delete(job)) {
      job.reject(reason);
    }
  }

  private fail(error: unknown, hadStarted: boolean): void {
    this.dropThread(error);
    if (hadStarted) this.advance();
    else this.rejectWaiting(error);
  }

  private dropThread(reason: unknown): void {
    this.thread?.stop();
    this.running?.reject(reason);
    this.thread = undefined;
    this.running = undefined;
  }

  private rejectWaiting(reason: unknown): void {
    for (const job of this.waiting) job.reject(reason);
    this.waiting.clear();
  }
}
