// Cuts the ordered letters into blocks. Where the wording is the model's, so are the cuts. Elsewhere the reader's stand.

import { commonest, first, groupBy, last, runs, sum } from '../../base/lists.js';
import { size } from '../../base/spans.js';
import type { Block } from '../../base/types.js';
import { isBreak } from './breaks.js';
import { house } from './housing.js';
import type { Matching } from './matching.js';
import { type Piece, piecesOf } from './pieces.js';
import type { Segment, Stream } from './printed.js';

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
    const around = { housedBefore: housed, housedAfter: pieces[ahead], lastHomeless: pieces[ahead - 1] };
    if (before && isBreak({ matching, before, after: piece, ...around })) breaks.add(piece);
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

function draft({ model, printed }: Matching, pieces: Piece[], stream: Stream): Draft {
  const housed = pieces.filter(({ slot }) => slot);
  const isModels = first(pieces).slot || 2 * sum(housed, size) >= sum(pieces, size);
  const modelBlock = isModels ? (housed.find(({ isFrame }) => !isFrame) ?? housed[0])?.slot?.block : undefined;
  const like =
    modelBlock === undefined ? printed.doc.blocks[first(pieces).segment.block] : model.doc.blocks[modelBlock];
  const framed = pieces.findIndex(({ isFrame }) => !isFrame);
  for (const piece of like?.cells ? pieces : framed < 0 ? [] : pieces.slice(framed)) piece.isFrame = false;
  return { pieces, stream, like, modelBlock };
}
