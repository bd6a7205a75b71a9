// Cuts the ordered letters into blocks. Where the wording is the model's, so are the cuts. Elsewhere the reader's stand.

import { commonest, first, groupBy, last, runs, sum } from '../../base/lists.js';
import type { Block, Span } from '../../base/types.js';
import { DROPPED, type Matching, OPEN } from './matching.js';
import type { Slot } from './model.js';
import type { Segment, Stream } from './printed.js';

/** New words are taken for an edit of missing ones if they are no more than twice as many, and this many letters more. */
const EDIT_SLACK = 30;

/** Drawn letters in a row that are in one segment and have one lot. */
export interface Piece extends Span {
  segment: Segment;
  /** 'same' letters are the model's. 'edited' ones stand where the model has others, and 'added' ones where it has none. */
  lot: 'same' | 'edited' | 'added';
  /** The part of the model that they are in, if that is known. */
  slot: Slot | undefined;
  /** They are a label or a bullet. */
  isFrame: boolean;
  cell: number;
}

export interface Draft {
  pieces: Piece[];
  stream: Stream;
  /** The block that gives it its kind and level, and the index of that if it is the model's. */
  like: Block | undefined;
  modelBlock: number | undefined;
 /** The column that it stands in, if the model has this clause in another. */
 column?: string;
}

export function cut(matching: Matching, segments: Segment[], stream: Stream): Draft[] {
  const pieces = segments.flatMap((segment) => piecesOf(matching, segment));
  const stretches = runs(pieces, (run, next) => (last(run).lot === 'same') === (next.lot === 'same'));
  const breaks = new Set<Piece>();
  for (const [at, stretch] of stretches.entries()) {
    if (first(stretch).lot !== 'same') house(matching, stretch, stretches[at - 1]?.at(-1), stretches[at + 1]?.[0]);
  }
  let housed: Piece | undefined;
  for (const [at, piece] of pieces.entries()) {
    const before = pieces[at - 1];
    let ahead = at;
    // Only the first of some homeless pieces looks past them all.
    while (before?.slot && pieces[ahead] && !pieces[ahead]?.slot) ahead++;
    if (before && isBreak(matching, before, piece, housed, pieces[ahead], pieces[ahead - 1])) breaks.add(piece);
    if (piece.slot) housed = piece;
  }
  return inModelOutline(
    matching,
    runs(pieces, (_, next) => !breaks.has(next)).map((own) => draft(matching, own, stream)),
  );
}

/** The reader counts levels in its own way. A new block gets what the model made of those that the reader ranked with it. */
function inModelOutline({ printed }: Matching, drafts: Draft[]): Draft[] {
  const rankOf = ({ pieces }: Draft) => {
    const { kind, level, label } = printed.doc.blocks[first(pieces).segment.block] ?? {};
    return `${kind} ${level} ${label === null}`;
  };
  const known = groupBy(
    drafts.filter(({ like, modelBlock }) => modelBlock !== undefined && !like?.cells),
    rankOf,
  );
  const usual = new Map(
    [...known].map(([rank, own]) => [rank, commonest(own, ({ like }) => `${like?.kind} ${like?.level}`)]),
  );
  return drafts.map((own) => {
    const [kind, level] =
      (own.modelBlock === undefined && !own.like?.cells && usual.get(rankOf(own))?.split(' ')) || [];
    return kind ? { ...own, like: { ...(own.like as Block), kind: kind as Block['kind'], level: Number(level) } } : own;
  });
}

function piecesOf({ printed, model, home, next, allowed }: Matching, segment: Segment): Piece[] {
  const pieces: Piece[] = [];
  for (let at = segment.start, due = OPEN; at < segment.end; at++) {
    const own = home[at] as number;
    const piece = pieces.at(-1);
    if (own === DROPPED) {
      if (piece) piece.end++;
      continue;
    }
    const slot = own === OPEN ? undefined : model.slot(own);
    const isFrame = slot ? slot.isLabel || allowed.get(at) === 'bullet' : printed.isInFrame(at);
    const goesOn =
      piece && piece.slot === slot && piece.isFrame === isFrame && (!slot || own === due || own === home[at - 1]);
    if (goesOn) piece.end++;
    else
      pieces.push({ start: at, end: at + 1, segment, lot: slot ? 'same' : 'added', slot, isFrame, cell: segment.cell });
    due = next[at] as number;
  }
  return pieces;
}

const lengthOf = ({ start, end }: Span) => end - start;

