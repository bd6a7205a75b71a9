// Says what happened, and where, as a reviewer would.

import { isSource } from '../base/change-set.js';
import { count } from '../base/count.js';
import { groupBy } from '../base/lists.js';
import type { Comparison, Doc, Match, Move, Reference } from '../base/types.js';
import { isOfOneFile } from '../frontends/one-file.js';
import { cite } from './cite.js';
import type { Note, Side } from './model.js';
import { hasPdf, type Version, type Versions } from './version.js';

export const authorName = (author: string) => author || 'Unknown author';

export function moveNote(versions: Versions, move: Move, index: number, side: Side, isDownward: boolean): Note {
  const place = (end: Side) => cite(versions[end], versions[end].blockAt(move[end].start));
  const column = (end: Side) => versions[end].columnAt(move[end].start);
  const changesColumn = move.level === 'sentence' && column('old') && column('new') && column('old') !== column('new');
  const [from, to] = changesColumn ? [column('old'), column('new')] : [place('old'), place('new')];
  const other = side === 'old' ? to : from;
  const direction = side === 'old' ? (isDownward ? 'down' : 'up') : `from ${isDownward ? 'above' : 'below'}`;
  const where = other && from !== to ? `${side === 'old' ? 'to' : 'from'} ${other}` : direction;
  return { kind: 'moved', text: `moved ${where}`, side, index };
}

/** "3.1 and 3.2" if each block has a label, or else how many there are. */
function several(version: Version, blocks: readonly number[]): string {
  if (!blocks.every((index) => version.block(index).label)) return `${blocks.length} parts`;
  const names = blocks.map((index) => cite(version, index));
  return `${names.slice(0, -1).join(', ')} and ${names.at(-1)}`;
}

/** What to say of a split or a join. */
export function matchNotes(versions: Versions, match: Match): Note[] {
  const notes: Note[] = [];
  const add = (kind: Note['kind'], text: string) => notes.push({ kind, text, side: 'new', index: null });
  if (match.kind === 'split' && match.old.length > 0) {
    const whole = versions.old.block(match.old[0] ?? 0).label ? `former ${cite(versions.old, match.old[0] ?? 0)} ` : '';
    add('split', `${whole}split into ${several(versions.new, match.new)}`);
  }
  if (match.kind === 'joined') add('joined', `joined from ${several(versions.old, match.old)}`);
  return notes;
}

/** Null for a reference that needs no attention. */
export function referenceNote({ status, shouldBe }: Reference, index: number): Note | null {
  if (status === 'followed') return null;
  const text = {
    stale: shouldBe ? `stale reference: should be ${shouldBe}` : 'stale reference: its target was renumbered',
    dangling: 'dangling reference: its target was deleted',
    retargeted: `now refers to another clause${shouldBe ? `; the former one is ${shouldBe}` : ''}`,
  }[status];
  return { kind: status, text, side: 'new', index };
}

const COUNTED = ['edited', 'inserted', 'deleted', 'moved', 'split', 'joined', 'renumbered', 'restyled'] as const;

const hasNoText = (doc: Doc) => !isSource(doc) && !/[^\s\ufffc]/.test(doc.text);
const isWhollyRead = (doc: Doc) => isSource(doc) && doc.warnings.length === 0;

export const countsNoChange = ({ summary }: Comparison) => Object.values(summary).every((total) => total === 0);

/** It must not vouch for what was never read, nor for what was passed over. */
function nothingFound(comparison: Comparison): string {
  const { old, new: now } = comparison;
  if (isOfOneFile(comparison)) return 'No changes: the two files are identical';
  const caveats = pdfCaveats(comparison);
  if (caveats ? hasNoText(old) || hasNoText(now) : hasNoText(old) && hasNoText(now)) return 'No text to compare';
  if (caveats) return `The wording is the same${caveats.lists.has(NOT_COMPARED) ? ' in what was compared' : ''}`;
  if (!isWhollyRead(old) || !isWhollyRead(now)) return 'No changes in what was compared';
  return old.text === now.text ? 'No changes' : 'No changes in wording';
}

