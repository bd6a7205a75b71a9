// Writes the drafts out as a Doc. What is the model's is spelt as the model spells it, and the rest as it is drawn.

import { first } from '../../base/lists.js';
import type { Block, Doc, Span } from '../../base/types.js';
import { type Look, noteKind, type Run } from '../model.js';
import { TextWriter } from '../writer.js';
import type { Draft } from './blocks.js';
import { bulletOf, tells } from './bullets.js';
import { isColumn } from './clauses.js';
import { CALL, PAGE_NUMBER, spelt } from './keys.js';
import { DROPPED, type Matching, OPEN } from './matching.js';
import type { Piece } from './pieces.js';
import { LEFT_OUT } from './printed.js';
import { TRAIT } from './traits.js';

/** Word calls type under 4 pt tiny, and a page has it under 3. In points. */
const NEARLY_TINY = 5;
const TELLING = TRAIT.superscript | TRAIT.subscript | TRAIT.tiny | TRAIT.strike | TRAIT.aside;
const SHIFTS = ['superscript', 'subscript'] as const;
const isShift = ({ type }: Look) => type === 'superscript' || type === 'subscript';

export class DraftWriter extends TextWriter {
  readonly blocks: Block[] = [];
  private table = -1;
  private column: string | undefined;
  private modelTable: number | undefined;
  /** The drawn letter that was written last in this block or cell. */
  private latest = OPEN;

  constructor(private readonly matching: Matching) {
    super();
  }

  doc(): Doc {
    return { format: 'pdf', text: this.text(), blocks: this.blocks, marks: this.marks, warnings: [] };
  }

  draft({ pieces, stream, like, modelBlock, column }: Draft): Block {
    this.column = column;
    const isRow = Boolean(like?.cells) && stream !== 'running';
    const isOtherTable = modelBlock !== undefined && this.modelTable !== undefined && like?.table !== this.modelTable;
    const isSameTable = isRow && this.blocks.at(-1)?.cells !== undefined && !isOtherTable;
    this.modelTable =
      modelBlock === undefined && isSameTable ? this.modelTable : modelBlock === undefined ? undefined : like?.table;
    const block = this.begin(isSameTable ? '\n' : '\n\n', kindOf(stream, like), like?.level ?? 0);
    if (isRow) {
      block.table = isSameTable ? this.table : ++this.table;
      block.cells = this.cells(pieces, like?.cells?.length ?? 0);
    } else {
      const [frame, body] = [pieces.filter(({ isFrame }) => isFrame), pieces.filter(({ isFrame }) => !isFrame)];
      if (!this.bullet(frame, modelBlock) && frame.length > 0) {
        block.label = this.labelOf(frame, this.words(frame));
        if (body.length > 0) this.write(' ');
      }
      block.bodyStart = this.length;
      this.words(body);
    }
    block.end = this.length;
    return block;
  }

  /** A block of the model for which nothing is drawn, or nothing more. */
  copy(index: number): void {
    const { model } = this.matching;
    const { kind, level, label, start, bodyStart, end } = model.doc.blocks[index] as Block;
    const block = this.begin('\n\n', kind, level);
    this.write(model.doc.text.slice(start, end));
    Object.assign(block, { label, bodyStart: block.start + bodyStart - start, end: this.length });
    const [from, shift] = [block.start, block.start - start];
    for (const mark of model.doc.marks) {
      if (mark.type === 'format' || mark.start >= end || mark.end <= start) continue;
      this.marks.push({
        ...mark,
        start: Math.max(from, mark.start + shift),
        end: Math.min(this.length, mark.end + shift),
      });
    }
  }

  /** Keeps letters that the text does not have, or has elsewhere. */
  leaveOut({ start, end }: Span, changes: Partial<Run>): void {
    const { printed } = this.matching;
    for (let from = start, at = start + 1; from < end; at++) {
      if (at < end && printed.run(at) === printed.run(from)) continue;
      this.runs.push({ ...this.part(from, at), start: undefined, end: undefined, ...changes });
      from = at;
    }
  }

  /** Gives the copies of a header the places of the one that was written, whose runs start at `from`. */
  repeat(from: number, block: Block, copies: Draft[]): void {
    const written = this.runs.slice(from);
    for (const run of written) run.isRunning = true;
    for (const { pieces } of copies) {
      const before = this.runs.length;
      for (const piece of pieces) this.leaveOut(piece, { isRunning: true });
      this.placeCopy(this.runs.slice(before), written, block);
    }
  }

  private begin(gap: string, kind: Block['kind'], level: number): Block {
    if (this.blocks.length > 0) this.write(gap);
    const start = this.length;
    this.blocks.push({ start, end: start, kind, label: null, bodyStart: start, level });
    return this.blocks.at(-1) as Block;
  }

  private cells(pieces: Piece[], count: number): Span[] {
    const byCell: Piece[][] = [];
    for (const piece of pieces) {
      while (byCell.length <= piece.cell) byCell.push([]);
      byCell.at(-1)?.push(piece);
    }
    return Array.from({ length: Math.max(count, byCell.length) }, (_, cell) => {
      if (cell > 0) this.write('\t');
      const start = this.length;
      this.words(byCell[cell] ?? []);
      return { start, end: this.length };
    });
  }

