// Undoes the new file's tracked changes and lays what is left against the old text, to learn what became of each
// letter. White space and automatic labels take no part: a tracked change's text has neither as the document does.

import { firstPast } from '../base/bisect.js';
import { type ChangeSet, SIDES, type Side, spanOn } from '../base/change-set.js';
import { NOTE_KINDS } from '../base/objects.js';
import type { Comparison, Doc, Span, TrackedChange } from '../base/types.js';
import { type Letters, matchWords } from './match-words.js';
import { spanIndex } from './span-index.js';

/** The change that took a letter out or put it in, or 'lost' if the other version lacks it and no change says so. */
export type Fate = TrackedChange | 'lost' | undefined;

export interface Trace {
  /** By offset. */
  fates: Record<Side, Fate[]>;
  /** The offsets of the letters in a span. */
  letters(side: Side, span: Span): number[];
  /** In order, the stretches where the old text and the undone one differ or a change is tracked. Near ones are joined. */
  clusters: Record<Side, Span>[];
  /** Deletions of words that the old text never had, which rejecting them would bring in. */
  planted: Set<TrackedChange>;
}

/** A stretch of the old letters, and of those that undoing gave. */
interface Gap {
  old: [number, number];
  undone: [number, number];
  isTracked: boolean;
}

/** Gaps that so few letters part may be one edit, which `compare` and the tracked changes cut in different places. */
const NEAR = 24;
const SPACE = /\s/;
/** From Thai on come the scripts that need no space between words. */
const isInWord = (character = '') => character < '\u0e00' && /[\p{L}\p{N}]/u.test(character);
/** The reader puts one of these marks on a paragraph whose label Word makes. Any other label was typed. */
const AUTOMATIC = /^(?:number: automatic|bullet: )/;
/** A label inside a cell is not its block's. None has digits, or the reader would have made blocks of the cell. */
const LABEL_IN_CELL = /(?<=^|[\n\t])(?:\(?\p{L}{1,5}[.)]|[^\s\p{L}\p{N}]+|\p{L})(?= )/gu;

export const isRemoval = ({ kind }: TrackedChange) => kind === 'deletion' || kind === 'move-from';
export const isMove = ({ kind }: TrackedChange) => kind === 'move-from' || kind === 'move-to';
export const isBlank = ({ kind, text }: TrackedChange) => kind !== 'format' && !text.trim();
export const isAddition = ({ kind }: TrackedChange) => kind === 'insertion' || kind === 'move-to';

function letterOffsets({ format, text, blocks, marks }: Doc): number[] {
  const isListed = new Uint8Array(text.length);
  for (const { value = '', start, end } of marks) if (AUTOMATIC.test(value)) isListed.fill(1, start, end);
  const offsets: number[] = [];
  for (const { kind, start: first, bodyStart, end, cells } of blocks) {
    const isTyped = format === 'docx' && kind !== 'note' && bodyStart < end && !isListed[bodyStart];
    for (const { start, end: stop } of cells ?? [{ start: isTyped ? first : bodyStart, end }]) {
      let words = text.slice(start, stop);
      const blank = (label: string, at: number) =>
        // The label that a row starts with is outside its first cell.
        isListed[start + at + label.length + 1] && (at > 0 || start === first || start > bodyStart)
          ? ' '.repeat(label.length)
          : label;
      if (cells) words = words.replace(LABEL_IN_CELL, blank);
      for (let at = 0; at < words.length; at++) if (!SPACE.test(words[at] as string)) offsets.push(start + at);
    }
  }
  return offsets;
}

const startsWord = (text: string, at: number) => !isInWord(text[at - 1]) || !isInWord(text[at]);

/** The new letters, less the added and with the removed. Each has its offset in the new text, or else its removal. */
function undo(text: string, offsets: number[], changes: readonly TrackedChange[], fates: Fate[]) {
  const [letters, origins, edges] = [[] as string[], [] as (number | TrackedChange)[], [] as boolean[]];
  const add = (source: string, at: number, origin: number | TrackedChange) => {
    const follows = origins.at(-1) === (typeof origin === 'number' ? origin - 1 : origin);
    edges.push(!follows || startsWord(source, at));
    letters.push(source[at] as string);
    origins.push(origin);
  };
  const removals = changes.filter((change) => isRemoval(change) && change.start === change.end);
  let next = 0;
  for (const offset of [...offsets, Infinity]) {
    for (let change = removals[next]; change && change.start <= offset; change = removals[++next]) {
      for (let at = 0; at < change.text.length; at++)
        if (!SPACE.test(change.text[at] as string)) add(change.text, at, change);
    }
    if (offset < Infinity && !fates[offset]) add(text, offset, offset);
  }
  // A removed word may have come from an insertion, so one that still stands is likelier the old one.
  const isPreferred = (at: number) => typeof origins[at] === 'number';
  return { text: letters.join(''), isEdge: (at: number) => edges[at] as boolean, isPreferred, origins };
}

