// What a reader that finds its own blocks, as the one for PDF files does, asks of the core.

import type { Doc } from '../base/types.js';
import { call } from '../runtime/runtime.js';
import { Reader } from '../wire/read.js';
import { Writer } from '../wire/write.js';

/** src/document/wording.rs describes the members. */
interface Wording {
  endsSentence: boolean;
  endsItem: boolean;
  isLabel: boolean;
  labelForm: number | null;
  couldOpenSentence: boolean;
}

export function wording(line: string): Wording {
  return call('core', [line], ({ core }) => core.wording());
}

/** Gives the Doc its `structure`. It must not be Markdown, whose syntax is found only by reading it. */
export function addStructure(doc: Doc): Doc {
  const writer = new Writer();
  writer.doc(doc);
  return call('core', [doc.text, writer.strings], (engine) =>
    new Reader(engine, engine.core.structure(writer.words, writer.values)).structure(doc),
  );
}
