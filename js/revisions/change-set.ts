import { type ChangeSet, SIDES } from '../base/change-set.js';
import { hasSums, sealOf } from '../base/seal.js';
import type { Comparison } from '../base/types.js';
import { rebuildChangeSet } from '../calls/compare.js';
import { hasCore } from '../runtime/runtime.js';
import { changeSetWithoutEngine } from '../stored/change-set.js';

/**
 * The change set of a checked comparison: its own, unless it has none or was altered since.
 * If it `needsNumbers`, only the engine can make it again.
 */
export function changeSetOf(comparison: Comparison, needsNumbers = false): ChangeSet {
  if (isIntact(comparison)) return comparison.changeSet as ChangeSet;
  return needsNumbers || hasCore() ? rebuildChangeSet(comparison) : changeSetWithoutEngine(comparison);
}

function isIntact(comparison: Comparison): boolean {
  const own = comparison.changeSet as ChangeSet | undefined;
  try {
    return (
      own !== undefined &&
      own.seal === sealOf(comparison, own) &&
      SIDES.every((side) => hasSums(comparison[side], own.textSums?.[side]))
    );
  } catch {
    // What is there is no change set.
    return false;
  }
}
