// Checks on documents and comparisons that callers hand back, perhaps after building or storing them.

import {
  ABOUTS,
  BLOCK_KINDS,
  FORMATS,
  MARK_TYPES,
  MATCH_KINDS,
  MOVE_LEVELS,
  REFERENCE_STATUSES,
} from '../../build/enums.js';
import { flag, list, object, oneOf, reject, text } from '../base/arguments.js';
import { SIDES } from '../base/change-set.js';
import { AnchorlineError } from '../base/error.js';
import type { Comparison, Doc, Span } from '../base/types.js';

/** Far beyond any real level or count, and still a 32-bit word after the core adds to it. */
const MAX_COUNT = 2 ** 30;

const format = oneOf(...FORMATS, 'html');
const blockKind = oneOf(...BLOCK_KINDS);
const markType = oneOf(...MARK_TYPES);
const trackedKind = oneOf('insertion', 'deletion', 'move-from', 'move-to', 'format');
const matchKind = oneOf(...MATCH_KINDS);
const about = oneOf(...ABOUTS);
const moveLevel = oneOf(...MOVE_LEVELS);
const referenceStatus = oneOf(...REFERENCE_STATUSES);

function record(name: string, value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value ? (value as Record<string, unknown>) : reject(name, 'an object', value);
}

export function whole(name: string, value: unknown, least: number, most: number): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= least && value <= most) return value;
  return reject(name, `a whole number from ${least} to ${most}`, value);
}

export function offset(name: string, value: unknown, source: string, least: number, most: number): number {
  const at = whole(name, value, least, most);
  const splitsPair = (source.codePointAt(at - 1) ?? 0) > 0xffff;
  return splitsPair ? reject(name, 'between two characters, not within a surrogate pair', value) : at;
}

function span(value: unknown, source: string, least = 0, most = source.length): Span {
  const given = record('', value);
  const start = offset('.start', given.start, source, least, most);
  return { start, end: offset('.end', given.end, source, start, most) };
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
  const source = text(`${name}.text`, doc.text);
  format(`${name}.format`, doc.format);
  let lastEnd = 0;
  each(`${name}.blocks`, doc.blocks, (item) => {
    const { start, end } = span(item, source, lastEnd);
    const block = record('', item);
    lastEnd = end;
    blockKind('.kind', block.kind);
    if (block.label !== null) text('.label', block.label);
    offset('.bodyStart', block.bodyStart, source, start, end);
    whole('.level', block.level, 0, MAX_COUNT);
    if (block.table !== undefined) whole('.table', block.table, 0, MAX_COUNT);
    if (block.cells === undefined) return;
    let cellEnd = start;
    each('.cells', block.cells, (cell) => {
      cellEnd = span(cell, source, cellEnd, end).end;
    });
  });
  each(`${name}.marks`, doc.marks, (item) => {
    span(item, source);
    const mark = record('', item);
    markType('.type', mark.type);
    if (mark.value !== undefined) text('.value', mark.value);
  });
  each(`${name}.warnings`, doc.warnings, (warning) => text('', warning));
  checkMarkup(name, doc);
  return value as Doc;
}

/** What only a Word file has. Its spans may lie past a text that was shortened, and `markupOf` then ignores them. */
function checkMarkup(
  name: string,
  { trackedChanges = [], comments = [], pictures = {} }: Record<string, unknown>,
): void {
  const signed = (item: unknown) => {
    const own = record('', item);
    whole('.end', own.end, whole('.start', own.start, 0, MAX_COUNT), MAX_COUNT);
    for (const key of ['id', 'author', 'text']) text(`.${key}`, own[key]);
    if (own.date !== null) text('.date', own.date);
    return own;
  };
  each(`${name}.trackedChanges`, trackedChanges, (item) => trackedKind('.kind', signed(item).kind));
  each(`${name}.comments`, comments, (item) => {
    const { parent, resolved } = signed(item);
    if (parent !== null) text('.parent', parent);
    flag('.resolved', resolved);
  });
  for (const url of Object.values(object(`${name}.pictures`, pictures))) {
    // A picture may be longer than a text.
    if (typeof url !== 'string') reject(`each of ${name}.pictures`, 'a string', url);
  }
}

