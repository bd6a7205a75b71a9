// Word files, without saying where the wasm modules come from. src/wasm/docx.rs is the other end.

import { fileBytes, flag, optional, phrase, reject, typeTag } from '../base/arguments.js';
import type { CompareOptions, Doc, Equivalence } from '../base/types.js';
import { equivalenceChecks } from '../calls/equivalence.js';
import { checkFormat } from '../calls/input.js';
import { call } from '../runtime/engine.js';
import type { Instance } from '../runtime/runtime.js';
import { compareArguments, diffArguments, forgives } from '../wire/options.js';
import { Reader } from '../wire/read.js';
import { docx, docxRuntime } from './runtime.js';

export interface RedlineOptions extends CompareOptions {
  /** Whom Word shows as having made the changes. Default 'Anchorline'. */
  author?: string;
  /** When they were made. Default now. The same files, options and date give the same bytes. */
  date?: Date;
}

export interface Redline {
  /** A .docx file. */
  bytes: Uint8Array;
  /** Everything that was not compared or could not be tracked, one sentence each. */
  warnings: string[];
}

/** A Word file's dates have years of four digits. */
const MAX_YEAR = 9999;
/** The layout of the core's reply to `diff`. */
const DIFF_HEAD = 2;
const WORDS_PER_CHANGE = 4;

function checkDate(name: string, value: unknown): Date {
  const year = typeTag(value) === 'Date' ? (value as Date).getUTCFullYear() : Number.NaN;
  return year >= 1 && year <= MAX_YEAR
    ? (value as Date)
    : reject(name, `a valid Date, in the years 1 to ${MAX_YEAR}`, value);
}

const checkOptions = optional<RedlineOptions>({
  author: phrase,
  date: checkDate,
  format: checkFormat,
  detectMoves: flag,
  ...equivalenceChecks,
});

/** Reads a Word file (.docx), with automatic numbers written out and any tracked changes accepted. */
export function readDocx(bytes: Uint8Array): Doc {
  fileBytes('bytes', bytes);
  return docxRuntime.run((instance) => {
    const [reply, text] = docx.read(bytes);
    return new Reader(instance, reply).doc({ text, warnings: [] });
  });
}

/** The new file, with its differences from the old as tracked changes. */
export function redlineDocx(oldBytes: Uint8Array, newBytes: Uint8Array, options?: RedlineOptions): Redline {
  fileBytes('oldBytes', oldBytes);
  fileBytes('newBytes', newBytes);
  const settings = options === undefined ? {} : checkOptions('options', options);
  const { author, date = new Date() } = settings;
  return docxRuntime.run((instance) => {
    const before = open(instance, 'oldBytes', oldBytes);
    const after = open(instance, 'newBytes', newBytes);
    const { words, strings } = call([before.text, after.text, before.strings, after.strings], (engine) =>
      copyOut(engine, engine.core.compare(before.words, after.words, ...compareArguments(settings))),
    );
    const [bytes, ...warnings] = docx.redline(words, strings, coreDiff(settings), author, date.toISOString());
    return { bytes, warnings };
  });
}

/** The module keeps the file, parsed, until it writes the redline. */
function open(instance: Instance, name: string, bytes: Uint8Array) {
  const [reply, text] = docx.open(name, bytes);
  return { ...copyOut(instance, reply), text: text as string };
}

/** Words go from one module to the other as they are, never becoming objects. */
function copyOut(instance: Instance, reply: unknown[]): { words: Uint32Array; strings: string } {
  const [address, strings, count] = reply as [number, string, number];
  const start = address / Uint32Array.BYTES_PER_ELEMENT;
  return { words: instance.words.slice(start, start + count), strings };
}

/** The core's word diff, lent to the writer so that its module needs none of its own. */
function coreDiff(equivalence: Equivalence) {
  return {
    forgives: () => forgives(equivalence),
    changes: (oldText: string, newText: string, isForgiving: boolean) =>
      call([oldText, newText], (engine) => {
        const start =
          engine.core.diff(...diffArguments(isForgiving ? equivalence : {})) / Uint32Array.BYTES_PER_ELEMENT;
        const count = engine.words[start] as number;
        return engine.words.slice(start + DIFF_HEAD, start + DIFF_HEAD + count * WORDS_PER_CHANGE);
      }),
  };
}
