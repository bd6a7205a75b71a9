import { ON_CONFLICTS } from '../../build/enums.js';
import { flag, object, oneOf, optional, phrase, reject, text } from '../base/arguments.js';
import type { Merge, MergeOptions } from '../base/types.js';
import { call } from '../runtime/runtime.js';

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
  const settings = options === undefined ? undefined : checkOptions('options', options);
  return call('core', inputs, (engine) => {
    const labels = settings?.labels ?? {};
    for (const side of ['ours', 'theirs'] as const) labels[side] &&= engine.toCore(labels[side]);
    const merged: Merge = engine.core.merge(settings);
    merged.text = engine.fromCore(merged.text);
    return merged;
  });
}
