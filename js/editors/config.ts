import { type Check, callback, flag, object, optional } from '../base/arguments.js';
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
  const listeners = {
    onChanges:
      onChanges === undefined ? undefined : callback<RedlineOptions['onChanges']>('config.onChanges', onChanges),
    onError: callback<Config<Original>['onError']>('config.onError', onError),
  };
  return {
    original: checkOriginal('config.original', original),
    options: checkOptions('config', options),
    controls: flag('config.controls', controls),
    ...listeners,
  };
}
