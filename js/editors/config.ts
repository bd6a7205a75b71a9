import { type Check, object, optional, reject } from '../base/arguments.js';
import type { CompareOptions } from '../base/types.js';
import { compareChecks } from '../calls/compare.js';

const checkOptions = optional(compareChecks);

export interface Config<Original> {
  original: Original;
  options: CompareOptions;
  onError(error: unknown): void;
}

/** Checks what `redline` was given, so that a mistake is thrown there and not at the first keystroke. */
export function readConfig<Original>(config: unknown, checkOriginal: Check<Original>): Config<Original> {
  const { original, onError = (error: unknown) => console.error(error), ...options } = object('config', config);
  if (typeof onError !== 'function') reject('config.onError', 'a function', onError);
  return {
    original: checkOriginal('config.original', original),
    options: checkOptions('config', options),
    onError: onError as Config<Original>['onError'],
  };
}
