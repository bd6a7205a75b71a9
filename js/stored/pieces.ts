// Cuts a stored comparison's matches into pieces, with no engine, and gives each difference to its revision.

import { firstPast } from '../base/bisect.js';
import {
  ALWAYS,
  both,
  type Condition,
  kept,
  NEGATED,
  NEVER,
  type Piece,
  SIDES,
  type Side,
  SPACING_KEPT,
  spanOn,
} from '../base/change-set.js';
import type { Block, Change, Comparison, Match, Move, Revision, Span } from '../base/types.js';

type Pair = Record<Side, Span>;

/** Stands for the spacing revision until the others have been counted. */
export const SPACING = -1;

const MARKUP = /[*_`~\\<>|]/g;
/** The markup and white space at the ends of a text, as far as they could belong to an edit beside it. */
const MARGINS = { start: /^[\s*_`~\\|]*/, end: /[\s*_`~\\|]*$/ };
/** No margin worth taking is longer, and matching the end of a long text would be quadratic. */
const REACH = 16;

export const span = (start: number, end: number): Span => ({ start, end: Math.max(start, end) });

export function chooses(revision: number, side: Side): Condition {
  return (revision === SPACING ? SPACING_KEPT : kept(revision)) ^ (side === 'old' ? NEGATED : 0);
}

function piece({ old, new: now }: Pair, revision: number | null): Piece {
  return { oldStart: old.start, oldEnd: old.end, newStart: now.start, newEnd: now.end, revision };
}

/** What may own a difference between the edits of one match. */
interface Owners {
  regrouping?: number | undefined;
  restyling?: number | undefined;
  /** What parts the blocks of a split or a join, labels included. */
  seams: Record<Side, Span[]>;
}

export class Cutter {
  readonly revisions: Revision[] = [];
  readonly formulas: Condition[][] = [[], [ALWAYS], []];
  /** The moved sentences, in each side's order. */
  private readonly sentences: Record<Side, Move[]>;
  private readonly contents = new Map<Move, { revision: number; pieces: Piece[] }>();

  constructor(private readonly comparison: Comparison) {
    const inOrder = (side: Side) =>
      comparison.moves.filter(({ level }) => level === 'sentence').sort((a, b) => a[side].start - b[side].start);
    this.sentences = { old: inOrder('old'), new: inOrder('new') };
  }

  add(kind: Revision['kind'], pair: Pair): number {
    return this.revisions.push({ kind, ...both((side) => span(pair[side].start, pair[side].end)) }) - 1;
  }

  paired(match: Match): Piece[] {
    const blocks = (side: Side) => match[side].map((index) => this.comparison[side].blocks[index] as Block);
    const all = { old: blocks('old'), new: blocks('new') };
    const first = { old: all.old[0] as Block, new: all.new[0] as Block };
    const whole = both((side) => span(first[side].start, (all[side].at(-1) as Block).end));
    const frames = both((side) => span(first[side].start, first[side].bodyStart));
    const isRegrouped = match.old.length !== match.new.length;
    const regrouping = isRegrouped ? this.add(match.kind === 'split' ? 'split' : 'join', whole) : undefined;
    const isRenumbered = first.old.label !== first.new.label && (match.renumbered || isRegrouped);
    const renumbering = isRenumbered ? this.add('renumbering', frames) : undefined;
    const [place, lastPlace] = [match.restylings?.[0], match.restylings?.at(-1)];
    const isFrame = (side: Side) =>
      place?.[`${side}Start`] === frames[side].start && place[`${side}End`] === frames[side].end;
    const words =
      place &&
      lastPlace &&
      !SIDES.every(isFrame) &&
      both((side) => span(place[`${side}Start`], lastPlace[`${side}End`]));
    const restyling = match.restyled ? this.add('restyling', words || whole) : undefined;

    // The markup before a label is the block's style, and what follows it goes with the number.
    const labels = both((side) => {
      const at =
        first.old.label && first.new.label ? this.text(side, frames[side]).indexOf(first[side].label?.[0] ?? '') : 0;
      return span(frames[side].start + Math.max(0, at), frames[side].end);
    });
    const seams = (side: Side) =>
      all[side].slice(1).map((block, i) => span((all[side][i] as Block).end, block.bodyStart));
    const owners = { regrouping, restyling, seams: { old: seams('old'), new: seams('new') } };
    return [
      this.unedited(
        both((side) => span(frames[side].start, labels[side].start)),
        restyling ?? regrouping,
      ),
      this.unedited(labels, renumbering ?? restyling ?? regrouping),
      ...this.edited(
        both((side) => span(frames[side].end, whole[side].end)),
        match.changes,
        owners,
        true,
      ),
    ];
  }

  /** A block that only `side` has. It is written if any of `owners` is decided for that side. */
  alone(side: Side, index: number, at: number, isLeftOut: boolean): { pieces: Piece[]; owners: number[] } {
    const { start, bodyStart, end } = this.comparison[side].blocks[index] as Block;
    const own = (from: number, to: number) => both((its) => (its === side ? span(from, to) : span(at, at)));
    const add = () => (isLeftOut ? SPACING : this.add(side === 'old' ? 'deletion' : 'insertion', own(start, end)));
    const body = this.replaced(own(bodyStart, end), own(bodyStart, end), add);
    const frame = { ...piece(own(start, bodyStart), null), isNew: side === 'new' ? ALWAYS : NEVER };
    return {
      pieces: [frame, ...body],
      owners: body.map(({ moved, revision }) => moved?.revision ?? (revision as number)),
    };
  }

  /** Text that one side alone has, or that is replaced. `words` is `whole` without its margins. */
  private replaced(words: Pair, whole: Pair, add: () => number): Piece[] {
    const found = SIDES.flatMap((side) =>
      this.sentencesIn(side, whole[side]).map((move) => ({ side, move, ...this.sentence(move) })),
    );
    if (!found[0]) return [piece(whole, add())];
    const hasWords = SIDES.some((side) => {
      const moved = found.filter((own) => own.side === side).map(({ move }) => this.text(side, move[side]));
      return this.text(side, words[side]).replace(/\s/g, '').length > moved.join('').replace(/\s/g, '').length;
    });
    const owner = hasWords ? add() : found[0].revision;

    return SIDES.flatMap((side) => {
      const { text } = this.comparison[side];
      const own = (from: number, to: number, revision: number) =>
        piece(
          both((its) => (its === side ? span(from, to) : span(whole[its].start, 0))),
          revision,
        );
      let done = whole[side].start;
      const pieces = found.flatMap(({ side: its, move, revision, pieces }) => {
        if (its !== side) return [];
        // A sentence takes along the space after it, or else the space before.
        const [from, { start, end }] = [done, move[side]];
        done = whole[side].end - text.slice(end, whole[side].end).trimStart().length;
        const lead = text.slice(from, start).trimEnd();
        const leadEnd = done > end && lead ? start : from + lead.length;
        const content = pieces.map((inner) => ({ ...inner, moved: { revision, side }, when: chooses(revision, side) }));
        return [own(from, leadEnd, owner), own(leadEnd, start, revision), ...content, own(end, done, revision)];
      });
      return [...pieces, own(done, whole[side].end, owner)];
    });
  }

  private sentencesIn(side: Side, { start, end }: Span): Move[] {
    const all = this.sentences[side];
    const low = firstPast(all.length, (index) => (all[index] as Move)[side].start >= start);
    let high = low;
    while (start < end && high < all.length && (all[high] as Move)[side].end <= end) high++;
    return all.slice(low, high);
  }

  private sentence(move: Move): { revision: number; pieces: Piece[] } {
    let content = this.contents.get(move);
    if (!content) {
      const revision = this.add('move', move);
      content = {
        revision,
        pieces: this.edited(move, move.changes, { restyling: revision, seams: { old: [], new: [] } }, false),
      };
      this.contents.set(move, content);
    }
    return content;
  }

  private edited(whole: Pair, changes: readonly Change[], owners: Owners, holdsMoves: boolean): Piece[] {
    let rest = whole;
    const pieces = changes.flatMap((change, index) => {
      const within = (side: Side, offset: number) => Math.min(Math.max(offset, rest[side].start), rest[side].end);
      const words = both((side) =>
        span(within(side, spanOn(side, change).start), within(side, spanOn(side, change).end)),
      );
      const next = changes[index + 1];
      const before = both((side) => span(rest[side].start, words[side].start));
      const after = both((side) => span(words[side].end, next ? spanOn(side, next).start : whole[side].end));
      const [back, ahead] = [this.margin(before, 'end', owners), this.margin(after, 'start', owners)];
      const edit = both((side) => span(words[side].start - back[side], words[side].end + ahead[side]));
      const between = this.between(
        both((side) => span(rest[side].start, edit[side].start)),
        owners,
      );
      rest = both((side) => span(edit[side].end, whole[side].end));
      const add = () => this.add('edit', edit);
      return [between, ...(holdsMoves ? this.replaced(words, edit, add) : [piece(edit, add())])];
    });
    return [...pieces, this.between(rest, owners)];
  }

  /** How much of one end of unedited text came or went with the edit beside it, like the space after a deleted word. */
  private margin(unedited: Pair, end: keyof typeof MARGINS, owners: Owners): Record<Side, number> {
    const part = (side: Side, length: number) => {
      const { start: from, end: to } = unedited[side];
      return end === 'start' ? span(from, Math.min(to, from + length)) : span(Math.max(from, to - length), to);
    };
    const margins = both((side) => part(side, MARGINS[end].exec(this.text(side, part(side, REACH)))?.[0].length ?? 0));
    const [old, now] = SIDES.map((side) => this.text(side, margins[side]).replace(/\s+/g, ' '));
    const length = (side: Side) =>
      old === now || touchesSeam(margins, owners) ? 0 : margins[side].end - margins[side].start;
    return { old: length('old'), new: length('new') };
  }

  private between(pair: Pair, owners: Owners): Piece {
    const [old, now] = SIDES.map((side) => this.text(side, pair[side]).match(MARKUP)?.join(''));
    const style = old === now ? undefined : (owners.restyling ?? owners.regrouping);
    return this.unedited(pair, touchesSeam(pair, owners) ? owners.regrouping : style);
  }

  /** A difference with no other owner is spacing. */
  private unedited(pair: Pair, owner: number | undefined): Piece {
    return piece(pair, this.text('old', pair.old) === this.text('new', pair.new) ? null : (owner ?? SPACING));
  }

  private text(side: Side, { start, end }: Span): string {
    return this.comparison[side].text.slice(start, end);
  }
}

function touchesSeam(pair: Pair, { seams }: Owners): boolean {
  return SIDES.some((side) => seams[side].some(({ start, end }) => pair[side].start <= end && start <= pair[side].end));
}
