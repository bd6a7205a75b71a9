import { object, oneOf, optional, reject, text } from '../base/arguments.js';
import type { BaseCheck, BaseCheckOptions, Merge } from '../base/types.js';
import { call } from '../runtime/engine.js';

// Each list is in the order of its enum in src/merge/base_check.rs. For the steps, that is also the order to do them in.
const PUBLICATIONS = ['unverified', 'queued', 'live'] as const;
const VERDICTS = ['apply', 'already-applied', 'carries-drift', 'base-mismatch'] as const;
const STEPS = [
  'verify-publication',
  'audit-shipped',
  'review',
  'discard-correction',
  'patch-queued',
  'republish',
  'reconcile-working',
] as const;

const checkOptions = optional<BaseCheckOptions>({
  margin: (name, value) =>
    typeof value === 'number' && value >= 0 && value <= 1 ? value : reject(name, 'a number from 0 to 1', value),
  publication: oneOf(...PUBLICATIONS),
});

/**
 * From 0 to 1, exactly as Python's `difflib.SequenceMatcher(None, a, b).ratio()`. Throws `too-large` past 200,000
 * code points in either text, or past its work budget.
 */
export function similarity(a: string, b: string): number {
  return call([text('a', a), text('b', b)], ({ core }) => core.similarity());
}

/** Says whether `correction` can replace `shipped`, given that its author may have started from `working`. */
export function checkBase(
  texts: { correction: string; shipped: string; working: string },
  options?: BaseCheckOptions,
): BaseCheck {
  const { correction, shipped, working } = object('texts', texts);
  const inputs = [text('texts.correction', correction), text('texts.shipped', shipped), text('texts.working', working)];
  const { margin, publication = 'unverified' } = options === undefined ? {} : checkOptions('options', options);
  return call(inputs, (engine) => {
    const reply = engine.core.checkBase(margin, PUBLICATIONS.indexOf(publication));
    const [toShipped, toWorking, rebased, address] = reply as [number, number, Merge | null, number];
    if (rebased) rebased.text = engine.fromCore(rebased.text);
    const { words } = engine;
    let at = address / Uint32Array.BYTES_PER_ELEMENT;
    const word = () => words[at++] as number;
    const verdict = VERDICTS[word()] as BaseCheck['verdict'];
    const approximate = word() === 1;
    const stepBits = word();
    const nextSteps = STEPS.filter((_, index) => stepBits & (1 << index));
    const drift = Array.from({ length: word() }, () => ({
      oldStart: word(),
      oldEnd: word(),
      newStart: word(),
      newEnd: word(),
      inCorrection: word() === 1,
    }));
    return { verdict, toShipped, toWorking, drift, rebased, nextSteps, approximate };
  });
}
