// Cuts a block's text into runs that look alike, by painting each UTF-16 unit and reading off the runs.

import { isLikeWord } from '../base/change-set.js';
import { OBJECT } from '../base/objects.js';
import type { Block, Mark, Span } from '../base/types.js';
import { decodeEntities } from './entities.js';
import { type Segment, STYLE } from './model.js';
import { objectAt, pictureAt } from './objects.js';
import { withSigns } from './space.js';
import type { Version } from './version.js';

const STYLE_BITS = 0x1ffff;
const HIDDEN = 1 << 17;
const BREAK = 1 << 18;
const CHANGED = 1 << 19;
const MOVED = 1 << 20;
const SIGNED = 1 << 21;
/** A segment starts here even if nothing looks different. */
const CUT = 1 << 22;

/** White space that is anything but one space. */
const LOOSE_SPACE = /[\t\r\n][ \t\r\n]*| [ \t\r\n]+/g;
/** Looking for these is faster than the pattern, which stops at every space. */
const LOOSE_STARTS = ['\n', '  ', '\t', '\r'];
/** Between two such characters, a line end in the source stands for no space. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3001-\u303f\uff01-\uff60]/u;

/** What happened to a block, in the order to apply it. An empty span only cuts. */
export type Stroke = Span & { state: Segment['state']; showsSpace?: boolean };

/** Bits of `STYLE` for a place that is pointed out, though its text did not change. */
export type Accent = Span & { style: number };

export class Canvas {
  private readonly block: Block;
  private readonly source: string;
  /** Most blocks are plain throughout, and never need it. */
  private painted: number[] | undefined;
  private readonly isMarkdown: boolean;

  constructor(
    private readonly version: Version,
    private readonly index: number,
    strokes: readonly Stroke[],
    accents: readonly Accent[],
  ) {
    const block = version.block(index);
    this.block = block;
    this.source = version.doc.text.slice(block.start, block.end);
    this.isMarkdown = version.doc.format === 'markdown';

    for (const stroke of strokes) {
      const span = this.within(stroke);
      this.apply(span, { kept: 0, changed: CHANGED, moved: MOVED }[stroke.state], CHANGED | MOVED);
      this.cut(span);
      if (stroke.showsSpace) this.applyWhere(span, SIGNED, (at) => /\s/.test(this.source.charAt(at)));
    }
    for (const reference of version.references.get(index) ?? []) this.cut(this.within(reference));
    if (version.marks.has(index)) this.applyStyles(version.marksIn(index));
    for (let start = this.source.indexOf(OBJECT); start >= 0; start = this.source.indexOf(OBJECT, start + 1)) {
      const kind = objectAt(version, block.start + start);
      if (!kind) continue;
      this.apply({ start, end: start + 1 }, kind === 'note' ? STYLE.noteReference : STYLE.object, STYLE_BITS);
      this.cut({ start, end: start + 1 });
    }

    const isWhollyChanged = strokes.some(({ start, end }) => start <= block.start && end >= block.end);
    for (const syntax of version.structure.syntax(index)) {
      // A fence adds nothing to a code block that is new or gone as a whole.
      const isTelling = syntax.shown === 'where-changed' && !(block.kind === 'code' && isWhollyChanged);
      if (syntax.shown === 'quietly' || (isTelling && this.isEdited(syntax)))
        this.apply(syntax, STYLE.quiet, STYLE_BITS);
      else if (syntax.shown !== 'as-line-break') this.apply(syntax, HIDDEN);
      else if (!isWhollyChanged && this.isEdited(syntax))
        this.apply(this.withSignedEnd(syntax), STYLE.quiet | BREAK, STYLE_BITS);
      else this.apply(syntax, HIDDEN | BREAK);
    }

    // A line break that was cut in two would be drawn twice.
    const isDivisible = (at: number) => !((this.paint[at] as number) & BREAK);
    for (const accent of accents) {
      const { start, end } = this.within(accent);
      this.applyWhere({ start, end }, accent.style, isDivisible);
      this.applyWhere({ start: end, end: end + 1 }, CUT, isDivisible);
    }
  }