  /** Writes the model's bullet, and says so, if the page has a print of it, or lacks one that nobody would miss. */
  private bullet(frame: Piece[], modelBlock: number | undefined): boolean {
    const { model, allowed } = this.matching;
    const block = model.doc.blocks[modelBlock ?? -1];
    const [own, [drawn]] = [block ? bulletOf(model.doc, block) : '', frame];
    const isThere = drawn
      ? frame.length === 1 && allowed.get(drawn.start) === 'bullet'
      : block && !tells(model.doc, block, own);
    if (!block || !own || !isThere || model.doc.format === 'markdown') return false;
    const whole = model.doc.text.slice(block.start, block.bodyStart);
    if (drawn) this.run(this.part(drawn.start, drawn.end), whole.trimEnd(), []);
    this.write(drawn ? whole.slice(whole.trimEnd().length) : whole);
    return true;
  }

  private labelOf(frame: Piece[], text: string): string | null {
    const { model, printed, allowed } = this.matching;
    const { slot, start, segment } = first(frame);
    if (allowed.get(start) === 'bullet') return null;
    if (slot?.isLabel) return text === model.text(slot.start, slot.end) ? model.block(slot.start).label : text;
    return printed.doc.blocks[segment.block]?.label ?? null;
  }

  /** Gives what it wrote. */
  private words(pieces: Piece[]): string {
    const { printed, home } = this.matching;
    this.closeMarks();
    this.latest = OPEN;
    let all = '';
    for (const { start, end, lot } of pieces) {
      const plain = lot === 'same' ? this.plainText(start, end) : undefined;
      if (plain !== undefined) {
        const space = this.latest !== OPEN && this.isSpaced(this.latest, start) ? ' ' : '';
        this.write(space);
        this.run(this.part(start, end), plain, printed.run(start).looks);
        all += space + plain;
        this.latest = end - 1;
        continue;
      }
      let [from, text, looks] = [start, '', [] as Look[]];
      const flush = (to: number) => {
        if (to > from) this.run(this.part(from, to), text, looks);
        all += text;
        [from, text] = [to, ''];
      };
      for (let at = start; at < end; at++) {
        const own = this.spelling(at);
        const isLeftOut = !own && (home[at] === DROPPED || home[at] === OPEN) && printed.text(at) !== '';
        const its = own ? this.looksOf(at) : looks;
        const space = own && this.latest !== OPEN && this.isSpaced(this.latest, at) ? ' ' : '';
        if (
          isLeftOut ||
          printed.run(at) !== printed.run(from) ||
          (its !== looks && JSON.stringify(its) !== JSON.stringify(looks))
        )
          flush(at);
        if (isLeftOut) {
          flush(at + 1);
          continue;
        }
        if (text) text += space;
        else if (space) this.write(space);
        if (!text) all += space;
        [text, looks] = [text + own, its];
        this.latest = at;
      }
      flush(end);
    }
    return all;
  }

  /** Most lines are one run that is drawn just as the model has it, and need no look at each letter. */
  private plainText(start: number, end: number): string | undefined {
    const { printed, model, home, next } = this.matching;
    const [run, from, to] = [printed.run(start), home[start] as number, next[end - 1] as number];
    if (run !== printed.run(end - 1) || to - from !== end - start || run.looks.some(isShift)) return undefined;
    const drawn = run.text.slice(printed.from[start], printed.to[end - 1]);
    const isSame = drawn === model.doc.text.slice(model.from[from], model.to[to - 1]);
    return isSame && !model.hasAny(from, to, TELLING) ? drawn : undefined;
  }

  private part(from: number, to: number): Run {
    const { printed } = this.matching;
    const run = printed.run(from);
    const [start, end] = [printed.from[from] as number, printed.to[to - 1] as number];
    return {
      ...run,
      isRunning: undefined,
      role:
        LEFT_OUT.some((role) => role === run.role) || (run.role === 'page number' && this.isTyped(from))
          ? undefined
          : run.role,
      text: run.text.slice(start, end),
      edges: run.edges.slice(start, end + 1),
      joint: printed.joint(from),
    };
  }

  /** Whether the model has a figure where the reader saw a page's number, as in "draft 2" and "draft 3" on two pages. */
  private isTyped(at: number): boolean {
    const { model, home, next } = this.matching;
    const places = home[at] === OPEN ? [next[at - 1] ?? OPEN, (home[at + 1] ?? OPEN) - 1] : [home[at] as number];
    return places.some((due) => /\d/.test(model.keys[due] ?? ''));
  }

  /** Whether a new letter is within a word whose small letters a style prints as capitals. */
  private isInStyledWord(at: number): boolean {
    const { printed, model, home } = this.matching;
    let before = at;
    while (!printed.startsWord(before) && home[before] === OPEN) before--;
    const due = home[before] as number;
    return (
      due >= 0 && model.has(due, TRAIT.capitals) && /\p{Ll}/u.test(model.text(due, Math.min(due + 2, model.length)))
    );
  }

