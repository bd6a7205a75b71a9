// The version that a PDF is fitted to, as the letters that a page would show of it.

import { NOTE_KINDS } from '../../base/objects.js';
import type { Block, Doc, Span } from '../../base/types.js';
import type { Print } from '../model.js';
import { CALL, ECHO, EQUATION, FILLER, fillersIn, keysOf, Letters, PAGE_NUMBER, spelt, UNPRINTED } from './keys.js';
import { TRAIT, traitsOf } from './traits.js';

/** A block's label, its body, or one of its cells. `start` and `end` count letters. */
export interface Slot extends Span {
  block: number;
  cell: number;
  isLabel: boolean;
}

/** Each of these stretches is one letter. */
const WHOLES: [trait: number, key: string][] = [
  [TRAIT.call, CALL],
  [TRAIT.pageNumber, PAGE_NUMBER],
  [TRAIT.echo, ECHO],
  [TRAIT.equation, EQUATION],
];
const ANY_WHOLE = WHOLES.reduce((all, [trait]) => all | trait, 0);

export class Model extends Letters {
  /** The letters of the body and the notes come first, and those of the headers and footers after. */
  readonly body: Span;
  readonly running: Span;
  /** Each block's letters. */
  readonly blocks: Span[] = [];
  /** The label that each call should show, in keys. */
  readonly calls = new Map<number, string>();
  /** The first block of the endnotes. */
  readonly firstEndnote: number;
  readonly hasFloats: boolean;
  readonly countsLines: boolean;
  /** The keys of each block, with its label and without, and of each label. */
  private names: Set<string> | undefined;
  private readonly firstNote: number;
  private readonly slots: Slot[] = [];
  private readonly traits: Uint32Array;
  /** By the offset of each character in a merged cell, how many columns that covers. */
  private readonly merged = new Map<number, number>();

  private readonly asides = new Map<number, string[]>();

  constructor(
    readonly doc: Doc,
    readonly print: Print | undefined,
  ) {
    super(doc.text.length);
    this.traits = traitsOf(doc, print);
    this.countsLines = doc.marks.some(({ value }) => value?.startsWith('page line numbers'));
    this.hasFloats = this.traits.some((traits) => traits & TRAIT.floating);
    for (const { start, end, type, value = '' } of doc.marks) {
      for (let at = start; type === 'aside' && at < end; at++)
        this.asides.set(at, [...(this.asides.get(at) ?? []), value]);
      const columns = Number(/^merged: (\d+) columns/.exec(value)?.[1]);
      for (let at = start; columns && at < end; at++) this.merged.set(at, columns);
    }
    for (const [index, block] of doc.blocks.entries()) {
      const start = this.length;
      if (block.label !== null) this.addSlot(labelOf(doc, block), index, 0, true);
      const parts = block.kind === 'markup' ? [] : (block.cells ?? [{ start: block.bodyStart, end: block.end }]);
      for (const [cell, part] of parts.entries()) {
        this.addSlot({ start: Math.max(part.start, block.bodyStart), end: part.end }, index, cell, false);
      }
      this.blocks.push({ start, end: this.length });
    }
    this.seal();
    const end = this.blocks[doc.blocks.findLastIndex(({ kind }) => kind !== 'running')]?.end ?? 0;
    [this.body, this.running] = [
      { start: 0, end },
      { start: end, end: this.length },
    ];

    const notes = [...doc.blocks.entries()].filter(([, { kind, label }]) => kind === 'note' && label !== null);
    const marks = NOTE_KINDS.map((name) => doc.marks.filter(({ value }) => value === name));
    const labels = new Map(marks.flat().map(({ start }, at) => [start, spelt(notes[at]?.[1].label ?? '')]));
    for (const { index } of this.keys.matchAll(/\ufffc/g))
      this.calls.set(index, labels.get(this.from[index] as number) ?? '');
    this.firstNote = (doc.format === 'docx' && notes[0]?.[0]) || Infinity;
    this.firstEndnote = (doc.format === 'docx' && notes[marks[0]?.length ?? 0]?.[0]) || Infinity;
  }

  slot(letter: number): Slot {
    return this.slots[this.part[letter] as number] as Slot;
  }

  block(letter: number): Block {
    return this.doc.blocks[this.slot(letter).block] as Block;
  }

  has(letter: number, trait: number): boolean {
    return ((this.traits[this.from[letter] ?? -1] ?? 0) & trait) !== 0;
  }

  /** What stands between a letter and the one before, such as a space, a picture or Markdown's delimiters. */
  before(letter: number): string {
    return this.doc.text.slice(this.to[letter - 1] ?? 0, this.from[letter] ?? this.doc.text.length);
  }

  /** Whether any character from one letter to another has one of these traits. */
  hasAny(start: number, end: number, trait: number): boolean {
    for (let at = this.from[start] as number; at < (this.to[end - 1] as number); at++)
      if ((this.traits[at] as number) & trait) return true;
    return false;
  }

  follows(letter: number, trait: number): boolean {
    const between = this.traits.subarray(this.to[letter - 1] ?? 0, this.from[letter]);
    return between.some((traits) => traits & trait);
  }

