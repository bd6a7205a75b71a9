// Whether a block ends between two pieces.

import type { Matching } from './matching.js';
import type { Slot } from './model.js';
import type { Piece } from './pieces.js';
import { TRAIT } from './traits.js';

export interface Join {
  matching: Matching;
  before: Piece;
  after: Piece;
  /** Where either has no slot: the nearest pieces that have one, and the last that has none. */
  housedBefore: Piece | undefined;
  housedAfter: Piece | undefined;
  lastHomeless: Piece | undefined;
}

/** The reader ended a block here. */
const isGuessed = ({ before, after }: Join) => before.segment.block !== after.segment.block;
const hasNewLabel = (at: Join) => isGuessed(at) && at.after.isFrame && at.after.lot === 'added';
const areSame = ({ before, after }: Join) => before.lot === 'same' && after.lot === 'same';

function opensBlock({ matching: { model, home }, after: { slot, lot, start } }: Join): boolean {
  if (!slot || lot === 'added') return false;
  return model.startsBlock(lot === 'same' ? (home[start] as number) : slot.start);
}

/** The first that gives an answer decides. */
const RULES: Record<string, (at: Join) => boolean | undefined> = {
  /** New words within one of the model's blocks part it only if they are a block themselves, or open with a label. */
  newWords(at) {
    const { matching, before, after, housedBefore, housedAfter, lastHomeless } = at;
    if (before.slot && after.slot) return undefined;
    const block = housedBefore?.slot?.block;
    if (block === undefined || block !== housedAfter?.slot?.block) {
      return isGuessed(at) || (opensBlock(at) && matching.printed.joint(after.start) === 'line');
    }
    const isWhole = lastHomeless?.segment.block !== housedAfter.segment.block;
    return isGuessed(at) && !matching.model.doc.blocks[block]?.cells && (hasNewLabel(at) || isWhole);
  },

  /** A table's rules show that words have gone into the next row, out of the table or into it. */
  ruled({ matching: { model }, before, after }) {
    const [own, next] = [before.slot as Slot, after.slot as Slot];
    const [one, other] = [before.segment, after.segment];
    if (!one.fence || one.sheet !== other.sheet || one.fence.columns !== model.block(own.start).cells?.length)
      return undefined;
    if (own.block === next.block) {
      const isPast = other.fence
        ? other.fence.columns === one.fence.columns && other.fence.top > one.y
        : other.y > one.y;
      return isPast || undefined;
    }
    const isLevel =
      other.fence?.top === one.fence.top && other.fence.column > one.fence.column && other.y < one.y + one.size / 2;
    if (isLevel && !model.has(next.start, TRAIT.floating)) return false;
    const isSameCell = JSON.stringify(one.fence) === JSON.stringify(other.fence);
    return isSameCell && !model.isInTable(next.start) && !model.has(next.start, TRAIT.floating) ? false : undefined;
  },

  /** One block of the model stays whole, unless it gained a label or its parts changed places. */
  withinBlock(at) {
    const { matching, before, after } = at;
    if (before.slot?.block !== after.slot?.block) return undefined;
    const isBack = areSame(at) && (matching.home[after.start] as number) < (matching.home[before.start] as number);
    return hasNewLabel(at) || (isGuessed(at) && isBack);
  },

  /** The model ends a block between these very letters. */
  agreed: (at) =>
    (areSame(at) && at.matching.next[at.before.end - 1] === at.matching.home[at.after.start]) || undefined,

  /** Something came or went here. So a sentence from elsewhere may be in a line, and a figure from elsewhere in a row. */
  guessed(at) {
    const [one, other] = [at.before.segment, at.after.segment];
    return one === other || (!isGuessed(at) && one.cell !== other.cell) ? false : isGuessed(at) || undefined;
  },

  /** A clause that lost its label was joined to the one before. */
  lostLabel({ matching: { model }, after: { slot, isFrame } }) {
    return !isFrame && !slot?.isLabel && model.block((slot as Slot).start).label !== null ? false : undefined;
  },

  /** The reader missed the end of a block that is followed by the next of the model's, or by the start of another. */
  missed(at) {
    const { matching, before, after } = at;
    const [from, to] = [(before.slot as Slot).block, (after.slot as Slot).block];
    const between = matching.model.blocks.slice(from + 1, to);
    const isNext = to > from && between.every(({ start, end }) => start === end || matching.isFree(start));
    const endsBlock = before.lot === 'same' && matching.model.startsBlock(matching.next[before.end - 1] as number);
    return isNext || (endsBlock && opensBlock(at));
  },
};

const IN_ORDER = Object.values(RULES);

export function isBreak(at: Join): boolean {
  for (const rule of IN_ORDER) {
    const answer = rule(at);
    if (answer !== undefined) return answer;
  }
  return false;
}
