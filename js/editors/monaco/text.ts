import type { editor, IPosition, IRange } from 'monaco-editor';
import { firstPast } from '../../base/bisect.js';
import type { Span } from '../../base/types.js';

/** `EndOfLinePreference.LF`. Monaco's enums are values, and importing one would bring in a second copy of it. */
const LF = 1;

/** As a model would hold it, but for the line ends: those are LF throughout, whatever the model's are. */
export function normalize(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
}

/** A model's text at one moment, with LF line ends, and the positions of its offsets. */
export class Text {
  readonly value: string;
  readonly #lineStarts = [0];

  constructor(model: editor.ITextModel) {
    const value = model.getValue(LF);
    for (let at = value.indexOf('\n'); at >= 0; at = value.indexOf('\n', at + 1)) this.#lineStarts.push(at + 1);
    this.value = value;
  }

  offset({ lineNumber, column }: IPosition): number {
    return (this.#lineStarts[lineNumber - 1] ?? 0) + column - 1;
  }

  position(offset: number): IPosition {
    const lineNumber = firstPast(this.#lineStarts.length, (line) => (this.#lineStarts[line] ?? 0) > offset);
    return { lineNumber, column: offset - (this.#lineStarts[lineNumber - 1] ?? 0) + 1 };
  }

  range({ start, end }: Span): IRange {
    const [from, to] = [this.position(start), this.position(end)];
    return {
      startLineNumber: from.lineNumber,
      startColumn: from.column,
      endLineNumber: to.lineNumber,
      endColumn: to.column,
    };
  }
}