/** `changes` are in the order of the text. */
export function trace(comparison: Comparison, changeSet: ChangeSet, changes: readonly TrackedChange[]): Trace {
  const { old, new: now } = comparison;
  const offsets = { old: letterOffsets(old), new: letterOffsets(now) };
  const rank = (side: Side, offset: number) =>
    firstPast(offsets[side].length, (index) => (offsets[side][index] as number) >= offset);
  const letters = (side: Side, { start, end }: Span) => offsets[side].slice(rank(side, start), rank(side, end));
  const fates = { old: new Array<Fate>(old.text.length), new: new Array<Fate>(now.text.length) };
  // A move's span takes in what was inserted within it.
  for (const change of changes.filter(isAddition).sort((a, b) => b.end - b.start - (a.end - a.start))) {
    fates.new.fill(change, change.start, change.end);
  }
  const undone = undo(now.text, offsets.new, changes, fates.new);
  const before: Letters = {
    text: offsets.old.map((at) => old.text[at]).join(''),
    isEdge: (index) => startsWord(old.text, offsets.old[index] as number),
  };

  // For each new letter that `compare` left in place, the index of the old one.
  const partners = new Int32Array(now.text.length).fill(-1);
  // What `compare` overlooks, and labels that only followed, need no tracking.
  const excused = changeSet.consequences.flatMap(({ revision }): Record<Side, Span>[] => {
    const own = changeSet.revisions[revision];
    return own?.kind === 'renumbering' ? [own] : [];
  });
  for (const passage of changeSet.passages) {
    for (const piece of passage.moved ? [] : passage.pieces) {
      const kind = changeSet.revisions[piece.revision ?? -1]?.kind;
      if (piece.moved || (kind && kind !== 'spacing' && kind !== 'restyling')) continue;
      const [first, own] = [rank('old', piece.oldStart), letters('new', spanOn('new', piece))];
      if (kind || rank('old', piece.oldEnd) - first !== own.length)
        excused.push({ old: spanOn('old', piece), new: spanOn('new', piece) });
      if (rank('old', piece.oldEnd) - first === own.length)
        for (const [step, at] of own.entries()) partners[at] = first + step;
    }
  }

  const gaps: Gap[] = [];
  const blanks = spanIndex(changes.filter(isBlank));
  const newOffset = (index: number) => (undone.origins[index] ?? (index < 0 ? -1 : now.text.length)) as number;
  const newSpan = ([from, to]: Gap['undone']) => ({ start: newOffset(from - 1) + 1, end: newOffset(to) });
  for (let [index, from, start] = [0, 0, 0]; index <= undone.text.length; index++) {
    const origin = undone.origins[index];
    const end =
      origin === undefined ? before.text.length : typeof origin === 'number' ? (partners[origin] as number) : -1;
    if (end < start) continue;
    if (end > start || index > from || newOffset(index) > newOffset(from - 1) + 1) {
      const isTracked =
        blanks(newSpan([from, index])).length > 0 ||
        undone.origins.slice(from, index).some((own) => typeof own !== 'number') ||
        letters('new', newSpan([from, index])).some((at) => fates.new[at]);
      if (isTracked || end > start || index > from)
        join(gaps, { old: [start, end], undone: [from, index], isTracked }, before.text, undone.text);
    }
    [from, start] = [index + 1, end + 1];
  }

  const touching = spanIndex(changes.filter(({ kind }) => kind !== 'format'));
  /** Whether a space came or went before a letter, with no change to say so: "10 00" is not "1000". */
  const isRespaced = (index: number, at: number) => {
    const [start, end] = [undone.origins[at - 1], undone.origins[at]];
    if (typeof start !== 'number' || typeof end !== 'number') return false;
    const wasJoined = offsets.old[index - 1] === (offsets.old[index] as number) - 1;
    return wasJoined !== (start === end - 1) && touching({ start: start + 1, end }).length === 0;
  };
  const planted = new Set<TrackedChange>();
  for (const gap of gaps) {
    const [[start, end], [from, to]] = [gap.old, gap.undone];
    const isPaired = new Uint8Array(to - from);
    const pair = (index: number, at: number, length: number) => {
      for (let step = 0; step < length; step++) {
        const origin = undone.origins[at + step];
        fates.old[offsets.old[index + step] as number] = typeof origin === 'number' ? undefined : origin;
        isPaired[at + step - from] = 1;
        if (step > 0 && isRespaced(index + step, at + step)) fates.new[origin as number] = 'lost';
      }
    };
    for (const at of offsets.old.slice(start, end)) fates.old[at] = 'lost';
    if (isEven(gap, before.text, undone.text)) pair(start, from, end - start);
    else if (gap.isTracked) for (const found of matchWords(before, undone, gap.old, gap.undone)) pair(...found);

    // What was deleted from within a move is listed after the move, so removed words count in any order.
    const spare = new Map<string, number[]>();
    for (const [word, at] of wordsIn(undone, from, to)) {
      const origin = undone.origins[at];
      if (isPaired[at - from]) continue;
      if (typeof origin === 'number') fates.new.fill('lost', origin, origin + word.length);
      else if (!spare.get(word)?.push(at)) spare.set(word, [at]);
    }
    for (const [word, index] of wordsIn(before, start, end)) {
      const at = fates.old[offsets.old[index] as number] === 'lost' ? spare.get(word)?.pop() : undefined;
      if (at !== undefined) pair(index, at, word.length);
    }
    if (touching(newSpan(gap.undone)).some(isMove)) continue;
    for (const change of new Set([...spare.values()].flat().map((at) => undone.origins[at] as TrackedChange))) {
      // It may have taken its words from any insertion but the one that replaces it.
      const replaces = ({ author, date, start, end }: TrackedChange) =>
        date !== null && date === change.date && author === change.author && start === change.start && start < end;
      if (touching(change).filter(isAddition).every(replaces)) planted.add(change);
    }
  }
  for (const spans of excused) {
    for (const side of SIDES)
      for (const at of letters(side, spans[side])) if (fates[side][at] === 'lost') fates[side][at] = undefined;
  }
  followNotes(old, fates.old);
  followNotes(now, fates.new);
  const clusters = gaps.map(({ old: [start, end], undone: own }) => ({
    old: { start: (offsets.old[start - 1] ?? -1) + 1, end: offsets.old[end] ?? old.text.length },
    new: newSpan(own),
  }));
  return { fates, letters, clusters, planted };
}

