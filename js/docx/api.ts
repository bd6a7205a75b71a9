// Word files, without saying where the wasm module comes from. src/wasm/docx.rs is the other end.

import { fileBytes, optional, phrase, reject, typeTag } from '../base/arguments.js';
import type { CompareOptions, Doc } from '../base/types.js';
import { compareChecks } from '../calls/compare.js';
import { call } from '../runtime/runtime.js';
import { Reader } from '../wire/read.js';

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

function checkDate(name: string, value: unknown): Date {
  const year = typeTag(value) === 'Date' ? (value as Date).getUTCFullYear() : Number.NaN;
  return year >= 1 && year <= MAX_YEAR
    ? (value as Date)
    : reject(name, `a valid Date, in the years 1 to ${MAX_YEAR}`, value);
}

const checkOptions = optional<RedlineOptions>({
  author: phrase,
  date: checkDate,
  ...compareChecks,
});

/** Reads a Word file (.docx), with automatic numbers written out and any tracked changes accepted. */
export function readDocx(bytes: Uint8Array): Doc {
  fileBytes('bytes', bytes);
  return call('docx', [], (engine) => {
    const [text, reply] = engine.core.readDocx(bytes);
    return new Reader(engine, reply).doc({ text, warnings: [] });
  });
}

/** The new file, with its differences from the old as tracked changes. */
export function redlineDocx(oldBytes: Uint8Array, newBytes: Uint8Array, options?: RedlineOptions): Redline {
  fileBytes('oldBytes', oldBytes);
  fileBytes('newBytes', newBytes);
  const settings = options === undefined ? {} : checkOptions('options', options);
  const { author, date = new Date() } = settings;
  return call('docx', [], ({ core }) => {
    const [bytes, warnings] = core.redlineDocx(oldBytes, newBytes, settings, author, date.toISOString());
    return { bytes, warnings };
  });
}
