import type { EditorChange } from './types.js';

/** Calls `onChanges` when the list is another. That is never inside the editor's own update, so it may edit. */
export class Reporter<Change extends EditorChange> {
  private told: string | undefined;
  private isDisposed = false;

  /** `getChanges` gives nothing if the comparison failed: an empty list would say that there are no changes. */
  constructor(private readonly getChanges: () => Change[] | undefined) {}

  report(onChanges: ((changes: Change[]) => void) | undefined): void {
    if (!onChanges) return;
    queueMicrotask(() => {
      if (this.isDisposed) return;
      const changes = this.getChanges();
      const written = JSON.stringify(changes);
      if (written === this.told) return;
      this.told = written;
      if (changes) onChanges(changes);
    });
  }

  /** Has the next report made even if the list is the one that was last told. */
  forget(): void {
    this.told = undefined;
  }

  dispose(): void {
    this.isDisposed = true;
  }
}
