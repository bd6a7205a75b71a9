import { ON_CONFLICTS } from '../../build/enums.js';
import { flag, list, object, oneOf, optional, phrase, reject, text } from '../base/arguments.js';
import { blanked, isNestedMarkup, unpairedTags } from '../base/tags.js';
import type { Choice, Merge, MergeOptions } from '../base/types.js';
import { call } from '../runtime/runtime.js';

function label(name: string, value: unknown): string {
  const checked = phrase(name, value);
  return /[\n\r\v\f\x85\u2028\u2029]/.test(checked) ? reject(name, 'free of line breaks', value) : checked;
}

const side = oneOf('ours', 'theirs', 'both');

function choice(name: string, value: unknown): Choice | null {
  if (value == null) return null;
  return typeof value === 'object' ? { text: phrase(`${name}.text`, object(name, value).text) } : side(name, value);
}

function markerSize(name: string, value: unknown): number {
  const isSize = typeof value === 'number' && Number.isInteger(value) && value >= 1 && value <= 1000;
  return isSize ? value : reject(name, 'a whole number from 1 to 1000', value);
}

const checkOptions = optional<MergeOptions>({
  unit: oneOf('line', 'sentence', 'word'),
  onConflict: oneOf(...ON_CONFLICTS),
  followMoves: flag,
  labels: optional<{ ours?: string; theirs?: string }>({ ours: label, theirs: label }),
  choices: (name, value) => Array.from(list(name, value), (own, group) => choice(`${name}[${group}]`, own)),
  markerSize,
  conflictStyle: oneOf('merge', 'diff3'),
});

/** Applies to `base` the edits that made `ours` and those that made `theirs`, and reports where they conflict. */
export function merge(texts: { base: string; ours: string; theirs: string }, options?: MergeOptions): Merge {
  const { base, ours, theirs } = object('texts', texts);
  const inputs = [text('texts.base', base), text('texts.ours', ours), text('texts.theirs', theirs)];
  const settings = options === undefined ? undefined : checkOptions('options', options);
  return call('core', inputs, (engine) => {
    const labels = settings?.labels ?? {};
    for (const own of ['ours', 'theirs'] as const) labels[own] &&= engine.toCore(labels[own]);
    for (const own of settings?.choices ?? []) if (own && typeof own === 'object') own.text = engine.toCore(own.text);
    const merged: Merge = engine.core.merge(settings);
    merged.text = engine.fromCore(merged.text);
    const isSettled = (settings?.onConflict ?? 'mark') !== 'mark';
    const hasMarkers = merged.conflicts.some(({ group }) => !isSettled && !settings?.choices?.[group]);
    return hasMarkers || !inputs.every(isNestedMarkup) ? merged : withPairedTags(merged);
  });
}

/** In HTML source, the side that was chosen at a conflict may have one end of an element that the other side removed. */
function withPairedTags(merged: Merge): Merge {
  const tags = unpairedTags(merged.text);
  const review = [...merged.review, ...tags.map(({ start, end }) => ({ start, end }))].sort(
    (a, b) => a.start - b.start,
  );
  return { ...merged, text: blanked(merged.text, tags), review };
}
