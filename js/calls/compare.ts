import { type Checks, flag, optional, reject, typeTag } from '../base/arguments.js';
import type { ChangeSet } from '../base/change-set.js';
import { AnchorlineError } from '../base/error.js';
import { sealOf } from '../base/seal.js';
import type { CompareOptions, Comparison, Doc, Source } from '../base/types.js';
import { call } from '../runtime/runtime.js';
import { readChangeSet } from '../wire/change-set.js';
import { Reader } from '../wire/read.js';
import { Writer } from '../wire/write.js';
import { checkEncoding } from './decode.js';
import { equivalenceChecks } from './equivalence.js';
import { fitPair } from './fit.js';
import { checkFormat, type Input, readInput } from './input.js';
import { parse } from './parse.js';
import { checkDoc } from './shapes.js';

export const compareChecks: Checks<CompareOptions> = {
  format: checkFormat,
  encoding: checkEncoding,
  detectMoves: flag,
  ...equivalenceChecks,
};
const checkOptions = optional(compareChecks);

/** One version, ready for the core. Only a document that is already read has `doc`. */
interface Version {
  input: Input;
  doc?: Doc;
}

/** The core's refusal of a file does not say which of the two it was. */
function readNamedInput(name: string, source: unknown, encoding: string | undefined): Input | undefined {
  try {
    return readInput(name, source, encoding);
  } catch (error) {
    const isUnnamed = error instanceof AnchorlineError && error.code === 'unsupported-format';
    throw isUnnamed ? new AnchorlineError(error.code, `${name}: ${error.message}`) : error;
  }
}

function version(name: string, source: unknown, encoding: string | undefined): Version {
  const input = readNamedInput(name, source, encoding);
  if (input) return { input };
  if (typeTag(source) !== 'Object') reject(name, 'a string, a Uint8Array or a Doc', source);
  const doc = checkDoc(name, source);
  return { input: doc, doc };
}

/**
 * Matches the blocks of two versions and says what became of each. Spacing and line wrapping count only in code.
 * A Doc that is passed in is not changed. A PDF's is read again beside the other version, and the result holds that.
 */
export function compare(oldDoc: Source, newDoc: Source, options?: CompareOptions): Comparison {
  return compareWith(oldDoc, newDoc, options === undefined ? undefined : checkOptions('options', options));
}

/** `inEditor` also matches empty and short blocks by their place, so that typing in one does not replace it. */
export function compareWith(
  oldDoc: Source,
  newDoc: Source,
  settings: (CompareOptions & { inEditor?: boolean }) | undefined,
): Comparison {
  const [before, after] = [
    version('oldDoc', oldDoc, settings?.encoding),
    version('newDoc', newDoc, settings?.encoding),
  ];
  // A Word file's own text has lost its structure, and must not differ from the file for that.
  for (const [own, other] of [
    [before, after],
    [after, before],
  ] as const) {
    if (other.doc?.format === 'docx' && !settings?.format && own.input.text === other.doc.text) own.doc ??= other.doc;
  }
  const isFitted = [before, after].some(({ doc }) => doc?.print !== undefined) && fitVersions(before, after, settings);
  const writer = new Writer();
  for (const { doc } of [before, after]) {
    writer.flag(doc !== undefined);
    if (doc) writer.doc(doc, (doc === before.doc ? after : before).doc?.format);
  }
  return call('core', [before.input.text, after.input.text, writer.strings], (engine) => {
    const reply = engine.core.compare(writer.words, writer.values, isFitted ? { ...settings, isFitted } : settings);
    const reader = new Reader(engine, reply);
    const comparison = reader.comparison(before.doc ?? reader.doc(before.input), after.doc ?? reader.doc(after.input));
    const changeSet = readChangeSet(reader);
    changeSet.seal = sealOf(comparison, changeSet);
    comparison.changeSet = changeSet;
    return comparison;
  });
}

/** Gives both versions their Docs as `fitPair` leaves them, and says whether it had a PDF to fit. */
function fitVersions(before: Version, after: Version, settings: CompareOptions | undefined): boolean {
  const read = ({ doc, input }: Version) =>
    doc ?? { ...parse(input.text, { format: settings?.format }), warnings: input.warnings };
  const docs = fitPair([read(before), read(after)]);
  if (!docs) return false;
  Object.assign(before, { input: docs[0], doc: docs[0] });
  Object.assign(after, { input: docs[1], doc: docs[1] });
  return true;
}

/** The change set of a comparison that was made or altered by hand, or stored without one. */
export function rebuildChangeSet(comparison: Comparison): ChangeSet {
  const writer = new Writer();
  writer.doc(comparison.old, comparison.new.format);
  writer.doc(comparison.new, comparison.old.format);
  writer.comparison(comparison);
  return call('core', [comparison.old.text, comparison.new.text, writer.strings], (engine) =>
    readChangeSet(new Reader(engine, engine.core.changeSet(writer.words, writer.values))),
  );
}
