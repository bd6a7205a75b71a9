// Writes a PDF's text run by run, with its marks, and keeps each run's place in it.

import type { Mark, Span } from '../base/types.js';
import type { Look, Run } from './model.js';

export class TextWriter {
  readonly marks: Mark[] = [];
  readonly runs: Run[] = [];
  length = 0;
  private readonly pieces: string[] = [];
  /** The marks that the last run had, which the next may extend. */
  private open: Mark[] = [];

  text(): string {
    return this.pieces.join('');
  }

  write(text: string): void {
    this.pieces.push(text);
    this.length += text.length;
  }

  /** No mark runs on over the start of a block or a cell. */
  closeMarks(): void {
    this.open = [];
  }

  /** Gives a later copy of a header the place of the one in the text, run for run if they are cut alike. */
  placeCopy(copy: Run[], original: Run[], whole: Span): void {
    for (const [at, run] of copy.entries()) {
      const { start, end } = (copy.length === original.length && original[at]) || whole;
      Object.assign(run, { start, end });
    }
  }

  /** Writes `text` for a run. With none, the run is left out. */
  run(run: Run, text: string, looks: readonly Look[]): Run {
    const [start, end] = [this.length, this.length + text.length];
    const placed = { ...run, start: text ? start : undefined, end: text ? end : undefined };
    this.runs.push(placed);
    if (!text) return placed;
    this.write(text);
    this.open = looks.map((look) => {
      const mark = this.open.find(({ type, value }) => type !== 'object' && type === look.type && value === look.value);
      if (!mark) this.marks.push({ start, end, ...look });
      return Object.assign(mark ?? (this.marks.at(-1) as Mark), { end });
    });
    return placed;
  }
}