  /** Whether it is the second key of a character such as é. */
  isWithinCharacter(letter: number): boolean {
    return letter > 0 && this.from[letter] === this.from[letter - 1];
  }

  startsBlock(letter: number): boolean {
    return letter >= this.length || this.blocks[this.slot(letter).block]?.start === letter;
  }

  /** A Word file's notes come last, and may hold tables. */
  isInNote(letter: number): boolean {
    return this.block(letter).kind === 'note' || this.slot(letter).block > this.firstNote;
  }

  isInTable(letter: number): boolean {
    return this.block(letter).cells !== undefined || this.has(letter, TRAIT.column);
  }

  /** The first letter of the table that has this one. */
  tableStart(letter: number): number {
    const { table } = this.block(letter);
    let start = letter;
    const isOfTable = (at: number) =>
      this.isInTable(at) && (this.block(at).table ?? table) === (table ?? this.block(at).table);
    while (start > 0 && isOfTable(start - 1)) start = this.slot(start - 1).start;
    return start;
  }

  /** Whether some keys spell a whole block of the body, or its label, or the rest. */
  hasBlock(keys: string): boolean {
    const own = () => [...this.blocks, ...this.slots].filter(({ end }) => end <= this.body.end);
    this.names ??= new Set(own().map(({ start, end }) => this.keys.slice(start, end)));
    return this.names.has(keys);
  }

  /** Where cells hold whole clauses, each paragraph is a block, and the rows are not known. */
  sharesRow(one: Slot, other: Slot): boolean {
    return one.block === other.block
      ? one.cell !== other.cell
      : [one, other].every(({ start }) => this.has(start, TRAIT.column));
  }

  /** What a Word file says of a letter beside its text, such as the column that its clause is in. */
  asidesOf(letter: number): string[] {
    return this.asides.get(this.from[letter] as number) ?? [];
  }

  /** How many columns a cell covers. */
  widthOf({ start, block, cell }: Slot): number {
    const { cells = [] } = this.doc.blocks[block] as Block;
    const next = cells.findIndex((own, at) => at > cell && own.start < own.end);
    const widest = (next < 0 ? cells.length : next) - cell;
    return Math.min(widest, this.merged.get(this.from[start] as number) ?? 1);
  }

  /** The text of some letters, with plain spaces. */
  text(start: number, end: number): string {
    let text = '';
    for (let letter = start; letter < end; letter++) {
      if (this.isWithinCharacter(letter)) continue;
      if (letter > start && /\s/.test(this.before(letter))) text += ' ';
      const own = this.keys[letter] === CALL ? CALL : this.doc.text.slice(this.from[letter], this.to[letter]);
      text += own.length > 1 ? own.replace(/[^\S\ufeff]+/g, ' ') : own;
    }
    return text;
  }

  private addSlot({ start, end }: Span, block: number, cell: number, isLabel: boolean): void {
    const { text } = this.doc;
    const slot = { start: this.length, end: this.length, block, cell, isLabel };
    const [fillers, part] = [fillersIn(text.slice(start, end)), this.slots.push(slot) - 1];
    // What is not printed goes with the letter before it, or else with the one after.
    let [isApart, unprintedFrom] = [true, undefined as number | undefined];
    for (let at = start, next = at; at < end; at = next) {
      const traits = this.traits[at] as number;
      const whole = traits & ANY_WHOLE ? WHOLES.find(([trait]) => traits & trait) : undefined;
      const [code, filler] = [text.codePointAt(at) as number, fillers?.get(at - start)];
      const isObject = text[at] === CALL;
      next = at + (filler ?? (code > 0xffff ? 2 : 1));
      while (whole && !isObject && next < end && (this.traits[next] as number) & whole[0]) next++;
      const isLeftOut = traits & TRAIT.unprinted || (isObject && !whole);
      const keys = whole ? whole[1] : isLeftOut ? '' : filler ? FILLER : keysOf(code);
      if (keys) {
        this.add(keys, unprintedFrom ?? at, next, part, isApart);
        isApart = false;
        unprintedFrom = undefined;
      } else if (isLeftOut || text[at] === ' ' || !UNPRINTED.test(text.slice(at, next))) {
        isApart ||= !isLeftOut;
      } else if (isApart) {
        unprintedFrom ??= at;
      } else {
        this.extendLast(next);
      }
    }
    if (unprintedFrom !== undefined && this.length > slot.start) this.extendLast(end);
    slot.end = this.length;
  }

  private extendLast(end: number): void {
    for (let letter = this.length - 1; this.from[letter] === this.from[this.length - 1]; letter--)
      this.to[letter] = end;
  }
}

/** Markdown has more in a block's frame than a page shows. */
function labelOf({ format, text }: Doc, { start, bodyStart, label }: Block): Span {
  const at = format === 'markdown' ? text.slice(start, bodyStart).indexOf(label ?? '') : -1;
  return at < 0 ? { start, end: bodyStart } : { start: start + at, end: start + at + (label?.length ?? 0) };
}
