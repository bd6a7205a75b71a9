// A PDF as the letters that are drawn on it, in segments, with what the reader took each for.

import { firstPast } from '../../base/bisect.js';
import { first, groupBy, last, least, most, runs, sum } from '../../base/lists.js';
import type { Block, Doc, Span } from '../../base/types.js';
import { edgeOf, type Fence, isPlaced, type Joint, type Print, type Run, type SheetFrame } from '../model.js';
import type { Sighting } from '../phrases.js';
import { contentsNumbers } from './contents.js';
import { CALL, FILLER, fillersIn, keysOf, Letters, PAGE_NUMBER } from './keys.js';

/** The roles of whole segments that the reader leaves out. */
export const LEFT_OUT = ['head', 'line number', 'stamp'] as const;

export type Stream = 'body' | 'note' | 'running' | (typeof LEFT_OUT)[number];

/** A line, or a part of one between wide gaps. That its letters belong together is all that is sure. They are its span. */
export interface Segment extends Span {
  sheet: SheetFrame;
  left: number;
  right: number;
  y: number;
  size: number;
  /** In the drawing of its page. */
  order: number;
  isInFigure: boolean;
  fence: Fence | undefined;
  /** What the reader took it for: its stream, and its block and cell, if it has one. */
  stream: Stream;
  block: number;
  cell: number;
}

const WHOLES: Partial<Record<NonNullable<Run['role']>, string>> = { call: CALL, 'page number': PAGE_NUMBER };

export class Printed extends Letters {
  /** Page by page. The body keeps the reader's order, and the rest is where it stands on the page. */
  readonly segments: Segment[] = [];
  /** Each run that has letters, with its segment. A letter's part is an index into these. */
  private readonly parts: { run: Run; segment: Segment }[] = [];
  /** The offset of each page number in its table of contents. */
  private contents: Set<number> | undefined;

  constructor(
    readonly doc: Doc,
    readonly print: Print,
  ) {
    super(sum(print.runs, ({ text }) => text.length));
    const places = new Map(print.runs.filter(isPlaced).map((run): [Run, number[]] => [run, placeOf(doc, run.start)]));
    const isSameSlot = (a: Run, b: Run) => {
      const [one, other] = [places.get(a), places.get(b)];
      return !one || !other || (one[0] === other[0] && one[1] === other[1]);
    };
    const goesOn = (line: Run[], next: Run) =>
      !/line|gap/.test(next.joint) && next.sheet === last(line).sheet && isSameSlot(last(line), next);
    for (const own of runs(print.runs, goesOn)) {
      const [block = -1, cell = 0] = own.map((run) => places.get(run)).find(Boolean) ?? [];
      const { sheet, role, isRunning, fence } = first(own);
      const { y, size } = own.reduce((best, run) => (run.size > best.size ? run : best));
      const isNote = doc.blocks[block]?.kind === 'note';
      const segment: Segment = {
        start: this.length,
        end: this.length,
        sheet: print.sheets[sheet] as SheetFrame,
        left: least(own, (run) => Math.min(edgeOf(run, 0), edgeOf(run, run.text.length))),
        right: most(own, (run) => Math.max(edgeOf(run, 0), edgeOf(run, run.text.length))),
        y,
        size,
        order: least(own, ({ order }) => order),
        isInFigure: own.every(({ isInFigure }) => isInFigure),
        fence,
        stream: isRunning ? 'running' : (LEFT_OUT.find((own) => own === role) ?? (isNote ? 'note' : 'body')),
        block,
        cell,
      };
      for (const [at, run] of own.entries()) this.addRun(run, own[at - 1], this.parts.push({ run, segment }) - 1);
      segment.end = this.length;
      if (segment.end > segment.start) this.segments.push(segment);
    }
    this.seal();
    this.segments = inPageOrder(this.segments);
  }

  run(letter: number): Run {
    return this.parts[this.part[letter] as number]?.run as Run;
  }

  segment(letter: number): Segment {
    return this.parts[this.part[letter] as number]?.segment as Segment;
  }

  /** As it is drawn. Empty for the second key of a character. */
  text(letter: number): string {
    const isWithin = this.part[letter - 1] === this.part[letter] && this.from[letter - 1] === this.from[letter];
    return isWithin ? '' : this.run(letter).text.slice(this.from[letter], this.to[letter]);
  }

