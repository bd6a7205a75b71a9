import { PUBLICATIONS } from '../../build/enums.js';
import { object, oneOf, optional, reject, text } from '../base/arguments.js';
import { differencesOfSaving } from '../base/saving.js';
import type { BaseCheck, BaseCheckOptions } from '../base/types.js';
import { call } from '../runtime/runtime.js';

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
  return call('core', [text('a', a), text('b', b)], ({ core }) => core.similarity());
}

/** Says whether `correction` can replace `shipped`, given that its author may have started from `working`. */
export function checkBase(
  texts: { correction: string; shipped: string; working: string },
  options?: BaseCheckOptions,
): BaseCheck {
  const { correction, shipped, working } = object('texts', texts);
  const inputs = [text('texts.correction', correction), text('texts.shipped', shipped), text('texts.working', working)];
  const settings = options === undefined ? undefined : checkOptions('options', options);
  const check = call('core', inputs, (engine) => {
    const found: BaseCheck = engine.core.checkBase(settings);
    if (found.rebased) found.rebased.text = engine.fromCore(found.rebased.text);
    return found;
  });
  const warnings = differencesOfSaving(inputs).map(
    (way) => `The texts differ in ${way}, and that counts as a change: save them alike and check again.`,
  );
  return warnings.length > 0 ? { ...check, warnings } : check;
}
