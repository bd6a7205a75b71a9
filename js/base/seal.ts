// Callers may alter a comparison, and its change set must then be made again. A digest of the two tells.
// It is taken on every `compare`, so the long lists are read by name.

import type { ChangeSet } from './change-set.js';
import { isWellFormed, withStandIns } from './surrogates.js';
import type { Change, Comparison, Doc } from './types.js';

/** Raise it when the change set's shape or meaning changes, so that a stored one is made again. */
const EDITION = 2;

const mix = (digest: number, value: number) => Math.imul(((digest << 5) | (digest >>> 27)) ^ value, 0x9e3779b1);

function ofChange(digest: number, { oldStart, oldEnd, newStart, newEnd }: Change): number {
  return mix(mix(mix(mix(digest, oldStart), oldEnd), newStart), newEnd);
}

/** The order of an object's members does not count, since a database may not keep it. */
function ofAnything(digest: number, value: unknown): number {
  if (typeof value === 'number') return mix(digest, value);
  if (value == null || typeof value === 'boolean') return mix(digest, value ? -1 : -2);
  let result = 0;
  if (typeof value === 'string') {
    for (let at = 0; at < value.length; at++) result = mix(result, value.charCodeAt(at));
  } else if (Array.isArray(value)) {
    for (const item of value) result = ofAnything(result + 1, item);
  } else {
    for (const key in value) result ^= ofAnything(ofName(key), value[key as keyof object]);
  }
  return mix(digest, result);
}

/** Enough to tell apart the few names of one enum. */
const ofName = (name: string) => (name.length << 16) ^ (name.charCodeAt(0) << 8) ^ name.charCodeAt(name.length - 1);

/** All but its text, for which there is `hasSums`. */
function ofDoc(digest: number, { format, blocks, marks }: Doc): number {
  let result = mix(digest, ofName(format));
  for (const { start, end, bodyStart, level, kind, label, cells, table } of blocks) {
    result = mix(mix(mix(mix(result, start), end), bodyStart), (level << 20) ^ ofName(kind));
    if (label !== null) result = ofAnything(result, label);
    if (cells) for (const cell of cells) result = mix(mix(mix(result, cell.start), cell.end), table ?? -1);
  }
  for (const { start, end, type, value } of marks) {
    result = ofAnything(mix(mix(mix(result, start), end), ofName(type)), value);
  }
  return result;
}

/** A Doc's structure and its comparison's change set both ask, and the text is read only for the first. */
const lastSums = new WeakMap<Doc, { text: string; sums: [number, number] }>();

/** Whether the core's `checksum` gave these sums for its text. The core takes them, so that making a seal reads no text. */
export function hasSums(doc: Doc, sums: readonly number[] | undefined): boolean {
  const last = lastSums.get(doc);
  const own = last?.text === doc.text ? last.sums : sumsOf(doc.text);
  lastSums.set(doc, { text: doc.text, sums: own });
  return own[0] === sums?.[0] && own[1] === sums[1];
}

function sumsOf(text: string): [number, number] {
  // Chromium's `encode` takes several times as long as `encodeInto`. A unit takes three bytes at most, or four as a stand-in.
  const bytes = new Uint8Array(4 * text.length + 4);
  const { written } = new TextEncoder().encodeInto(isWellFormed(text) ? text : withStandIns(text), bytes);
  const words = new DataView(bytes.buffer);
  let [sum, mixed] = [0, 0];
  for (let at = 0; at <= written; at += 4) {
    sum = (sum + words.getInt32(at, true)) | 0;
    mixed = (mixed + ((sum << 13) | (sum >>> 19))) | 0;
  }
  return [sum >>> 0, mixed >>> 0];
}

/** Of a Doc's encoded structure, and of all that it was worked out from except the text. */
export function sealOfStructure(doc: Doc, encoded: string): number {
  return ofDoc(ofAnything(0, encoded), doc);
}

/** It may throw on a change set that was altered. */
export function sealOf(comparison: Comparison, changeSet: ChangeSet): number {
  let seal = ofAnything(ofDoc(ofDoc(EDITION, comparison.old), comparison.new), comparison.moves);
  for (const { kind, old, new: now, moved, renumbered, restyled, changes, restylings } of comparison.matches) {
    seal = mix(seal, (ofName(kind) << 3) | (moved ? 4 : 0) | (renumbered ? 2 : 0) | (restyled ? 1 : 0));
    seal = mix(mix(mix(mix(seal, old[0] ?? -1), old.length), now[0] ?? -1), now.length);
    for (const change of changes) seal = ofChange(seal, change);
    if (restylings) seal = restylings.reduce(ofChange, seal);
  }
  for (const { kind, old, new: now } of changeSet.revisions) {
    seal = mix(mix(mix(mix(mix(seal, ofName(kind)), old.start), old.end), now.start), now.end);
  }
  for (const { old, new: now, revision, when, continuesTable, indent, moved, cells, pieces } of changeSet.passages) {
    seal = mix(mix(mix(mix(mix(seal, old.start), old.end), now.start), now.end), revision ?? -1);
    seal = ofAnything(ofAnything(mix(mix(mix(seal, when), continuesTable), indent ?? -1), moved), cells);
    for (const piece of pieces) {
      seal = piece.when === undefined ? mix(ofChange(seal, piece), piece.revision ?? -1) : ofAnything(seal, piece);
    }
  }
  return ofAnything(seal, [changeSet.consequences, changeSet.formulas, changeSet.numbers]);
}
