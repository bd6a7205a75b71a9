import type { Role } from './slot.js';
import type { Source } from './source.js';

/** A download that the worker has to make. */
export interface SlowDownload {
  /** The `data-action` of its button. */
  action: string;
  activity: string;
  /** Saves the file, and resolves to its name and what the user should know about it. */
  save(signal: AbortSignal): Promise<{ name: string; warnings: readonly string[] }>;
}

/** Something that the user has decided. */
export interface Decision {
  /** As in "4.2: 30 → 45 days (rejected)". */
  label: string;
}

/** Whether a decision that was set aside applies again. It then counts as unsaved, since downloads in between lacked it. */
export function hasReturned(before: readonly Decision[], after: readonly Decision[]): boolean {
  const still = new Set(after);
  return before.some((decision) => !still.has(decision));
}

/** What one of the page's modes adds to a workspace. `Inputs` has one source for each role. */
export interface Mode<Inputs extends readonly Source[] = readonly Source[]> {
  roles: { [Index in keyof Inputs]: Role };
  example: Inputs;
  /** As in "Comparing". */
  activity: string;
  /** What becomes of the Word files and PDFs among these, if that needs saying. */
  caveat?(sources: readonly Source[]): string | undefined;
  /** Called with the inputs whenever they may have changed, even if they are too few to run on. */
  receive?(sources: readonly Source[]): void;
  /** Whether these are enough, though some are not given. */
  suffices?(sources: readonly Source[]): boolean;
  /** For a mode that can take more inputs than it has roles: when it does, and what they are all called then. */
  more?: { fits(sources: readonly Source[]): boolean; title(index: number): string };
  slowDownload?: SlowDownload;
  /** Does the slow part in the worker, and resolves to a function that shows the result. */
  prepare(inputs: Inputs, signal: AbortSignal): Promise<() => void>;
  /** Decisions that no download holds yet. */
  readonly hasUnsavedWork: boolean;
  /** Forgets every decision, so that none is carried over to the next result. */
  discardWork?(): void;
  /** Decisions on an earlier result that have no place in this one. Each later result is searched for them too. */
  setAside?: Decision[];
  /** What to say of the result on show. */
  readonly notice?: string | undefined;
  /** Whether the result shows the warnings of Word files and PDFs itself. */
  readonly showsWarnings?: boolean;
}
