// Footnotes: lines at the foot of a region that open with a number raised in the text above.

import { first, groupBy, last } from '../base/lists.js';
import { noteKind } from '../print/model.js';
import { ordersOf, SMALLER, shiftOf, sliced, toLine, toLines } from './lines.js';
import type { Fragment, Line, Note, Region } from './model.js';
import { endsStatement } from './wording.js';

const MARKER = /^(?:\d{1,3}|[*†‡§]{1,3}|[ivx]{1,5}|[a-z])$/;

/** In ems below a baseline: an underline is no lower. */
const UNDERLINE = 0.35;
/** In points: the rule above the notes is no shorter. */
const MIN_SEPARATOR = 40;

const isRaised = (fragment: Fragment, line: Line) =>
  shiftOf(fragment, line) === 'superscript' && MARKER.test(fragment.text);

export function takeFootnotes(all: Region[], size: number): { regions: Region[]; notes: Note[] } {
  const notes: Note[] = [];
  const regions: Region[] = [];
  const calls = new Calls();
  let open: Note | undefined;
  for (const page of groupBy(all, (region) => region.page).values()) {
    calls.turnTo(first(page).page, open !== undefined);
    const carried = open;
    open = undefined;
    for (const region of page) {
      const lines = toLines(region.fragments);
      const byOrder = new Map(region.fragments.map((fragment) => [fragment.order, fragment]));
      const tallestBelow = sizesBelow(lines);
      const found: Note[] = [];
      let [end, isBelowRule] = [lines.length, false];
      for (const [index, line] of lines.entries()) {
        const isAtFoot = (tallestBelow[index] ?? 0) * SMALLER <= line.size;
        isBelowRule = isAtFoot && (isBelowRule || hasSeparator(lines, index, region));
        const isSetAsNote = isBelowRule || (line.size < SMALLER * size && isRaised(first(line.fragments), line));
        const label = isAtFoot ? calls.claim((text) => opensWith(line, text, size), isSetAsNote) : undefined;
        if (label) {
          found.push({ kind: 'note', label, ...apartFromLabel(line, label) });
          end = Math.min(end, index);
        } else if (found.length > 0) {
          last(found).lines.push(line);
        } else {
          const raised = line.fragments.filter((fragment) => isRaised(fragment, line));
          for (const { order } of raised) calls.add(byOrder.get(order) as Fragment);
        }
      }
      if (carried && (found.length > 0 || region === last(page)) && !open) {
        const start = continuationStart(carried, lines, end, size, region);
        carried.lines.push(...lines.slice(start, end));
        [open, end] = [start < end ? carried : undefined, start];
      }
      notes.push(...found);
      open = found.at(-1) ?? open;
      const kept = ordersOf(lines.slice(0, end));
      const area = end > 0 && end < lines.length ? { ...region.area, bottom: (lines[end - 1] as Line).y } : region.area;
      if (end > 0)
        regions.push({ ...region, area, fragments: region.fragments.filter(({ order }) => kept.has(order)) });
    }
  }
  const isEndnote = ({ label }: Note) => Number(noteKind(label) === 'endnote');
  return { regions, notes: notes.sort((a, b) => isEndnote(a) - isEndnote(b)) };
}

/** The calls that have no note yet, and the notes that have no call. Either may be a page ahead of the other. */
class Calls {
  private waiting: Fragment[] = [];
  private uncalled: string[] = [];
  private latest = 0;

  /** The call of an endnote may be many pages back. */
  turnTo(page: number, followsNotes: boolean): void {
    this.waiting = this.waiting.filter(
      ({ text, sheet }) => noteKind(text) === 'endnote' || (followsNotes && sheet?.page === page - 1),
    );
  }

  add(call: Fragment): void {
    if (this.uncalled.includes(call.text)) call.callsNote = 'footnote';
    else this.waiting.push(call);
    this.uncalled = this.uncalled.filter((label) => label !== call.text);
  }

  /** The label that a line opens with, if it is a note's. In a line that is set as a note, the next number needs no call. */
  claim(opens: (label: string) => boolean, isSetAsNote: boolean): string | undefined {
    const at = this.waiting.findLastIndex(({ text }) => opens(text));
    const [call] = at < 0 ? [] : this.waiting.splice(at, 1);
    const label = call?.text ?? String(this.latest + 1);
    if (call) call.callsNote = noteKind(label);
    else if (isSetAsNote && this.latest > 0 && opens(label)) this.uncalled.push(label);
    else return undefined;
    this.latest = Number(label) || 0;
    return label;
  }
}

function hasSeparator(lines: Line[], at: number, { rules, area }: Region): boolean {
  const [above, line] = [lines[at - 1], lines[at] as Line];
  const top = above ? above.y + UNDERLINE * above.size : 0;
  const startsAtMargin = (left: number) => left < area.left + line.size;
  return rules.some(
    ({ left, right, y }) =>
      y > top && y < line.y - line.size / 2 && startsAtMargin(left) && right - left > MIN_SEPARATOR,
  );
}

/** For each line, the largest type from there down. */
function sizesBelow(lines: Line[]): number[] {
  let largest = 0;
  return lines
    .toReversed()
    .map(({ size }) => {
      largest = Math.max(largest, size);
      return largest;
    })
    .reverse();
}

function opensWith(line: Line, label: string, bodySize: number): boolean {
  const head = first(line.fragments);
  if (head.text === label && isRaised(head, line)) return true;
  const isWhole =
    head.text === label || /^[.)]?\s|^\p{Lu}/u.test(head.text.slice(label.length)) || head.text === `${label}.`;
  return line.size < SMALLER * bodySize && head.text.startsWith(label) && isWhole;
}

function apartFromLabel({ fragments }: Line, label: string): Pick<Note, 'marker' | 'lines'> {
  const head = first(fragments);
  const end = label.length + Number(/[.)]/.test(head.text.charAt(label.length)));
  const rest = [...sliced(head, end), ...fragments.slice(1)];
  return { marker: toLine(sliced(head, 0, end)), lines: rest.length > 0 ? [toLine(rest)] : [] };
}

/** Where the rest of a note begins, among the lines that stand above the next page's own notes. These begin at `end`. */
function continuationStart(note: Note, lines: Line[], end: number, bodySize: number, region: Region): number {
  const tail = note.lines.at(-1);
  if (!tail) return end;
  const alike = lines.slice(0, end).findLastIndex(({ size }) => Math.abs(size - tail.size) > (1 - SMALLER) * size) + 1;
  const isSeparated = (_: Line, at: number) => hasSeparator(lines, at, region);
  const ruled = lines.slice(0, end + 1).findLastIndex(isSeparated);
  const isSmall = tail.size < SMALLER * bodySize;
  // A table's rules are no sign, so in the type of the body only the notes below it show that a rule is the separator.
  if (ruled >= alike && (isSmall || end < lines.length)) return ruled;
  return isSmall && alike > 0 && !endsStatement(tail.text) ? alike : end;
}
