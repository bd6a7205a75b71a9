// Which of the editor's changes stand for which revisions of the comparison.

import { firstPast } from '../../base/bisect.js';
import { SIDES, type Side } from '../../base/change-set.js';
import { covers, overlap, size } from '../../base/spans.js';
import type { Match, Revision, Span } from '../../base/types.js';
import { type Change, isMoveEnd, type NodeRedline } from './changes.js';
import { type Hunk, isColumn } from './hunks.js';
import type { Line } from './read.js';
import { marksIn, span } from './tokens.js';
import type { Compared } from './wording.js';

export interface Owners {
  /** By the index of a revision. One may have several, as a block with two bold words has, or none. */
  owners: Change[][];
  /** Labels and references that only follow from another change, and go the way of that one. */
  followers: Set<Change>;
  /** Such numbers whose marks are others too. The marks follow from nothing, so these are no followers. */
  restyled: Set<Change>;
}

interface Part {
  hunk: Hunk;
  change: Change;
}

/** A revision takes in the white space beside its words, which may be another hunk's. */
function wordsOf({ comparison }: Compared, side: Side, range: Span): Span {
  const text = comparison[side].text.slice(range.start, range.end);
  return text.trim() ? span(range.end - text.trimStart().length, range.start + text.trimEnd().length) : range;
}

function isRestyledBy(hunk: Hunk, match: Match, line: Line): boolean {
  const restylings = (match.restylings ?? []).map(({ newStart, newEnd }) => span(newStart, newEnd));
  if (hunk.kind === 'format') return restylings.some((words) => overlap(words, hunk.new));
  // A row that only gained or lost empty cells is restyled.
  if (isColumn(hunk)) return match.kind === 'unchanged';
  const isOfBlock = (restylings[0]?.end ?? Infinity) <= line.start + line.labelLength;
  return hunk.kind === 'frame' && hunk.new.end === line.start && isOfBlock;
}

function belongs(compared: Compared, matches: readonly Match[], revision: Revision, { hunk, change }: Part): boolean {
  const { kind } = revision;
  if (isMoveEnd(hunk, change)) return hunk.link === revision;
  const side = kind === 'deletion' || kind === 'join' ? 'old' : 'new';
  const { root, lines } = compared.readings[side];
  const touchesWords = () => SIDES.some((its) => overlap(hunk[its], wordsOf(compared, its, revision[its])));
  switch (kind) {
    case 'insertion':
    case 'deletion':
      return hunk.kind !== 'frame' && size(hunk[side]) > 0 && covers(hunk[side], revision[side]);
    case 'split':
    case 'join':
      return (
        hunk.kind === 'text' &&
        overlap(hunk[side], revision[side]) &&
        hunk[side].end > root.resolve(hunk[side].start).end()
      );
    case 'renumbering':
      return (hunk.kind === 'label' || hunk.kind === 'text') && touchesWords();
    case 'edit': {
      const isWholeBlock = hunk.kind === 'node' && !isColumn(hunk) && SIDES.some((its) => size(hunk[its]) === 0);
      return hunk.kind !== 'frame' && !isWholeBlock && touchesWords();
    }
    case 'restyling': {
      const block = firstPast(lines.length, (index) => (lines[index] as Line).end >= revision.new.start);
      const match = matches[block];
      return match !== undefined && isRestyledBy(hunk, match, lines[block] as Line);
    }
    default:
      return false;
  }
}

/** Returns a function that finds the parts which touch a range. They must not lie inside one another. */
function indexBy(side: Side, parts: readonly Part[]): (range: Span) => Part[] {
  const sorted = parts.toSorted(
    ({ hunk: a }, { hunk: b }) => a[side].start - b[side].start || a[side].end - b[side].end,
  );
  const first = (isPast: (own: Span) => boolean) =>
    firstPast(sorted.length, (at) => isPast((sorted[at] as Part).hunk[side]));
  return ({ start, end }) =>
    sorted.slice(
      first((own) => own.end >= start),
      first((own) => own.start > end),
    );
}

export function findOwners({ docs, changes, compared }: NodeRedline): Owners {
  if (!compared) return { owners: [], followers: new Set(), restyled: new Set() };
  const { revisions, consequences, comparison } = compared;
  const matches: Match[] = [];
  for (const match of comparison.matches) for (const block of match.new) matches[block] = match;
  const parts = changes.flatMap((change) => change.hunks.map((hunk) => ({ hunk, change })));
  const layers = [parts.filter(({ change }) => change.within), parts.filter(({ change }) => !change.within)];
  const indexes = SIDES.flatMap((side) => layers.map((layer) => ({ side, touching: indexBy(side, layer) })));
  const owners = revisions.map((revision) => {
    const near = new Set(indexes.flatMap(({ side, touching }) => touching(revision[side])));
    return [
      ...new Set([...near].filter((part) => belongs(compared, matches, revision, part)).map(({ change }) => change)),
    ];
  });

  // The cells of a column follow from its first edit too, but those are one change already.
  const isOfNumbers = (cause: number) => !['edit', 'restyling'].includes((revisions[cause] as Revision).kind);
  const following = new Set(
    consequences.filter(({ cause }) => owners[cause]?.length && isOfNumbers(cause)).map(({ revision }) => revision),
  );
  const deciding = new Set(owners.filter((_, index) => !following.has(index)).flat());
  const numbers = owners.flat().filter((change) => !deciding.has(change));
  const isRestyled = ({ old, new: now }: Hunk) =>
    size(old) > 0 && size(now) > 0 && marksIn(docs.old, old) !== marksIn(docs.new, now);
  const restyled = new Set(numbers.filter(({ hunks }) => hunks.some(isRestyled)));
  return { owners, followers: new Set(numbers.filter((change) => !restyled.has(change))), restyled };
}
