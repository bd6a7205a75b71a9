// Checks on documents and comparisons that callers hand back, perhaps after building or storing them.

import { flag, list, oneOf, reject, text } from '../base/arguments.js';
import { AnchorlineError } from '../base/error.js';
import type { Comparison, Doc } from '../base/types.js';
import { BLOCK_KINDS, FORMATS, MARK_TYPES, MATCH_KINDS, MOVE_LEVELS, REFERENCE_STATUSES } from '../wire/enums.js';

/** Far beyond any real level or count, and still a 32-bit word after the core adds to it. */
const MAX_COUNT = 2 ** 30;

const format = oneOf(...FORMATS);
const blockKind = oneOf(...BLOCK_KINDS);
const markType = oneOf(...MARK_TYPES);
const matchKind = oneOf(...MATCH_KINDS);
const moveLevel = oneOf(...MOVE_LEVELS);
const referenceStatus = oneOf(...REFERENCE_STATUSES);

function record(name: string, value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value ? (value as Record<string, unknown>) : reject(name, 'an object', value);
}

function whole(name: string, value: unknown, least: number, most: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  return reject(name, `a whole number from ${least} to ${most}`, value);
}

function span(value: unknown, least: number, most: number): { start: number; end: number } {
  const given = record('', value);
  const start = whole('.start', given.start, least, most);
  return { start, end: whole('.end', given.end, start, most) };
}

/** Names within `check` are relative, and completed only on failure: building one for each block would be slow. */
function each(name: string, value: unknown, check: (item: unknown) => void): void {
  const items = list(name, value);
  let index = 0;
  try {
    for (; index < items.length; index++) check(items[index]);
  } catch (error) {
    throw error instanceof AnchorlineError
      ? new AnchorlineError(error.code, `${name}[${index}]${error.message}`)
      : error;
  }
}

export function checkDoc(name: string, value: unknown): Doc {
  const doc = record(name, value);
  const { length } = text(`${name}.text`, doc.text);
  format(`${name}.format`, doc.format);
  let lastEnd = 0;
  each(`${name}.blocks`, doc.blocks, (item) => {
    const { start, end } = span(item, lastEnd, length);
    const block = record('', item);
    lastEnd = end;
    blockKind('.kind', block.kind);
    if (block.label !== null) text('.label', block.label);
    whole('.bodyStart', block.bodyStart, start, end);
    whole('.level', block.level, 0, MAX_COUNT);
    if (block.table !== undefined) whole('.table', block.table, 0, MAX_COUNT);
    if (block.cells === undefined) return;
    let cellEnd = start;
    each('.cells', block.cells, (cell) => {
      cellEnd = span(cell, cellEnd, end).end;
    });
  });
  each(`${name}.marks`, doc.marks, (item) => {
    span(item, 0, length);
    const mark = record('', item);
    markType('.type', mark.type);
    if (mark.value !== undefined) text('.value', mark.value);
  });
  each(`${name}.warnings`, doc.warnings, (warning) => text('', warning));
  return value as Doc;
}

export function checkComparison(name: string, value: unknown): Comparison {
  const comparison = record(name, value);
  const docs = { old: checkDoc(`${name}.old`, comparison.old), new: checkDoc(`${name}.new`, comparison.new) };
  const [oldLength, newLength] = [docs.old.text.length, docs.new.text.length];
  const checkEdit = (item: unknown) => {
    const edit = record('', item);
    whole('.oldEnd', edit.oldEnd, whole('.oldStart', edit.oldStart, 0, oldLength), oldLength);
    whole('.newEnd', edit.newEnd, whole('.newStart', edit.newStart, 0, newLength), newLength);
  };
  each(`${name}.matches`, comparison.matches, (item) => {
    const match = record('', item);
    matchKind('.kind', match.kind);
    each('.old', match.old, (index) => whole('', index, 0, docs.old.blocks.length - 1));
    each('.new', match.new, (index) => whole('', index, 0, docs.new.blocks.length - 1));
    flag('.moved', match.moved);
    each('.changes', match.changes, checkEdit);
  });
  each(`${name}.moves`, comparison.moves, (item) => {
    const move = record('', item);
    moveLevel('.level', move.level);
    for (const side of ['old', 'new'] as const) {
      const { start, end } = record(`.${side}`, move[side]);
      const { length } = docs[side].text;
      whole(`.${side}.end`, end, whole(`.${side}.start`, start, 0, length), length);
    }
    each('.changes', move.changes, checkEdit);
  });
  each(`${name}.references`, comparison.references, (item) => {
    span(item, 0, newLength);
    const reference = record('', item);
    referenceStatus('.status', reference.status);
    if (reference.shouldBe !== null) text('.shouldBe', reference.shouldBe);
  });
  record(`${name}.summary`, comparison.summary);
  return value as Comparison;
}
