// Turns checked options into the core's arguments. src/wasm/texts/options.rs is the other end.

import type { CompareOptions, DiffOptions, Equivalence } from '../base/types.js';
import { ALGORITHMS, PARSE_FORMATS, UNITS } from './enums.js';

/** A bit for each flag. */
function ignored({ ignoreCase, ignoreWhitespace, ignoreLineEndings, ignoreTypography }: Equivalence): number {
  return (ignoreCase ? 1 : 0) | (ignoreWhitespace ? 2 : 0) | (ignoreLineEndings ? 4 : 0) | (ignoreTypography ? 8 : 0);
}

/** Whether any two different texts count as the same. */
export function forgives(options: Equivalence): boolean {
  return ignored(options) !== 0 || options.numericTolerance !== undefined;
}

export function diffArguments(options: DiffOptions) {
  const { unit = 'word', algorithm = 'patience', numericTolerance } = options;
  return [UNITS.indexOf(unit), ALGORITHMS.indexOf(algorithm), ignored(options), numericTolerance] as const;
}

export function compareArguments(options: CompareOptions) {
  const { format = 'auto', detectMoves = true, numericTolerance } = options;
  return [PARSE_FORMATS.indexOf(format), detectMoves, ignored(options), numericTolerance] as const;
}
