// What tells one change from another, so that it can be found again in a later comparison.

import { firstPast } from '../base/bisect.js';
import { type Both, both, opposite, SIDES, type Side } from '../base/change-set.js';
import { OBJECT } from '../base/objects.js';
import type { Block, Comparison, Doc, Mark, Revision, Span } from '../base/types.js';

/** One version's part in a revision. */
interface Trace {
  content: string;
  /** Offsets in that version's text, or null for one that does not apply. */
  places: (number | null)[];
}

export type Fingerprint = Both<Trace> & Pick<Revision, 'kind'>;

/** These leave the words alone: an edit within a moved clause is a decision of its own. */
const WORDLESS: readonly Revision['kind'][] = ['move', 'split', 'join'];
const OF_PLACE: readonly Revision['kind'][] = ['insertion', 'deletion', 'move'];

export function fingerprinter(comparison: Comparison): (revision: Revision) => Fingerprint {
  const kept = comparison.matches
    .filter((match) => !match.moved && match.old.length > 0 && match.new.length > 0)
    .map((match) => both((side) => (comparison[side].blocks[match[side][0] as number] as Block).start));
  /** Where the other version has the last block that stayed before this offset, or -1. */
  const landing = (side: Side, offset: number) => {
    const last = kept[firstPast(kept.length, (at) => (kept[at] as Both<number>)[side] > offset) - 1];
    return last?.[opposite(side)] ?? -1;
  };

  return (revision) => {
    const { kind } = revision;
    const texts = both((side) => comparison[side].text.slice(revision[side].start, revision[side].end));
    const words = both((side) => texts[side].replace(/\s+/g, ' ').trim());
    // A change of formatting, a picture or a link does not show in the words.
    const isUnseen =
      kind === 'restyling' || words.old === words.new || SIDES.some((side) => words[side].includes(OBJECT));
    const trace = (side: Side): Trace => {
      // A comparison has one such revision, for all its layout.
      if (kind === 'spacing') return { content: '', places: [] };
      const other = opposite(side);
      const content = WORDLESS.includes(kind) ? '' : isUnseen ? lookOf(comparison[side], revision[side]) : words[side];
      const start = texts[side] ? revision[side].start + Math.max(0, texts[side].search(/\S/)) : null;
      // The same clause under another heading is another change, however little its own text has shifted.
      const isPlaced = OF_PLACE.includes(kind) && texts[other];
      return { content, places: [start, isPlaced ? landing(other, revision[other].start) : null] };
    };
    return { kind, ...both(trace) };
  };
}

function lookOf({ text, blocks, marks }: Doc, { start, end }: Span): string {
  const block = blocks[firstPast(blocks.length, (at) => (blocks[at] as Block).end >= start)];
  const firstFrom = (offset: number) => firstPast(marks.length, (at) => (marks[at] as Mark).start >= offset);
  const own = marks.slice(firstFrom(block?.start ?? start), firstFrom(end + 1)).filter((mark) => mark.end >= start);
  const looks = own.map((mark) => [mark.type, mark.value, text.slice(mark.start, mark.end)]);
  return JSON.stringify([text.slice(start, end), block?.kind, block?.level, looks]);
}
