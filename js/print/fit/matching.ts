// Which of the model's letters each drawn letter is.

import { first, last } from '../../base/lists.js';
import type { Span } from '../../base/types.js';
import { ALLOWANCES, BETWEEN_BLOCKS, type Step } from './allowances.js';
import type { Model } from './model.js';
import type { Printed, Segment } from './printed.js';
import { TRAIT } from './traits.js';

/** A drawn letter with no home is still open, or is only layout. */
export const OPEN = -1;
export const DROPPED = -2;
/** An allowance may stand for this many more of the model's letters than are drawn. */
const SLACK = 6;

const [FIRST_RULES, RULES] = [Object.values(BETWEEN_BLOCKS), Object.values(ALLOWANCES)];

/** Some drawn letters, read as the model's from one place on. */
export interface Walk {
  drawn: Span;
  due: Span;
  steps: Step[];
}

/** Open words, and where the model's letters end that are drawn before them, and start that are drawn after. */
export interface Gap {
  words: Span[];
  after: number | undefined;
  before: number | undefined;
}

export class Matching {
  /** For each drawn letter: the first of the model's that it stands for, and the one after the last. */
  readonly home: Int32Array;
  readonly next: Int32Array;
  /** For each of the model's letters, the drawn one, or OPEN. */
  readonly owner: Int32Array;
  /** The drawn letters that needed one of these allowances. */
  readonly allowed = new Map<number, NonNullable<Step['kind']>>();
  /** The model's letters that are on offer. */
  range: Span;

  constructor(
    readonly printed: Printed,
    readonly model: Model,
  ) {
    this.home = new Int32Array(printed.length).fill(OPEN);
    this.next = new Int32Array(printed.length).fill(OPEN);
    this.owner = new Int32Array(model.length).fill(OPEN);
    this.range = model.body;
  }

  isFree(letter: number): boolean {
    return letter >= this.range.start && letter < this.range.end && this.owner[letter] === OPEN;
  }

  /** The model's letters from a segment's first that was met to its last. Undefined if none was. */
  extent({ start, end }: Segment): Span | undefined {
    const { next, home } = this;
    let [head, tail] = [start, end - 1];
    while (head < end && next[head] === OPEN) head++;
    while (tail > head && next[tail] === OPEN) tail--;
    if (head === end) return undefined;
    return {
      start: home[head] === DROPPED ? (next[head] as number) : (home[head] as number),
      end: next[tail] as number,
    };
  }

  /** Undefined unless all of the drawn letters are accounted for. */
  walk(drawn: Span, start: number): Walk | undefined {
    const { model } = this;
    if (start < this.range.start || start > this.range.end || model.isWithinCharacter(start)) return undefined;
    const steps: Step[] = [];
    let [at, due] = [drawn.start, start];
    while (at < drawn.end) {
      const step =
        (model.startsBlock(due) ? this.allowance(FIRST_RULES, at, due) : undefined) ??
        this.same(at, drawn.end, due) ??
        this.allowance(RULES, at, due);
      if (!step) return undefined;
      steps.push(step);
      [at, due] = [at + step.drawn, due + step.due];
    }
    if (model.isWithinCharacter(due) || this.cutsLabel(drawn.start, start) || this.cutsLabel(at, due)) return undefined;
    return { drawn: { start: drawn.start, end: at }, due: { start, end: due }, steps };
  }

  /** As many letters as are the same on both sides, within one of the model's slots. */
  private same(drawn: number, end: number, due: number): Step | undefined {
    const { printed, model } = this;
    const most = this.isFree(due) ? Math.min(end - drawn, model.slot(due).end - due) : 0;
    let length = 0;
    while (
      length < most &&
      printed.keys[drawn + length] === model.keys[due + length] &&
      this.owner[due + length] === OPEN
    )
      length++;
    return length > 0 ? { drawn: length, due: length, kind: 'same' } : undefined;
  }

  /** The label "9." is not the start of "9.4". */
  private cutsLabel(drawn: number, due: number): boolean {
    const { printed, model } = this;
    if (model.startsWord(due) || !/[\d.()]{2}/.test(model.keys.slice(due - 1, due + 1))) return false;
    return drawn < printed.length && (/gap|space/.test(printed.joint(drawn)) || printed.isInFrame(drawn));
  }

  private allowance(rules: typeof RULES, drawn: number, due: number): Step | undefined {
    for (const rule of rules) {
      const step = rule({ printed: this.printed, model: this.model, drawn, due });
      if (step && (step.due === 0 || (this.isFree(due) && this.isFree(due + step.due - 1)))) return step;
    }
    return undefined;
  }

