// Writes lines as runs: what of each fragment goes into the text, and what is only kept beside it.

import { last } from '../base/lists.js';
import { OBJECT } from '../base/objects.js';
import type { Span } from '../base/types.js';
import { type Joint, type Look, packEdges, type Role, type Run, type SheetFrame } from '../print/model.js';
import { TextWriter } from '../print/writer.js';
import type { Joiner } from './joiner.js';
import { gapBetween, separator, shiftOf, sliced, toLine } from './lines.js';
import type { Fragment, Line } from './model.js';

/** In ems. Fragments nearer than this touch. */
const TOUCHING = 0.06;
/** The dots that lead to a page number in a table of contents. */
const LEADER = /(?<!\. ?)(?:\. ?){5,}(?=\s*(?:\d+|[ivx]+)$)/;

export class RunWriter extends TextWriter {
  readonly sheets: SheetFrame[] = [];
  private readonly sheetNumbers = new Map<SheetFrame | undefined, number>();

  constructor(private readonly joiner: Joiner) {
    super();
  }

  /** The lines of a paragraph or a cell. The first may go on from a label that it `follows`. */
  lines(lines: Line[], { isRunning, follows }: { isRunning?: boolean; follows?: Line } = {}): Span {
    const start = this.length;
    this.closeMarks();
    for (const [index, line] of lines.entries()) {
      const below = lines[index + 1];
      const joint = below && this.joiner.between(line.text, below.text);
      let [fragments, before] = [withLeader(line), undefined as Fragment | undefined];
      if (joint === 'unhyphenate')
        fragments = [...fragments.slice(0, -1), ...withRole(last(fragments), -1, Infinity, 'hyphen')];
      for (const [at, fragment] of fragments.entries()) {
        const isLeftOut = fragment.role === 'hyphen' || fragment.role === 'leader';
        if (before && !isLeftOut && (fragments[at - 1] !== before || separator(before, fragment))) this.write(' ');
        const run = this.toRun(fragment, fragments[at - 1], line, isRunning);
        if (follows && index === 0 && at === 0) run.joint = 'unsure';
        if (fragment.callsNote) this.run(run, OBJECT, [{ type: 'object', value: fragment.callsNote }]);
        else this.run(run, isLeftOut ? '' : (fragment.reads ?? fragment.text), run.looks);
        if (!isLeftOut) before = fragment;
      }
      if (joint === 'space') this.write(' ');
    }
    return { start, end: this.length };
  }

  /** A note's label is raised only to match its call, so it takes no marks. */
  label(marker: Line, text: string): void {
    const [label, ...punctuation] = marker.fragments.flatMap((own) => [
      ...sliced(own, 0, text.length),
      ...sliced(own, text.length),
    ]);
    this.run(this.toRun(label as Fragment, undefined, marker), text, []);
    for (const sign of punctuation) this.run({ ...this.toRun(sign, label, marker), role: 'leader' }, '', []);
  }

  /** Keeps a line that the text does not have. */
  leaveOut(line: Line, role: Role | undefined, isRunning?: boolean): Run[] {
    return line.fragments.map((fragment, at) =>
      this.run({ role, ...this.toRun(fragment, line.fragments[at - 1], line, isRunning) }, '', []),
    );
  }

  private toRun(fragment: Fragment, before: Fragment | undefined, line: Line, isRunning?: boolean): Run {
    const { text, edges, y, size, order, callsNote, sheet } = fragment;
    if (!this.sheetNumbers.has(sheet)) {
      const { page, angle, isMirrored, top, height, isAside } = sheet as SheetFrame;
      this.sheetNumbers.set(sheet, this.sheets.push({ page, angle, isMirrored, top, height, isAside }) - 1);
    }
    const shift = shiftOf(fragment, line);
    const looks: Look[] = shift ? [...fragment.looks, { type: shift }] : fragment.looks;
    const role = callsNote ? 'call' : fragment.role;
    const tenths = (length: number) => Math.round(10 * length) / 10;
    return {
      text,
      edges: packEdges(edges),
      sheet: this.sheetNumbers.get(sheet) as number,
      y: tenths(y),
      size: tenths(size),
      order,
      joint: jointOf(before, fragment),
      looks,
      ...(role && { role }),
      ...(fragment.reads && { reads: fragment.reads }),
      ...(fragment.fence && { fence: fragment.fence }),
      ...(isRunning && { isRunning }),
      ...(fragment.isInFigure && { isInFigure: true }),
    };
  }
}

function jointOf(before: Fragment | undefined, fragment: Fragment): Joint {
  if (!before) return 'line';
  const between = separator(before, fragment);
  if (between === '\t') return 'gap';
  if (between) return fragment.followsSpace && !fragment.isMirrored ? 'space' : 'unsure';
  return gapBetween(before, fragment) < TOUCHING && !fragment.isMirrored ? 'tight' : 'unsure';
}

/** Cuts a fragment into what is before a stretch of it, that stretch with a role, and what is after. */
export function withRole(fragment: Fragment, from: number, to: number, role: Role): Fragment[] {
  const own = sliced(fragment, from, to).map((part) => ({ ...part, role }));
  return [...sliced(fragment, 0, from), ...own, ...sliced(fragment, to)];
}

function withLeader({ fragments, text }: Line): Fragment[] {
  if (!text.includes('..') && !text.includes('. . ')) return fragments;
  return fragments.flatMap((fragment, at) => {
    const rest = at === fragments.length - 1 ? '' : ` ${toLine(fragments.slice(at + 1)).text}`;
    const found = LEADER.exec(fragment.text + rest);
    const isOwn = found && found.index < fragment.text.length;
    return isOwn ? withRole(fragment, found.index, found.index + found[0].length, 'leader') : fragment;
  });
}