  private hasMoved(call: number): boolean {
    const { printed, model } = this.matching;
    return model.doc.format === 'docx' && [...model.calls.values()].includes(spelt(printed.text(call)));
  }

  private spelling(at: number): string {
    const { printed, model, home, next, allowed } = this.matching;
    const [drawn, due] = [printed.text(at), home[at] as number];
    const { role, start, reads } = printed.run(at);
    if (due === DROPPED) return '';
    if (allowed.get(at) === 'bullet') return drawn;
    if (due === OPEN) {
      // A call that went to another place is spelt out, since those of a Word file are passed over.
      if (role === 'call') return this.hasMoved(at) ? drawn : CALL;
      if (reads && !this.isTyped(at)) return reads;
      if (this.isInStyledWord(at)) return drawn.toLowerCase();
      return start === undefined && (role === 'hyphen' || role === 'leader') ? '' : drawn;
    }
    if (this.latest === at - 1 && home[at - 1] === due && next[at - 1] === next[at]) return '';
    if (model.print && reads && model.keys[due] === PAGE_NUMBER) return reads;
    const own = model.text(due, next[at] as number);
    if (own === drawn || printed.keys[at] !== model.keys[due] || allowed.has(at) || model.has(due, TRAIT.capitals))
      return own;
    // Word does not say that a list's labels are in capitals. But (a) is not (A), nor iv IV.
    const slot = model.slot(due);
    if (slot.isLabel && /(?![IVXLCDM]+\b)\b(?!(.)\1*\b)[A-Z]{2}/.test(model.keys.slice(slot.start, slot.end)))
      return own;
    const isLower = (text: string) => text !== text.toUpperCase();
    return !drawn || isLower(own) === isLower(drawn) ? own : isLower(drawn) ? own.toLowerCase() : own.toUpperCase();
  }

  /** A space that is drawn is there, and one between letters that touch is not. The model settles all others. */
  private isSpaced(before: number, at: number): boolean {
    const { printed, model, home, next } = this.matching;
    const joint = before === at - 1 ? printed.joint(at) : 'unsure';
    const due = home[at] as number;
    if (due >= 0 && next[before] === due) {
      const between = model.before(due);
      const isPlain =
        printed.keys[at] === model.keys[due] &&
        printed.keys[before] === model.keys[due - 1] &&
        printed.keys[at] !== CALL;
      if (isPlain && joint === 'tight' && between === ' ') return false;
      return (isPlain && joint === 'space' && between === '') || (between !== '' && /\s/.test(between));
    }
    // A tab may take no room.
    const beside = due >= 0 ? due : (next[before] as number);
    const isAtTab = beside > 0 && !model.startsBlock(beside) && model.before(beside).includes('\t');
    if (joint === 'tight' || joint === 'space') return joint === 'space' || isAtTab;
    const [from, to] = [printed.offset(before), printed.offset(at)];
    const isNeighbour = from >= 0 && to > from && to - from <= printed.text(before).length;
    return !isNeighbour;
  }

  /** A page does not always show how a word was set, so the model is believed unless that could change a figure. */
  private looksOf(at: number): Look[] {
    const { printed, model, home } = this.matching;
    const [{ looks, size, role }, due] = [printed.run(at), home[at] as number];
    if (due < 0 ? role === 'call' && !this.hasMoved(at) : model.keys[due] === CALL) {
      return [{ type: 'object', value: noteKind(printed.text(at)) }];
    }

    if (due < 0 || (!model.has(due, TELLING) && !looks.some(isShift))) return looks;
    if (model.slot(due).isLabel) return looks.filter((look) => !isShift(look));

    const isDigit = (letter: number) => /\d/.test(printed.keys[letter] ?? '') && home[letter] === due + letter - at;
    let digits = at;
    while (isDigit(digits) && isDigit(digits - 1) && model.before(due + digits - at) === '') digits--;
    const isInFigure =
      digits < at && !printed.has(digits, 'superscript') && !model.has(due + digits - at, TRAIT.superscript);
    const isShifted = looks.some(isShift);
    const kept = looks.filter((look) => (isShift(look) ? isInFigure : look.type !== 'strike' || !isShifted));
    if (!isInFigure) kept.push(...SHIFTS.filter((type) => model.has(due, TRAIT[type])).map((type) => ({ type })));
    if (isShifted && model.has(due, TRAIT.strike)) kept.push({ type: 'strike' });
    for (const own of model.asidesOf(due)) kept.push({ type: 'aside', value: (isColumn(own) && this.column) || own });
    const isTiny = model.has(due, TRAIT.tiny) && size < NEARLY_TINY && !printed.has(at, 'invisible');
    return isTiny ? [...kept, { type: 'invisible', value: 'tiny' }] : kept;
  }
}

function kindOf(stream: Draft['stream'], like: Block | undefined): Block['kind'] {
  if (stream === 'running') return stream;
  if (like?.cells) return 'row';
  if (stream === 'note') return stream;
  return like?.kind === 'heading' || like?.kind === 'item' ? like.kind : 'paragraph';
}
