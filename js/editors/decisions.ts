// What accepting and rejecting do to the two texts. Labels and references follow, as in `resolve` with `renumber`.

import { firstPast } from '../base/bisect.js';
import { ALWAYS, type ChangeSet, type Condition, FORMULA, INDEX_SHIFT } from '../base/change-set.js';
import type { Comparison, Span } from '../base/types.js';
import { commonEnds } from '../calls/trim.js';
import { withWholeElements } from '../revisions/tags.js';
import { textOf, write } from '../revisions/write.js';
import { type Listed, without } from './list.js';
import { ownChangeSet } from './marks.js';
import type { LiveRedline } from './redline.js';
import type { Replacement } from './types.js';

/** One line of the list, if there is one, or all of them. */
export type Scope = Listed | undefined | 'all';

const everyRevision = (comparison: Comparison) => [...ownChangeSet(comparison).revisions.keys()];

/** The last change takes the spacing along: other line breaks could make other paragraphs, and so new changes. */
function revisionsIn({ list, comparison }: LiveRedline, scope: Scope): number[] {
  if (scope === 'all') return everyRevision(comparison);
  if (!scope?.change.isDecidable) return [];
  const isLast = list.every((other) => other === scope || !other.change.isDecidable);
  return isLast ? everyRevision(comparison) : scope.revisions;
}

/** These revisions, and those with which they share a pair of delimiters, such as the two ends of a link. */
function withDelimiters({ passages, formulas }: ChangeSet, revisions: number[]): number[] {
  const named = (condition: Condition): number[] =>
    condition & FORMULA ? (formulas[condition >> INDEX_SHIFT] ?? []).flatMap(named) : [condition >> INDEX_SHIFT];
  const groups = passages
    .flatMap(({ pieces }) => pieces.filter(({ role }) => role))
    .map(({ when = ALWAYS, isNew = ALWAYS }) => [when, isNew].flatMap(named));
  return [...revisions, ...groups.filter((group) => group.some((index) => revisions.includes(index))).flat()];
}

/** The revisions that a decision takes, given the text that any would leave. */
function widened(redline: LiveRedline, scope: Scope, present: string, outcome: (chosen: number[]) => string): number[] {
  const { comparison } = redline;
  const [changeSet, own] = [ownChangeSet(comparison), revisionsIn(redline, scope)];
  if (own.length === 0) return own;
  const text = outcome(own);
  if (text !== present) return withWholeElements(comparison, changeSet, own, text);
  // A link is written with both ends or neither, so one end alone changed nothing.
  const chosen = withDelimiters(changeSet, own);
  return withWholeElements(comparison, changeSet, chosen, outcome(chosen));
}

/** The original with these changes made in it. Undefined if there is nothing to accept. */
export function accept(redline: LiveRedline, scope: Scope): string | undefined {
  const { comparison } = redline;
  const accepting = (chosen: number[]) => {
    const accepted = new Set(chosen);
    return without(
      comparison,
      everyRevision(comparison).filter((index) => !accepted.has(index)),
    );
  };
  const accepted = widened(redline, scope, comparison.old.text, accepting);
  const original = accepted.length > 0 ? accepting(accepted) : undefined;
  return original === comparison.old.text ? undefined : original;
}

/** What undoes these changes, in order, in the offsets of the current text. Empty if there is nothing to reject. */
export function reject(redline: LiveRedline, scope: Scope): Replacement[] {
  const { comparison } = redline;
  const rejected = widened(redline, scope, comparison.new.text, (chosen) => without(comparison, chosen));
  return rejected.length > 0 ? undo(comparison, rejected) : [];
}

function undo(comparison: Comparison, rejected: number[]): Replacement[] {
  const arrived = arrivals(comparison, new Set(rejected));
  const hasArrived = ({ start, end }: Span) =>
    (arrived[firstPast(arrived.length, (index) => (arrived[index] as Span).end >= end)]?.start ?? Infinity) <= start;
  const replacements: Replacement[] = [];
  let [done, text] = [0, ''];
  const replaceUpTo = (end: number) => {
    const present = comparison.new.text.slice(done, end);
    if (text !== present) replacements.push(narrowed(done, present, text));
  };
  // Each part of the result is either in the current text already, and stays there, or has to be written.
  for (const part of write(comparison, ownChangeSet(comparison), rejected, true)) {
    const isAhead = typeof part !== 'string' && part.side === 'new' && done <= part.start && part.start < part.end;
    if (isAhead && !hasArrived(part)) {
      replaceUpTo(part.start);
      [done, text] = [part.end, ''];
    } else text += textOf(comparison, [part]);
  }
  replaceUpTo(comparison.new.text.length);
  return replacements;
}

/** What these moves brought, with the labels of their first blocks. It is this that goes back, and not the text that it passed. */
function arrivals(comparison: Comparison, rejected: Set<number>): Span[] {
  const { revisions, passages } = ownChangeSet(comparison);
  const spans = revisions.flatMap(({ kind, new: now }, index) => {
    if (kind !== 'move' || !rejected.has(index)) return [];
    const first = passages.find(({ moved }) => moved?.revision === index);
    return { start: (first && comparison.new.blocks[first.new.start]?.start) ?? now.start, end: now.end };
  });
  return spans.sort((a, b) => a.end - b.end);
}

/** Without the ends that are there already. A character is not cut in two. */
function narrowed(start: number, present: string, wanted: string): Replacement {
  let { prefix, suffix } = commonEnds(present, wanted);
  if (/[\ud800-\udbff]/.test(present.charAt(prefix - 1))) prefix--;
  if (/[\udc00-\udfff]/.test(present.charAt(present.length - suffix))) suffix--;
  return {
    start: start + prefix,
    end: start + present.length - suffix,
    text: wanted.slice(prefix, wanted.length - suffix),
  };
}
