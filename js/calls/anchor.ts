import { checkLength, reject, text } from '../base/arguments.js';
import { call } from '../runtime/runtime.js';

/** One text for the core. An array's items may hold line breaks themselves, so their lengths go with it. */
function pack(name: string, lines: unknown): { text: string; lengths?: Uint32Array } {
  if (typeof lines === 'string') return { text: text(name, lines) };
  if (!Array.isArray(lines)) reject(name, 'a string or an array of strings', lines);
  let total = Math.max(lines.length - 1, 0);
  checkLength(name, total);
  const items: string[] = [];
  const lengths = new Uint32Array(lines.length);
  for (let index = 0; index < lengths.length; index++) {
    const line: unknown = lines[index];
    if (typeof line !== 'string') reject(`${name}[${index}]`, 'a string', line);
    items.push(line);
    lengths[index] = line.length;
    total += line.length;
  }
  checkLength(name, total);
  return { text: items.join('\n'), lengths };
}

/**
 * Pairs up lines that occur exactly once on each side, and returns the longest run of pairs that is in order
 * on both, as `[oldIndex, newIndex]` from 0. A string is split at LF, CRLF and CR.
 */
export function anchor(oldLines: string | readonly string[], newLines: string | readonly string[]): [number, number][] {
  const before = pack('oldLines', oldLines);
  const after = pack('newLines', newLines);
  return call('diff', [before.text, after.text], (engine) => {
    let at = engine.core.anchor(before.lengths, after.lengths) / Uint32Array.BYTES_PER_ELEMENT;
    const { words } = engine;
    const next = () => words[at++] as number;
    const anchors: [number, number][] = [];
    for (let left = next(); left > 0; left--) anchors.push([next(), next()]);
    return anchors;
  });
}
