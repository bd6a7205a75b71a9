// Conflicts, wrong results and unjudged results, written out to be read.
import type { Conflict, Span } from 'anchorline';
import { diffArrays, diffWordsWithSpace } from 'diff';
import { layoutName } from '../explain.js';
import type { Rendered } from '../generator/render.js';
import type { Result, Texts } from './judge.js';
import { agreesWithGit, type RealResult } from './real.js';
import { textsOf } from './trials.js';

const INPUTS = ['base', 'ours', 'theirs'] as const;
const CONTEXT = 50;
const QUOTED_CHARACTERS = 160;
/** A judge reads nearly all of a change. */
const JUDGED_CHARACTERS = 900;
const SHOWN_CONFLICTS = 2;

const row = (name: string, text: string) => `  ${name.padEnd(9)} ${text.replaceAll('\n', '⏎').replaceAll('\r', '␍')}`;
const point = (at: number): Span => ({ start: at, end: at });

function shorten(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit / 2)}[…]${text.slice(-limit / 2)}`;
}

function around(text: string, { start, end }: Span): string {
  const inside = shorten(text.slice(start, end), QUOTED_CHARACTERS);
  return `${text.slice(Math.max(0, start - CONTEXT), start)}⟦${inside}⟧${text.slice(end, end + CONTEXT)}`;
}

/** Around the first word from `at` on that `to` has too. */
function counterpart(from: Rendered, at: number, to: Rendered): string {
  const places = new Map(to.words.map((word) => [word.id, word]));
  const word = from.words.find(({ id, end }) => end > at && places.has(id));
  return around(to.text, places.get(word?.id ?? '') ?? point(to.text.length));
}

function conflictRows(texts: Texts, conflict: Conflict): string[] {
  return INPUTS.map((name) => row(name, around(texts[name], conflict[name])));
}

/** Ours is always shown as the side in the new layout, whichever way round it was merged. */
export function generatedMergeFault(result: Result): string[] {
  if (result.outcome === 'right') return [];
  const { trial, swapped, text } = result;
  const texts = textsOf(trial);
  const { old, new: revised } = trial.test.layouts;
  const where = `${trial.name}${swapped ? ' swapped' : ''} [${old.numbering}, ${layoutName(old)} > ${layoutName(revised)}]`;
  if (result.outcome === 'conflict') {
    const plain = { base: texts.base.text, ours: texts.ours.text, theirs: texts.theirs.text };
    const rows = result.conflicts
      .slice(0, SHOWN_CONFLICTS)
      .flatMap((c) => [
        ...conflictRows(plain, swapped ? { ...c, ours: c.theirs, theirs: c.ours } : c),
        row('expected', counterpart(texts.base, c.base.start, texts.expected)),
      ]);
    return [[`CONFLICT (${result.conflicts.length}) ${where}`, ...rows].join('\n')];
  }
  const { what, after } = result.difference;
  const offset = (source: string) => [...source.matchAll(/\S/g)][after]?.index ?? source.length;
  const at = offset(texts.expected.text);
  return [
    [
      `${result.outcome.toUpperCase()} (${what}) ${where}`,
      ...INPUTS.map((name) => row(name, counterpart(texts.expected, at, texts[name]))),
      row('expected', around(texts.expected.text, point(at))),
      row('got', around(text, point(offset(text)))),
    ].join('\n'),
  ];
}

const linesOf = (text: string) => text.split(/(?<=\n)/);

/** Runs of changed lines, as line numbers in each text. */
function hunks(before: string[], after: string[]): { old: Span; new: Span }[] {
  const found: { old: Span; new: Span }[] = [];
  let [i, j] = [0, 0];
  for (const { added, removed, value } of diffArrays(before, after)) {
    const last = found.at(-1);
    const hunk = last?.old.end === i && last.new.end === j ? last : { old: point(i), new: point(j) };
    if (!added) i += value.length;
    if (!removed) j += value.length;
    if (!added && !removed) continue;
    [hunk.old.end, hunk.new.end] = [i, j];
    if (hunk !== last) found.push(hunk);
  }
  return found;
}

function redline(before: string[], after: string[], hunk: { old: Span; new: Span }): string {
  const cut = (lines: string[], { start, end }: Span) => lines.slice(start, end).join('');
  const parts = diffWordsWithSpace(cut(before, hunk.old), cut(after, hunk.new)).map(({ added, removed, value }) => {
    if (added) return `{+${value}+}`;
    return removed ? `[-${value}-]` : shorten(value, 2 * CONTEXT);
  });
  return shorten(parts.join(''), JUDGED_CHARACTERS);
}

/** Each place where our result differs from the committed file, and what each side did to the base there. */
function differences({ real, text }: RealResult): string[] {
  const [base, got, committed] = [linesOf(real.texts.base), linesOf(text), linesOf(real.merged)];
  const fromBase = hunks(base, got);
  const inBase = (line: number, edge: keyof Span) => {
    const hunk = fromBase.findLast((h) => (edge === 'start' ? h.new.start <= line : h.new.start < line));
    if (!hunk) return line;
    return line <= hunk.new.end ? hunk.old[edge] : hunk.old.end + line - hunk.new.end;
  };
  const sides = (['ours', 'theirs'] as const).map((name) => {
    const lines = linesOf(real.texts[name]);
    return { name, lines, changes: hunks(base, lines) };
  });
  return hunks(committed, got).flatMap((hunk) => {
    const [start, end] = [inBase(hunk.new.start, 'start'), inBase(hunk.new.end, 'end')];
    return [
      row(`line ${hunk.new.start + 1}`, `committed > got: ${redline(committed, got, hunk)}`),
      ...sides.map(({ name, lines, changes }) => {
        const here = changes.filter(({ old }) => old.start <= end && start <= old.end);
        return row(`  ${name}`, here.map((change) => redline(base, lines, change)).join(' … ') || 'no change');
      }),
    ];
  });
}

/** It begins with the line to complete and add to the verdicts. */
export function unjudgedMerge(result: RealResult): string {
  const line = JSON.stringify({ slug: result.real.slug, hash: result.hash, verdict: '', reason: '' });
  return [line, ...differences(result)].join('\n');
}

export function realMergeFault(result: RealResult): string[] {
  const { real, conflicts, outcome, verdict } = result;
  const where = `${real.slug} [git: ${real.gitConflicts} conflicts]`;
  if (outcome === 'conflict') {
    const rows = conflicts.slice(0, SHOWN_CONFLICTS).flatMap((conflict) => conflictRows(real.texts, conflict));
    return [[`CONFLICT (${conflicts.length}) ${where}`, ...rows].join('\n')];
  }
  const fails = verdict?.verdict === 'wrong' || (real.gitConflicts === 0 && !agreesWithGit(result));
  return fails ? [[`WRONG (${verdict?.reason ?? outcome}) ${where}`, ...differences(result)].join('\n')] : [];
}