function* wordsIn({ text, isEdge }: Letters, start: number, end: number): Generator<[string, number]> {
  for (let [from, at] = [start, start + 1]; at <= end; at++) {
    if (at < end && !isEdge(at)) continue;
    yield [text.slice(from, at), from];
    from = at;
  }
}

const longerSide = ({ old, undone }: Gap) => Math.max(old[1] - old[0], undone[1] - undone[0]);

function isEven({ old, undone }: Gap, before: string, after: string): boolean {
  return old[1] - old[0] === undone[1] - undone[0] && before.slice(...old) === after.slice(...undone);
}

/** Adds a gap, as part of the last if what is left over there may belong to this one. */
function join(gaps: Gap[], gap: Gap, before: string, after: string): void {
  const last = gaps.at(-1);
  if (last && (last.isTracked || gap.isTracked) && !isEven(last, before, after)) {
    const between = gap.old[0] - last.old[1];
    // Over repeated words, a difference can slide any distance.
    const lag = last.old[1] - last.old[0] - (last.undone[1] - last.undone[0]);
    const [text, end] = lag > 0 ? [before, last.old[1]] : [after, last.undone[1]];
    const slides = lag !== 0 && text.startsWith(text.slice(end, end + between), end - Math.abs(lag));
    if (slides || between <= NEAR + Math.min(longerSide(last), longerSide(gap))) {
      [last.old[1], last.undone[1], last.isTracked] = [gap.old[1], gap.undone[1], true];
      return;
    }
  }
  gaps.push(gap);
}

/** A note comes and goes with its reference, whose change says nothing of the note's words. */
function followNotes({ blocks, marks }: Doc, fates: Fate[]): void {
  const references = NOTE_KINDS.flatMap((kind) =>
    marks.filter(({ type, value }) => type === 'object' && value === kind).sort((a, b) => a.start - b.start),
  );
  const notes = blocks.filter(({ kind }) => kind === 'note');
  if (notes.filter(({ label }) => label).length !== references.length) return;
  let index = -1;
  for (const { label, start, end } of notes) {
    const fate = fates[references[label ? ++index : index]?.start ?? -1];
    if (typeof fate === 'object') for (let at = start; at < end; at++) if (fates[at] === 'lost') fates[at] = fate;
  }
}
