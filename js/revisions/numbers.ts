// Counts the labels that are kept, as src/document/renumber/tally.rs does, and spells each from the change set's forms.

import { type Numbers, SIDES, type Side } from '../base/change-set.js';
import type { Span } from '../base/types.js';
import type { Holds } from './decide.js';

interface Counted {
  series: number;
  value: number;
  order: number;
  parent: Counted | undefined;
}

/** What to write for a span. The two sides of one label or reference share `written`. */
export interface Rewritten extends Span {
  written: { text: string };
}

function tally({ events }: Numbers, holds: Holds): Map<number, Counted> {
  const [ofLabel, lastOfSeries] = [new Map<number, Counted>(), new Map<number, Counted>()];
  for (const [order, { when, series, count }] of events.entries()) {
    if (!holds(when)) continue;
    if (!count) {
      lastOfSeries.delete(series);
      continue;
    }
    const [parent] = count.parents.flatMap((outer) => lastOfSeries.get(outer) ?? []).sort((a, b) => b.order - a.order);
    const last = lastOfSeries.get(series);
    const sibling = count.runsOn || last?.parent === parent ? last : undefined;
    const before = count.after === null ? sibling : ofLabel.get(count.after);
    const value = before && count.step !== null ? before.value + count.step : count.first;
    const counted = { series, value, order, parent };
    ofLabel.set(count.label, counted);
    lastOfSeries.set(series, counted);
  }
  return ofLabel;
}

/** For each side, in order. */
export function rewritten(numbers: Numbers, holds: Holds): Record<Side, Rewritten[]> {
  const counted = tally(numbers, holds);
  const spell = ({ label, form }: { label: number; form: number }): string | undefined => {
    const { places, after } = numbers.forms[form] as Numbers['forms'][number];
    let [name, own] = [after, counted.get(label)];
    for (const { before, series, script } of [...places].reverse()) {
      const numerals = numbers.scripts[script] ?? [];
      const numeral = own?.series === series ? (numerals.length > 0 ? numerals[own.value] : own.value) : null;
      if (numeral == null) return undefined;
      [name, own] = [before + numeral + name, own?.parent];
    }
    return name;
  };
  const all: Record<Side, Rewritten[]> = { old: [], new: [] };
  for (const rewrite of numbers.rewrites) {
    const spelled = rewrite.readings.filter(({ when }) => holds(when)).map(({ names }) => names.map(spell));
    const text = spelled.find((names) => !names.includes(undefined))?.join('');
    if (text === undefined) continue;
    const written = { text };
    for (const side of SIDES) if (rewrite[side]) all[side].push({ ...rewrite[side], written });
  }
  for (const side of SIDES) all[side].sort((a, b) => a.start - b.start);
  return all;
}
