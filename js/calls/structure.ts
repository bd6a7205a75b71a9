// For a reader that finds its own blocks, as the one for PDF files does.

import type { Doc } from '../base/types.js';
import { call } from '../runtime/runtime.js';
import { Reader } from '../wire/read.js';
import { Writer } from '../wire/write.js';

/** Gives the Doc its `structure`. It must not be Markdown, whose syntax is found only by reading it. */
export function addStructure(doc: Doc): Doc {
  const writer = new Writer();
  writer.doc(doc);
  return call('core', [doc.text, writer.strings], (engine) =>
    new Reader(engine, engine.core.structure(writer.words, writer.values)).structure(doc),
  );
}
