import { flag, object, oneOf, optional, phrase, reject, text } from '../base/arguments.js';
import type { Merge, MergeOptions } from '../base/types.js';
import { call } from '../runtime/engine.js';
import { ON_CONFLICTS, UNITS } from '../wire/enums.js';
import { Reader } from '../wire/read.js';

function label(name: string, value: unknown): string {
  const checked = phrase(name, value);
  return /[\n\r\v\f\x85\u2028\u2029]/.test(checked) ? reject(name, 'free of line breaks', value) : checked;
}

const checkOptions = optional<MergeOptions>({
  unit: oneOf('line', 'sentence', 'word'),
  onConflict: oneOf(...ON_CONFLICTS),
  followMoves: flag,
  labels: optional<{ ours?: string; theirs?: string }>({ ours: label, theirs: label }),
});

/** Applies to `base` the edits that made `ours` and those that made `theirs`, and reports where they conflict. */
export function merge(texts: { base: string; ours: string; theirs: string }, options?: MergeOptions): Merge {
  const { base, ours, theirs } = object('texts', texts);
  const inputs = [text('texts.base', base), text('texts.ours', ours), text('texts.theirs', theirs)];
  const settings = options === undefined ? {} : checkOptions('options', options);
  const { unit = 'word', onConflict = 'mark', followMoves, labels } = settings;
  return call(inputs, (engine) => {
    const names = [engine.toCore(labels?.ours), engine.toCore(labels?.theirs)] as const;
    const reply = engine.core.merge(UNITS.indexOf(unit), ON_CONFLICTS.indexOf(onConflict), followMoves, ...names);
    return new Reader(engine, reply).merge();
  });
}
