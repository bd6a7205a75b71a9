import type { Role } from './slot.js';
import type { Source } from './source.js';

/** What one of the page's modes adds to a workspace. `Inputs` has one source for each role. */
export interface Mode<Inputs extends readonly Source[] = readonly Source[]> {
  roles: { [Index in keyof Inputs]: Role };
  example: Inputs;
  /** As in "Comparing". */
  activity: string;
  /** Does the slow part in the worker, and resolves to a function that shows the result. */
  prepare(inputs: Inputs, signal: AbortSignal): Promise<() => void>;
  /** Decisions that no download holds yet. */
  readonly hasUnsavedWork: boolean;
  discardWork?(): void;
}
