import { type Checks, flag, reject } from '../base/arguments.js';
import type { Equivalence } from '../base/types.js';

export const equivalenceChecks: Checks<Equivalence> = {
  ignoreCase: flag,
  ignoreWhitespace: flag,
  ignoreLineEndings: flag,
  ignoreTypography: flag,
  numericTolerance: (name, value) =>
    typeof value === 'number' && Number.isFinite(value) && value >= 0
      ? Math.abs(value)
      : reject(name, 'a finite number, 0 or more', value),
};

/** Whether any two different texts count as the same. */
export function forgives(options: Equivalence): boolean {
  const { ignoreCase, ignoreWhitespace, ignoreLineEndings, ignoreTypography, numericTolerance } = options;
  return ignoreCase || ignoreWhitespace || ignoreLineEndings || ignoreTypography || numericTolerance !== undefined;
}