  /** The same as `walk`, for letters that are to end at a place. */
  walkTo(drawn: Span, end: number): Walk | undefined {
    const length = drawn.end - drawn.start;
    let reach = 0;
    while (reach < length + SLACK && this.isFree(end - reach - 1)) reach++;
    const lengths = Array.from({ length: reach + 1 }, (_, own) => own).sort(
      (a, b) => Math.abs(a - length) - Math.abs(b - length),
    );
    for (const own of lengths) {
      const walk = this.walk(drawn, end - own);
      if (walk?.due.end === end && walk.drawn.end === drawn.end) return walk;
    }
    return undefined;
  }

  /** Says whether there was a walk to take. */
  take(walk: Walk | undefined): walk is Walk {
    if (!walk) return false;
    let [at, due] = [walk.drawn.start, walk.due.start];
    for (const step of walk.steps) {
      if (step.kind === 'same') {
        for (const end = at + step.drawn; at < end; this.next[at++] = ++due) {
          this.home[at] = due;
          this.owner[due] = at;
        }
        continue;
      }
      if (step.kind) this.allowed.set(at, step.kind);
      for (let own = 0; own < step.due; own++) this.owner[due + own] = at;
      for (const end = at + step.drawn; at < end; at++) {
        this.home[at] = step.due > 0 || step.kind === 'bullet' ? due : DROPPED;
        this.next[at] = due + step.due;
      }
      due += step.due;
    }
    return true;
  }

  /** The words of some drawn letters. */
  words({ start, end }: Span): Span[] {
    const words: Span[] = [];
    for (let at = start; at < end; at = (words.at(-1) as Span).end)
      words.push({ start: at, end: Math.min(end, this.printed.wordEnd(at)) });
    return words;
  }

  /** Takes the open words at each end of every gap, for as long as they go on from the model's letters beside it. */
  close(segments: Segment[], ends?: Span): void {
    for (const { words, after, before } of this.gaps(segments, ends)) {
      let [from, to] = [0, words.length];
      for (let due = after; due !== undefined && from < to; from++) {
        const word = words[from] as Span;
        // An allowance may have taken several.
        if (this.next[word.start] !== OPEN) continue;
        const walk = this.walk(word, due);
        if (!this.take(walk)) break;
        due = walk.due.end;
      }
      for (let due = before; due !== undefined && to > from; to--) {
        const walk = this.walkTo(words[to - 1] as Span, due);
        if (!this.take(walk)) break;
        due = walk.due.start;
      }
    }
  }

  /** Goes on letter by letter into the edited words, so that "Di?erant" for "Different" is only one letter wrong. */
  closeFinely(segments: Segment[], ends?: Span): void {
    const { model } = this;
    for (const { words, after, before } of this.gaps(segments, ends)) {
      if (after === undefined || !before || !this.isFree(after) || before <= after || before > model.slot(after).end)
        continue;
      const isPlain = (due: number) => this.isFree(due) && !model.slot(due).isLabel && !model.has(due, TRAIT.volatile);
      const [head, tail] = [first(words), last(words)];
      for (let [at, due] = [head.start, after]; at < head.end && isPlain(due); ) {
        const walk = this.walk({ start: at, end: at + 1 }, due);
        if (!walk || walk.due.end === due || !this.take(walk)) break;
        [at, due] = [walk.drawn.end, walk.due.end];
      }
      for (let [at, due] = [tail.end, before]; at > tail.start && this.next[at - 1] === OPEN && isPlain(due - 1); ) {
        const walk = this.walkTo({ start: at - 1, end: at }, due);
        if (!walk || walk.due.start === due || !this.take(walk)) break;
        [at, due] = [at - 1, walk.due.start];
      }
    }
  }

  /** The stretches of open words in some segments. Those at the ends have only `ends` beside them, if that is given. */
  gaps(segments: Segment[], ends?: Span): Gap[] {
    const gaps: Gap[] = [];
    let [open, after] = [undefined as Gap | undefined, ends?.start];
    for (const { start, end } of segments) {
      for (let at = start; at < end; at++) {
        if (this.next[at] !== OPEN) {
          if (open) open.before = this.home[at] === DROPPED ? this.next[at] : this.home[at];
          open = undefined;
          after = this.next[at];
          continue;
        }
        const from = at;
        while (at + 1 < end && this.next[at + 1] === OPEN) at++;
        open ??= gaps[gaps.push({ words: [], after, before: ends?.end }) - 1] as Gap;
        open.words.push(...this.words({ start: from, end: at + 1 }));
      }
    }
    return gaps;
  }
}