type Sides<T> = Record<'old' | 'new', T>;

const EDIT_KEYS = { old: ['oldStart', 'oldEnd'], new: ['newStart', 'newEnd'] } as const;

/** Changes are in order, and within the stretch of each text that their match or move covers. */
function checkChanges(name: '.changes' | '.restylings', value: unknown, within: Sides<Span>): void {
  const done = { old: within.old.start, new: within.new.start };
  each(name, value, (item) => {
    const change = record('', item);
    for (const side of SIDES) {
      for (const key of EDIT_KEYS[side]) done[side] = whole(`.${key}`, change[key], done[side], within[side].end);
    }
    if (name === '.changes') about('.about', change.about);
  });
}

/** One side of a match: blocks in order that no other match has taken. Gives the stretch that they cover. */
function checkBlocks(name: string, value: unknown, { blocks }: Doc, taken: Uint8Array): Span | undefined {
  let [first, last] = [-1, -1];
  each(name, value, (item) => {
    last = whole('', item, last + 1, blocks.length - 1);
    if (taken[last]) reject('', 'a block that is in no other match', item);
    taken[last] = 1;
    if (first < 0) first = last;
  });
  const [from, to] = [blocks[first], blocks[last]];
  return from && to && { start: from.start, end: to.end };
}

function checkMatches(name: string, value: unknown, docs: Sides<Doc>): void {
  const taken = { old: new Uint8Array(docs.old.blocks.length), new: new Uint8Array(docs.new.blocks.length) };
  each(name, value, (item) => {
    const match = record('', item);
    const kind = matchKind('.kind', match.kind);
    const [old, now] = SIDES.map((side) => {
      const covered = checkBlocks(`.${side}`, match[side], docs[side], taken[side]);
      const isAbsent = kind === (side === 'old' ? 'inserted' : 'deleted');
      if (covered ? isAbsent : !isAbsent && kind !== 'unchanged') {
        reject(`.${side}`, `${isAbsent ? 'empty' : 'one block or more'} in a match that is ${kind}`, match[side]);
      }
      return covered;
    });
    if (!old && !now) reject('.new', 'one block or more', match.new);
    flag('.moved', match.moved);
    const { changes, restylings = [] } = match;
    for (const [name, places] of [
      ['.changes', changes],
      ['.restylings', restylings],
    ] as const) {
      if (old && now) checkChanges(name, places, { old, new: now });
      else if (list(name, places).length > 0) reject(name, 'empty, as one side is', places);
    }
  });
}

function checkMoves(name: string, value: unknown, docs: Sides<Doc>): void {
  let lastStart = 0;
  each(name, value, (item) => {
    const move = record('', item);
    moveLevel('.level', move.level);
    const end = (side: keyof Sides<Doc>, least: number) => {
      const given = record(`.${side}`, move[side]);
      const { length } = docs[side].text;
      const start = whole(`.${side}.start`, given.start, least, length);
      return { start, end: whole(`.${side}.end`, given.end, start, length) };
    };
    const ends = { old: end('old', 0), new: end('new', lastStart) };
    lastStart = ends.new.start;
    checkChanges('.changes', move.changes, ends);
  });
}

export function checkComparison(name: string, value: unknown): Comparison {
  const comparison = record(name, value);
  const docs = { old: checkDoc(`${name}.old`, comparison.old), new: checkDoc(`${name}.new`, comparison.new) };
  checkMatches(`${name}.matches`, comparison.matches, docs);
  checkMoves(`${name}.moves`, comparison.moves, docs);
  each(`${name}.references`, comparison.references, (item) => {
    span(item, docs.new.text);
    const reference = record('', item);
    referenceStatus('.status', reference.status);
    if (reference.shouldBe !== null) text('.shouldBe', reference.shouldBe);
  });
  record(`${name}.summary`, comparison.summary);
  return value as Comparison;
}
