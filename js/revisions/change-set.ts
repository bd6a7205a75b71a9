import type { ChangeSet } from '../base/change-set.js';
import { sealOf } from '../base/seal.js';
import type { Comparison } from '../base/types.js';
import { rebuildChangeSet } from '../calls/compare.js';
import { hasCore } from '../runtime/runtime.js';
import { changeSetWithoutEngine } from '../stored/change-set.js';

/** The change set of a checked comparison: its own, unless it has none or was altered since. */
export function changeSetOf(comparison: Comparison): ChangeSet {
  if (isIntact(comparison)) return comparison.changeSet as ChangeSet;
  return hasCore() ? rebuildChangeSet(comparison) : changeSetWithoutEngine(comparison);
}

function isIntact(comparison: Comparison): boolean {
  const own = comparison.changeSet as ChangeSet | undefined;
  try {
    return own !== undefined && own.seal === sealOf(comparison, own);
  } catch {
    // What is there is no change set.
    return false;
  }
}
