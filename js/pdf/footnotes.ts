// Footnotes: lines at the foot of a region that open with a number raised in the text above.

import { first, groupBy, last } from '../base/lists.js';
import { ordersOf, SMALLER, shiftOf, sliced, toLine, toLines } from './lines.js';
import type { Fragment, Line, Note, Region } from './model.js';
import { endsStatement } from './wording.js';

const MARKER = /^(?:\d{1,3}|[*†‡§]{1,3}|[ivx]{1,5}|[a-z])$/;

const ENDNOTE = /^[ivx]+$/;

const isRaised = (fragment: Fragment, line: Line) =>
  shiftOf(fragment, line) === 'superscript' && MARKER.test(fragment.text);

export function takeFootnotes(all: Region[], size: number): { regions: Region[]; notes: Note[] } {
  const notes: Note[] = [];
  const regions: Region[] = [];
  let open: Note | undefined;
  let calls: Fragment[] = [];
  for (const page of groupBy(all, (region) => region.page).values()) {
    // Word numbers endnotes i, ii, iii, and their calls may be many pages back.
    calls = calls.filter(({ text }) => ENDNOTE.test(text));
    const carried = open;
    open = undefined;
    for (const region of page) {
      const lines = toLines(region.fragments);
      const byOrder = new Map(region.fragments.map((fragment) => [fragment.order, fragment]));
      const tallestBelow = sizesBelow(lines);
      const found: Note[] = [];
      let end = lines.length;
      for (const [index, line] of lines.entries()) {
        const isAtFoot = (tallestBelow[index] ?? 0) * SMALLER <= line.size;
        const call = isAtFoot ? calls.findIndex(({ text }) => opensWith(line, text, size)) : -1;
        if (call >= 0) {
          const fragment = first(calls.splice(call, 1));
          fragment.callsNote = ENDNOTE.test(fragment.text) ? 'endnote' : 'footnote';
          found.push({ kind: 'note', label: fragment.text, ...apartFromLabel(line, fragment.text) });
          end = Math.min(end, index);
        } else if (found.length > 0) {
          last(found).lines.push(line);
        } else {
          const raised = line.fragments.filter((fragment) => isRaised(fragment, line));
          calls.push(...raised.flatMap(({ order }) => byOrder.get(order) ?? []));
        }
      }
      if (carried && (found.length > 0 || region === last(page)) && !open) end = carryOn(carried, lines, end, size);
      notes.push(...found);
      open = found.at(-1) ?? open;
      const kept = ordersOf(lines.slice(0, end));
      const area = end > 0 && end < lines.length ? { ...region.area, bottom: (lines[end - 1] as Line).y } : region.area;
      if (end > 0)
        regions.push({ ...region, area, fragments: region.fragments.filter(({ order }) => kept.has(order)) });
    }
  }
  return { regions, notes };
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

/** Gives an unfinished note the small lines that stand above the next page's own notes. Returns where the body ends. */
function carryOn(note: Note, lines: Line[], end: number, bodySize: number): number {
  const tail = note.lines.at(-1);
  if (!tail || endsStatement(tail.text) || tail.size >= SMALLER * bodySize) return end;
  const start = lines.slice(0, end).findLastIndex(({ size }) => size !== tail.size) + 1;
  if (start === 0) return end;
  note.lines.push(...lines.slice(start, end));
  return start;
}
