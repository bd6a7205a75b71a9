import type { CompareOptions } from 'anchorline';
import { find, part } from '../dom.js';
import type { Source } from '../shell/source.js';

/** The options as the menu has them. Its button says how many are hiding differences. */
export function readOptions(root: HTMLElement, sources: readonly Source[]): CompareOptions {
  const field = (name: string) => find(`input[name="${name}"]`, HTMLInputElement, root);
  const tolerance = field('numericTolerance').valueAsNumber;
  if (tolerance < 0) throw new Error('The tolerance for numbers, under Options, must be 0 or more.');
  const equivalence = {
    ignoreCase: field('ignoreCase').checked,
    ignoreWhitespace: field('ignoreWhitespace').checked,
    ignoreTypography: field('ignoreTypography').checked,
    ...(Number.isFinite(tolerance) && { numericTolerance: tolerance }),
  };
  const inUse = Object.values(equivalence).filter((value) => value !== false).length;
  part('.in-use', root).textContent = inUse > 0 ? String(inUse) : '';
  const isMarkdown = sources.every(({ name, document }) => document || /\.(md|markdown)$/i.test(name));
  return { ...equivalence, detectMoves: field('detectMoves').checked, format: isMarkdown ? 'markdown' : 'auto' };
}