/** Finds a slot for new words: that of the words they replace, or that of their neighbours on the line. */
function house(matching: Matching, stretch: Piece[], before: Piece | undefined, after: Piece | undefined): void {
  const missing = missingBetween(matching, before, after);
  const settle = (pieces: Piece[], slot: Slot | undefined, isEdit: boolean) => {
    for (const piece of pieces) Object.assign(piece, { slot }, isEdit && { lot: 'edited', isFrame: slot?.isLabel });
  };
  const parts = runs(stretch, (run, next) => last(run).segment === next.segment);
  const head = first(first(parts)).segment === before?.segment ? parts.shift() : undefined;
  const tail = parts.length > 0 && first(last(parts)).segment === after?.segment ? parts.pop() : undefined;
  if (before?.slot?.isLabel && before.slot === after?.slot) {
    settle(stretch, before.slot, true);
    return;
  }
  if (head) {
    const isReplacing =
      missing[0]?.slot.block === before?.slot?.block &&
      (missing[0]?.slot === before?.slot || first(head).segment === after?.segment);
    const isAfterLabel = before?.isFrame && first(head).segment === after?.segment;
    settle(head, isReplacing ? missing.shift()?.slot : isAfterLabel ? after?.slot : before?.slot, isReplacing);
  }
  if (tail) {
    const own = missing.at(-1)?.slot;
    const isOneWord =
      matching.printed.sighting({ start: first(tail).start, end: last(tail).end }).text.split(' ').length === 1;
    const isReplacing =
      own?.block === after?.slot?.block && (isOneWord || !first(tail).isFrame) && (isOneWord || !own?.isLabel);
    settle(tail, isReplacing ? missing.pop()?.slot : after?.slot, isReplacing);
  }
  const isEdit = (pieces: Piece[], { slot, length }: Missing) =>
    sum(pieces, lengthOf) <= 2 * length + EDIT_SLACK &&
    (length === lengthOf(slot) || slot.isLabel || !first(pieces).isFrame);
  if (parts.length === missing.length && parts.every((part, at) => isEdit(part, missing[at] as Missing))) {
    for (const [at, part] of parts.entries()) settle(part, missing[at]?.slot, true);
  } else if (
    missing.length === 1 &&
    parts.length > 0 &&
    !first(missing).slot.isLabel &&
    isEdit(parts.flat(), first(missing))
  ) {
    const isOneBlock = parts.flat().every(({ segment }) => segment.block === first(first(parts)).segment.block);
    if (isOneBlock || sum(parts.flat(), lengthOf) <= EDIT_SLACK) settle(parts.flat(), first(missing).slot, true);
  } else if (
    last(missing)?.slot.isLabel &&
    last(missing).slot.block === after?.slot?.block &&
    last(parts)?.every(({ isFrame }) => isFrame)
  ) {
    settle(last(parts), last(missing).slot, true);
  }
}

interface Missing {
  slot: Slot;
  length: number;
}

/** The model's letters that nothing is drawn for, straight after one piece or else straight before another. */
function missingBetween(matching: Matching, before: Piece | undefined, after: Piece | undefined): Missing[] {
  const { model, range } = matching;
  let start = before ? (matching.next[before.end - 1] as number) : range.start;
  let end = start;
  while (matching.isFree(end)) end++;
  if (start === end) {
    start = end = after ? (matching.home[after.start] as number) : range.end;
    while (matching.isFree(start - 1)) start--;
  }
  const missing: Missing[] = [];
  for (let at = start; at < end; at = last(missing).slot.end) {
    const slot = model.slot(at);
    missing.push({ slot, length: Math.min(end, slot.end) - at });
  }
  return missing;
}

/** `housed` and `ahead` are the nearest pieces on each side that have a slot, and `lastHomeless` is just before `ahead`. */
function isBreak(
  matching: Matching,
  before: Piece,
  piece: Piece,
  housed?: Piece,
  ahead?: Piece,
  lastHomeless?: Piece,
): boolean {
  const { model, printed, home, next } = matching;
  const isGuessed = before.segment.block !== piece.segment.block;
  const startsLine = piece.start === piece.segment.start && printed.joint(piece.start) === 'line';
  const opensBlock =
    piece.slot &&
    (piece.lot === 'same'
      ? model.startsBlock(home[piece.start] as number)
      : piece.lot === 'edited' && model.startsBlock(piece.slot.start));
  const hasNewLabel = isGuessed && piece.isFrame && piece.lot === 'added';

  if (!before.slot || !piece.slot) {
    const block = housed?.slot?.block;
    if (block === undefined || block !== ahead?.slot?.block) return isGuessed || Boolean(opensBlock && startsLine);
    // New words within one of the model's blocks part it only if they are a block themselves, or open with a label.
    const isWhole = lastHomeless?.segment.block !== ahead.segment.block;
    return isGuessed && !model.doc.blocks[block]?.cells && (hasNewLabel || isWhole);
  }
  const isBack =
    before.lot === 'same' && piece.lot === 'same' && (home[piece.start] as number) < (home[before.start] as number);
  if (before.slot.block === piece.slot.block) return hasNewLabel || (isGuessed && isBack);
  const isNext = before.lot === 'same' && piece.lot === 'same' && next[before.end - 1] === home[piece.start];
  if (isNext || (isGuessed && before.segment !== piece.segment)) return true;
  // A figure that came from another row is in the row where it stands.
  if (!isGuessed && before.segment.cell !== piece.segment.cell) return false;
  // A clause that lost its label was joined to the one before, and a sentence from elsewhere is in a block's middle.
  const [own, earlier] = [piece.slot, before.slot];
  const lostLabel = !own.isLabel && !piece.isFrame && model.doc.blocks[own.block]?.label !== null;
  const isInOrder =
    own.block > earlier.block &&
    model.blocks
      .slice(earlier.block + 1, own.block)
      .every((span) => span.start === span.end || matching.isFree(span.start));
  const endsBlock = before.lot === 'same' && model.startsBlock(next[before.end - 1] as number);
  return before.segment !== piece.segment && !lostLabel && (isInOrder || Boolean(endsBlock && opensBlock));
}

function draft({ model, printed }: Matching, pieces: Piece[], stream: Stream): Draft {
  const housed = pieces.filter(({ slot }) => slot);
  const isModels = first(pieces).slot || 2 * sum(housed, lengthOf) >= sum(pieces, lengthOf);
  const modelBlock = isModels ? (housed.find(({ isFrame }) => !isFrame) ?? housed[0])?.slot?.block : undefined;
  const like =
    modelBlock === undefined ? printed.doc.blocks[first(pieces).segment.block] : model.doc.blocks[modelBlock];
  const framed = pieces.findIndex(({ isFrame }) => !isFrame);
  for (const piece of like?.cells ? pieces : framed < 0 ? [] : pieces.slice(framed)) piece.isFrame = false;
  return { pieces, stream, like, modelBlock };
}