function countedChanges({ summary, references }: Comparison): string[] {
  const parts = COUNTED.filter((kind) => summary[kind] > 0).map((kind) => `${count(summary[kind])} ${kind}`);
  for (const status of ['stale', 'dangling']) {
    const total = references.filter((reference) => reference.status === status).length;
    if (total > 0) parts.push(count(total, `${status} reference`));
  }
  return parts;
}

export function summaryLine(comparison: Comparison, layoutPlaces: number): string {
  const changes = countedChanges(comparison).join(', ') || nothingFound(comparison);
  return layoutPlaces > 0 ? `${changes}; layout differs in ${count(layoutPlaces, 'place')}` : changes;
}

const FORMATS_DIFFER = 'The documents are in different formats';
const OBJECTS_LEFT_OUT = 'Pictures, objects and the places of note markers were not compared';
/** How the warnings of `compare` itself begin. It files them under the new version, though they concern both. */
const ABOUT_THE_PAIR = [FORMATS_DIFFER, 'Page headers and footers were not compared', OBJECTS_LEFT_OUT];
const APPROXIMATE = 'Where the versions differ heavily, more is marked than changed.';

/** What to say when two files of a format have no changes. */
const UNREAD: Partial<Record<Doc['format'], string>> = {
  docx: 'Page layout is not compared in full here, and may differ.',
  html: 'Scripts, style sheets, comments, the head and most attributes are not compared.',
};

export function warningLines(comparison: Comparison): string[] {
  if (isOfOneFile(comparison)) return [];
  const [before, after] = [comparison.old.warnings, comparison.new.warnings];
  const unread = comparison.old.format === comparison.new.format && UNREAD[comparison.new.format];
  return [
    ...before.map((warning) => `${after.includes(warning) ? 'Both versions' : 'Original'}: ${warning}`),
    ...after
      .filter((warning) => !before.includes(warning))
      .map((warning) =>
        ABOUT_THE_PAIR.some((opening) => warning.startsWith(opening)) ? warning : `Revised: ${warning}`,
      ),
    ...(comparison.approximate ? [APPROXIMATE] : []),
    ...(unread && countedChanges(comparison).length === 0 ? [unread] : []),
  ];
}

const NOT_COMPARED = 'Not compared';
/** A warning of how something was read, before any quotation. Every other is taken to tell of an omission. */
const ASSUMPTION = /^[^“]*\b(?:(?:read|taken) (?:as|to|once)|guessed)\b/;

const AS_A_WHOLE = /was compared only as a whole: [a-z ]+\.$/;

/** What stands beside the verdict on a pair with a PDF, in place of the warnings. */
export interface Caveats {
  /** What no such comparison covers. */
  scope: string;
  /** By their titles, with the omissions first. None is empty. */
  lists: Map<string, string[]>;
}

/** Undefined unless one of the versions is a PDF. */
export function pdfCaveats(comparison: Comparison): Caveats | undefined {
  const { old, new: now } = comparison;
  if (!hasPdf(old, now)) return undefined;
  if (isOfOneFile(comparison)) return { scope: '', lists: new Map() };
  // A PDF has nothing to set against a Word file's chart or the like, even as a whole.
  const lines = warningLines(comparison).map((line) => line.replace(AS_A_WHOLE, 'was not compared.'));
  const objects = lines.some((line) => line.startsWith(OBJECTS_LEFT_OUT)) ? ', pictures, objects, note markers' : '';
  const particular = lines.filter((line) => !line.startsWith(FORMATS_DIFFER) && !line.startsWith(OBJECTS_LEFT_OUT));
  const isNote = (line: string) => line === APPROXIMATE || ASSUMPTION.test(line);
  particular.sort((a, b) => Number(isNote(a)) - Number(isNote(b)));
  return {
    scope: `This leaves out ${old.format === now.format ? 'drawings' : 'formatting, link targets'}${objects} and layout.`,
    lists: groupBy(particular, (line) => (isNote(line) ? 'Notes' : NOT_COMPARED)),
  };
}
