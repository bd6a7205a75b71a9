// Reads a change set, as src/wasm/wire/change_set.rs lays it out. Members are read in the order in which they stand.

import { REVISION_KINDS } from '../../build/enums.js';
import type { ChangeSet, Count, MoveEnd, Numbers, Passage, Piece, Rewrite } from '../base/change-set.js';
import type { Reader } from './read.js';

/** Its seal is left for the caller to set. */
export function readChangeSet(reader: Reader): ChangeSet {
  return {
    seal: 0,
    textSums: { old: [reader.word(), reader.word()], new: [reader.word(), reader.word()] },
    revisions: reader.list(() => ({ kind: reader.choice(REVISION_KINDS), old: reader.span(), new: reader.span() })),
    passages: reader.list(passage),
    consequences: reader.list(() => ({ revision: reader.word(), cause: reader.word() })),
    formulas: reader.list(() => reader.list(reader.word)),
    numbers: numbers(reader),
  };
}

function moveEnd(reader: Reader): MoveEnd | undefined {
  const revision = reader.optional();
  return revision === null ? undefined : { revision, side: reader.flag() ? 'new' : 'old' };
}

function passage(this: Reader): Passage {
  const passage: Passage = {
    old: this.span(),
    new: this.span(),
    revision: this.optional(),
    when: this.word(),
    continuesTable: this.word(),
    pieces: this.list(piece),
  };
  const [indent, moved, cells] = [this.optional(), moveEnd(this), this.list(column)];
  if (indent !== null) passage.indent = indent;
  if (moved) passage.moved = moved;
  if (cells.length > 0) passage.cells = cells;
  return passage;
}

function column(this: Reader): [number | null, number | null] {
  return [this.optional(), this.optional()];
}

function piece(this: Reader): Piece {
  const piece: Piece = {
    oldStart: this.word(),
    oldEnd: this.word(),
    newStart: this.word(),
    newEnd: this.word(),
    revision: this.optional(),
  };
  const isUsual = this.flag();
  if (isUsual) return piece;
  [piece.isNew, piece.when] = [this.word(), this.word()];
  const [moved, opens, closes, filler] = [moveEnd(this), this.flag(), this.flag(), this.string()];
  if (moved) piece.moved = moved;
  if (opens || closes) piece.role = opens ? 'opens' : 'closes';
  if (filler !== null) piece.filler = filler;
  return piece;
}

function numbers(reader: Reader): Numbers {
  const count = (label: number | null): Count | null =>
    label === null
      ? null
      : {
          label,
          runsOn: reader.flag(),
          parents: reader.list(reader.word),
          after: reader.optional(),
          step: reader.optional(),
          first: reader.word(),
        };
  const rewrite = (): Rewrite => ({
    old: reader.flag() ? reader.span() : null,
    new: reader.flag() ? reader.span() : null,
    readings: reader.list(() => ({
      when: reader.word(),
      names: reader.list(() => ({ label: reader.word(), form: reader.word() })),
    })),
  });
  const place = () => ({ before: reader.string() ?? '', series: reader.word(), script: reader.word() });
  return {
    events: reader.list(() => ({ when: reader.word(), series: reader.word(), count: count(reader.optional()) })),
    rewrites: reader.list(rewrite),
    forms: reader.list(() => ({ places: reader.list(place), after: reader.string() ?? '' })),
    scripts: reader.list(() => reader.list(reader.string)),
  };
}
