// Word files, without saying where the wasm module comes from. src/wasm/docx.rs is the other end.

import { fileBytes, reject, text, typeTag } from '../base/arguments.js';
import type { Doc, Span } from '../base/types.js';
import { fitPair } from '../calls/fit.js';
import { checkDoc } from '../calls/shapes.js';
import { call } from '../runtime/runtime.js';
import { Reader } from '../wire/read.js';
import { Writer } from '../wire/write.js';
import {
  checkEditOptions,
  checkMergeOptions,
  checkReadOptions,
  checkRedlineOptions,
  checkReviewDecisions,
  checkVersions,
} from './options.js';
import { dataUrls } from './pictures.js';
import type {
  DocxMerge,
  EditDocxOptions,
  MergeDocxOptions,
  ReadDocxOptions,
  Redline,
  RedlineOptions,
  ReviewDecisions,
} from './types.js';

const flattened = <T>({ span, ...rest }: T & { span: Span }) => ({ ...span, ...rest });
const redline = ([bytes, warnings]: unknown[]) => ({ bytes, warnings }) as Redline;

/** Reads a Word file (.docx), with its automatic numbers written out, and its tracked changes and comments listed. */
export function readDocx(bytes: Uint8Array, options?: ReadDocxOptions): Doc {
  fileBytes('bytes', bytes);
  // `files.map(readDocx)` passes an index.
  const { tracked, pictures } = checkReadOptions(typeof options === 'number' ? undefined : options);
  return call('docx', [], (engine) => {
    const [text, changes, comments, reply] = engine.core.readDocx(bytes, tracked === 'reject');
    const doc = new Reader(engine, reply).doc({ text, warnings: [] });
    if (pictures) doc.pictures = dataUrls(engine.core.pictures(bytes));
    return Object.assign(doc, { trackedChanges: changes.map(flattened), comments: comments.map(flattened) });
  });
}

/** The new file, with its differences from the old as tracked changes. */
export function redlineDocx(oldBytes: Uint8Array, newBytes: Uint8Array, options?: RedlineOptions): Redline {
  fileBytes('oldBytes', oldBytes);
  fileBytes('newBytes', newBytes);
  const { author, date = new Date(), utcOffset = 0, existing, decisions, ...settings } = checkRedlineOptions(options);
  const [accepted, rejected] = [
    Uint32Array.from(decisions?.accepted ?? []),
    Uint32Array.from(decisions?.rejected ?? []),
  ];
  const [time, keeps] = [date.toISOString(), existing === 'keep'];
  return call('docx', [], ({ core }) =>
    redline(core.redlineDocx(oldBytes, newBytes, settings, author, time, utcOffset, keeps, accepted, rejected)),
  );
}

/** Accepts or rejects a file's own tracked changes, by `TrackedChange.id`. The others stay. */
export function reviewDocx(bytes: Uint8Array, decisions: ReviewDecisions): Redline {
  fileBytes('bytes', bytes);
  const { accept = [], reject = [] } = checkReviewDecisions('decisions', decisions);
  const [accepted, rejected] = [accept, reject].map((ids) => (ids === 'all' ? undefined : ids));
  return call('docx', [], ({ core }) => redline(core.reviewDocx(bytes, accepted, rejected)));
}

/** The file, with tracked changes that make it read as `revised`: its own `text` after editing, Markdown, or any `Doc`. */
export function editDocx(bytes: Uint8Array, revised: string | Doc, options?: EditDocxOptions): Redline {
  fileBytes('bytes', bytes);
  if (typeof revised !== 'string' && typeTag(revised) !== 'Object') reject('revised', 'a string or a Doc', revised);
  const given = typeof revised === 'string' ? text('revised', revised) : checkDoc('revised', revised).text;
  const { author, date = new Date(), utcOffset = 0, comments = [], ...checked } = checkEditOptions(options, given);
  // The places of comments are in the text as it was given.
  const mayFit = typeof revised !== 'string' && revised.print !== undefined && comments.length === 0;
  const fitted = mayFit ? fitPair([readDocx(bytes), revised])?.[1] : undefined;
  const [words, settings] = fitted ? [fitted.text, { ...checked, isFitted: true }] : [given, checked];
  const writer = new Writer();
  writer.flag(typeof revised !== 'string');
  if (typeof revised !== 'string') writer.doc(fitted ?? revised, 'docx');
  const spans = Uint32Array.from(comments.flatMap(({ start, end }) => [start, end]));
  const [time, notes] = [date.toISOString(), comments.map((comment) => comment.text)];
  return call('docx', [words, writer.strings], ({ core }) =>
    redline(core.editDocx(bytes, writer.words, writer.values, settings, author, time, utcOffset, spans, notes)),
  );
}

/** The base, with every reviewer's changes tracked under their name. */
export function mergeDocx(
  base: Uint8Array,
  versions: readonly { bytes: Uint8Array; author: string }[],
  options?: MergeDocxOptions,
): DocxMerge {
  fileBytes('base', base);
  const given = checkVersions('versions', versions);
  const { date = new Date(), utcOffset = 0, choices = [] } = checkMergeOptions(options);
  const [files, authors] = [given.map(({ bytes }) => bytes), given.map(({ author }) => author)];
  const chosen = Int32Array.from(choices, (choice) => choice ?? -1);
  return call('docx', [], ({ core }) => {
    const reply = core.mergeDocx(base, files, authors, date.toISOString(), utcOffset, chosen);
    return { ...redline(reply), conflicts: reply[2] };
  });
}
