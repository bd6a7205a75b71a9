// parse5, made to take a run of text at once. By itself it makes a token of every word and of every space, which is
// most of its time on prose. This leans on its inner parts, so its version is pinned, and tests compare the two.

import { type DefaultTreeAdapterMap, Parser, type ParserOptions, Tokenizer } from 'parse5';

/** It starts with a word: only white space by itself is read otherwise in a table or a head. */
const RUN = /[^<&\0-\x20\ud800-\udfff][^<&\0\r\ud800-\udfff]*/y;

class RunTokenizer extends Tokenizer {
  protected override _stateData(codePoint: number): void {
    RUN.lastIndex = this.preprocessor.pos;
    const [run] = RUN.exec(this.preprocessor.html) ?? [];
    if (run === undefined) super._stateData(codePoint);
    else {
      this._emitChars(run);
      this.preprocessor.pos += run.length - 1;
    }
  }
}

export function parse(
  markup: string,
  options: ParserOptions<DefaultTreeAdapterMap>,
): DefaultTreeAdapterMap['document'] {
  const parser = new Parser(options);
  parser.tokenizer = new RunTokenizer(options, parser);
  parser.tokenizer.write(markup, true);
  return parser.document;
}
