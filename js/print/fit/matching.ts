// Which of the model's letters each drawn letter is.

import type { Span } from '../../base/types.js';
import { ALLOWANCES, type Step } from './allowances.js';
import type { Model } from './model.js';
import type { Printed, Segment } from './printed.js';

/** A drawn letter with no home is still open, or is only layout. */
export const OPEN = -1;
export const DROPPED = -2;
/** An allowance may stand for this many more of the model's letters than are drawn. */
const SLACK = 6;

const RULES = Object.values(ALLOWANCES);
const SAME: Step = { drawn: 1, due: 1 };

/** Some drawn letters, read as the model's from one place on. */
export interface Walk {
  drawn: Span;
  due: Span;
  steps: Step[];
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
    const { printed, model } = this;
    if (start < this.range.start || start > this.range.end || model.isWithinCharacter(start)) return undefined;
    const steps: Step[] = [];
    let [at, due] = [drawn.start, start];
    while (at < drawn.end) {
      let step = printed.keys[at] === model.keys[due] && this.isFree(due) ? SAME : undefined;
      for (let rule = 0; !step && rule < RULES.length; rule++) {
        step = RULES[rule]?.({ printed, model, drawn: at, due });
        if (step && step.due > 0 && !(this.isFree(due) && this.isFree(due + step.due - 1))) step = undefined;
      }
      if (!step) return undefined;
      steps.push(step);
      [at, due] = [at + step.drawn, due + step.due];
    }
    return model.isWithinCharacter(due)
      ? undefined
      : { drawn: { start: drawn.start, end: at }, due: { start, end: due }, steps };
  }

  /** The same, for letters that are to end at a place. */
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

  /** Takes open words from each end of a stretch, for as long as they go on from the model's letters beside it. */
  close(words: Span[], after: number | undefined, before: number | undefined): void {
    let [from, to] = [0, words.length];
    const isOpen = (word: Span) => this.next[word.start] === OPEN;
    for (let due = after; due !== undefined && from < to; from++) {
      const word = words[from] as Span;
      if (!isOpen(word)) continue;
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

  /** The same for every open stretch of some segments. Those at the ends are closed towards `ends`, if it is given. */
  closeAll(segments: Segment[], ends?: Span): void {
    let [open, after] = [[] as Span[], ends?.start];
    for (const { start, end } of segments) {
      for (let at = start; at < end; at++) {
        if (this.next[at] === OPEN) {
          const from = at;
          while (at + 1 < end && this.next[at + 1] === OPEN) at++;
          open.push(...this.words({ start: from, end: at + 1 }));
          continue;
        }
        if (open.length > 0) this.close(open, after, this.home[at] === DROPPED ? this.next[at] : this.home[at]);
        if (open.length > 0) open = [];
        after = this.next[at];
      }
    }
    this.close(open, after, ends?.end);
  }
}
