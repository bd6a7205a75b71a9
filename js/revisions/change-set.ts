import type { ChangeSet, Piece } from '../base/change-set.js';
import { sealOf } from '../base/seal.js';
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
  // The seal has the texts' lengths alone. Other words of the same length matter only where both should be the same.
  const isTrue = ({ revision, oldStart, oldEnd, newStart, newEnd }: Piece) =>
    revision !== null || comparison.old.text.slice(oldStart, oldEnd) === comparison.new.text.slice(newStart, newEnd);
  try {
    return (
      own !== undefined &&
      own.seal === sealOf(comparison, own) &&
      own.passages.every(({ pieces }) => pieces.every(isTrue))
    );
  } catch {
    // What is there is no change set.
    return false;
  }
}