  /** What is between a letter and the one that is drawn before it. */
  joint(letter: number): Joint {
    if (letter >= this.length) return 'line';
    if (this.part[letter - 1] !== this.part[letter]) return this.run(letter).joint;
    return (this.from[letter] as number) > (this.to[letter - 1] as number) ? 'space' : 'tight';
  }

  /** Where a letter starts or ends along its line. */
  edge(letter: number, side: 'from' | 'to'): number {
    return edgeOf(this.run(letter), this[side][letter] as number);
  }

  /** Where the reader put it in the text, or -1. */
  offset(letter: number): number {
    const { start, end = 0 } = this.run(letter);
    return start === undefined ? -1 : Math.min(start + (this.from[letter] as number), end - 1);
  }

  /** Whether the reader took it for a label or a bullet. */
  isInFrame(letter: number): boolean {
    const offset = this.offset(letter);
    return offset >= 0 && offset < (this.doc.blocks[this.segment(letter).block]?.bodyStart ?? 0);
  }

  startsContentsNumber(letter: number): boolean {
    this.contents ??= new Set(contentsNumbers(this.doc, this.print).map(({ start }) => start));
    return this.contents.has(this.offset(letter));
  }

  has(letter: number, type: string): boolean {
    return this.run(letter).looks.some((look) => look.type === type);
  }

  keysIn({ start, end }: Span): string {
    return this.keys.slice(start, end);
  }

  /** The letters between the spaces around one. A hyphen at a line's end is no end. */
  wordAround(letter: number): Span {
    const isJoined = (at: number) =>
      at > 0 && at < this.length && (this.joint(at) === 'tight' || (at === letter + 1 && this.keys[letter] === '-'));
    let [start, end] = [letter, letter + 1];
    while (isJoined(start)) start--;
    while (isJoined(end)) end++;
    return { start, end };
  }

  sighting({ start, end }: Span): Sighting {
    let text = '';
    for (let letter = start; letter < end; letter++) {
      text += (letter > start && this.joint(letter) !== 'tight' ? ' ' : '') + this.text(letter);
    }
    return { page: this.segment(start).sheet.page, text };
  }

  private addRun(run: Run, before: Run | undefined, part: number): void {
    const { text, role } = run;
    const whole = role && WHOLES[role];
    const fillers = fillersIn(text);
    let isApart = !before || run.joint !== 'tight' || run.size !== before.size || role !== before.role;
    for (let at = 0, next = 0; at < text.length; at = next) {
      const [code, filler] = [text.codePointAt(at) as number, fillers?.get(at)];
      next = whole ? text.length : at + (filler ?? (code > 0xffff ? 2 : 1));
      const keys = whole || (filler ? FILLER : keysOf(code));
      this.add(keys, at, next, part, isApart);
      isApart = !keys;
    }
  }
}

function placeOf({ blocks }: Doc, offset: number): [block: number, cell: number] {
  const block = firstPast(blocks.length, (index) => (blocks[index] as Block).end > offset);
  return [block, Math.max(0, blocks[block]?.cells?.findIndex(({ end }) => end > offset) ?? 0)];
}

function inPageOrder(all: Segment[]): Segment[] {
  const isInFlow = ({ stream, sheet }: Segment) => stream === 'body' && !sheet.isAside;
  const flow = all.filter(isInFlow);
  const ranks = new Map(flow.map((segment, rank) => [segment, rank]));
  const byPage = groupBy(flow, ({ sheet }) => sheet.page);
  const others = all.filter((segment) => !isInFlow(segment));
  for (const segment of others) {
    const { sheet, stream, y, size } = segment;
    const isAmongLines = stream !== 'note' && !sheet.isAside;
    const below = isAmongLines ? byPage.get(sheet.page)?.find((own) => own.y > y - size / 2) : undefined;
    let page = sheet.page;
    while (page > 0 && !byPage.has(page)) page--;
    const above = byPage.get(page)?.at(-1);
    ranks.set(segment, below ? (ranks.get(below) as number) - 0.25 : (above ? (ranks.get(above) as number) : -1) + 0.5);
  }
  const tie = (a: Segment, b: Segment) =>
    a.sheet.page - b.sheet.page ||
    (a.stream === b.stream ? 0 : Number(a.sheet.isAside) - Number(b.sheet.isAside) || a.y - b.y);
  return [...flow, ...others].sort((a, b) => (ranks.get(a) as number) - (ranks.get(b) as number) || tie(a, b));
}
