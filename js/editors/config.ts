import { type Check, flag, object, optional, reject } from '../base/arguments.js';
import type { CompareOptions } from '../base/types.js';
import { compareChecks } from '../calls/compare.js';
import type { RedlineOptions } from './types.js';

const checkOptions = optional(compareChecks);

export interface Config<Original> {
  original: Original;
  options: CompareOptions;
  controls: boolean;
  onChanges: RedlineOptions['onChanges'];
  onError(error: unknown): void;
}

/** Checks what `redline` was given, so that a mistake is thrown there and not at the first keystroke. */
export function readConfig<Original>(config: unknown, checkOriginal: Check<Original>): Config<Original> {
  const {
    original,
    controls = false,
    onChanges,
    onError = (error: unknown) => console.error(error),
    ...options
  } = object('config', config);
  if (onChanges !== undefined && typeof onChanges !== 'function') reject('config.onChanges', 'a function', onChanges);
  if (typeof onError !== 'function') reject('config.onError', 'a function', onError);
  return {
    original: checkOriginal('config.original', original),
    options: checkOptions('config', options),
    controls: flag('config.controls', controls),
    onChanges: onChanges as RedlineOptions['onChanges'],
    onError: onError as Config<Original>['onError'],
  };
}