  /** The segments of a part of the block, such as its body or a cell. */
  segments(part: Span): Segment[] {
    const { painted } = this;
    const within = this.within(part);
    const segments: Segment[] = [];
    for (let start = within.start, end = start; start < within.end; start = end) {
      const bits = (painted?.[start] ?? 0) & ~CUT;
      end = painted ? start + 1 : within.end;
      while (end < within.end && painted?.[end] === bits) end++;
      const text = (bits & HIDDEN ? '' : this.shown(start, end, bits)) + (bits & BREAK ? '\n' : '');
      if (!text) continue;
      const segment: Segment = {
        side: this.version.side,
        start: this.block.start + start,
        end: this.block.start + end,
        text,
        style: bits & STYLE_BITS,
        state: bits & CHANGED ? 'changed' : bits & MOVED ? 'moved' : 'kept',
        notes: [],
      };
      const picture = bits & STYLE.object && pictureAt(this.version, segment.start);
      if (picture) segment.picture = picture;
      if (bits & SIGNED) segment.signs = withSigns(this.source.slice(start, end));
      segments.push(segment);
    }
    return segments;
  }

  private get paint(): number[] {
    this.painted ??= new Array<number>(this.source.length + 1).fill(0);
    return this.painted;
  }

  private shown(start: number, end: number, bits: number): string {
    const { source, block } = this;
    if (bits & STYLE.noteReference) return this.version.noteNumber(block.start + start);
    if (bits & STYLE.object) return objectAt(this.version, block.start + start) === 'picture' ? 'Picture' : 'Object';
    const text = source.slice(start, end);
    if (block.kind === 'code' || block.kind === 'markup') return text.replace(/\r\n?/g, '\n');
    // Here a line ends only where the author ended it.
    if (isLikeWord(this.version.doc)) return text.replace(/[ \t]+/g, ' ');
    const reflowed = this.reflowed(text, start);
    return this.isMarkdown && !(bits & (STYLE.code | STYLE.quiet)) ? decodeEntities(reflowed) : reflowed;
  }

  private reflowed(text: string, start: number): string {
    if (!LOOSE_STARTS.some((space) => text.includes(space))) return text;
    return text.replace(LOOSE_SPACE, (space, at: number) => {
      const [before = '', after = ''] = [this.source[start + at - 1], this.source[start + at + space.length]];
      return space.includes('\n') && UNSPACED.test(before) && UNSPACED.test(after) ? '' : ' ';
    });
  }

  /** Whether a change covers part of the span, or the other version has one at a point inside it. */
  private isEdited({ start, end }: Span): boolean {
    return this.paint.slice(start, end).some((bits, at) => bits & CHANGED || (at > 0 && bits & CUT));
  }

  /** A hard break with the line end after it, if both are shown as signs, so that they stay on one line. */
  private withSignedEnd({ start, end }: Span): Span {
    while (
      /[\r\n]/.test(this.source.charAt(end)) &&
      (this.paint[start] as number) & (this.paint[end] as number) & SIGNED
    )
      end++;
    return { start, end };
  }

  private within(span: Span): Span {
    return this.version.within(this.index, span);
  }

  private apply({ start, end }: Span, bits: number, clear = 0): void {
    const { paint } = this;
    for (let at = start; at < end; at++) paint[at] = ((paint[at] as number) & ~clear) | bits;
  }

  private applyWhere({ start, end }: Span, bits: number, holds: (at: number) => boolean): void {
    for (let at = start; at < end; at++) if (holds(at)) this.paint[at] = (this.paint[at] as number) | bits;
  }

  /** Marks can nest to any depth, so each style goes on from where it has reached. */
  private applyStyles(marks: readonly Mark[]): void {
    const reached: Partial<Record<Mark['type'], number>> = {};
    for (const { type, start, end } of [...marks].sort((a, b) => a.start - b.start)) {
      const from = Math.max(start, reached[type] ?? 0);
      if (type in STYLE && type !== 'object') this.apply({ start: from, end }, STYLE[type as keyof typeof STYLE]);
      reached[type] = Math.max(from, end);
    }
  }

  private cut({ start, end }: Span): void {
    for (const at of [start, end]) this.paint[at] = (this.paint[at] as number) | CUT;
  }
}
