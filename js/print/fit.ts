// Reads a PDF again with another version of the document beside it.
//
// A PDF has no paragraphs, only the reader's guesses at them. Where its letters are those of the other version, the
// model, that settles each guess: where a block ends, and what is a label, a note, a header or a hyphen. Only layout is
// settled so. Each letter that differs, or that stands where no layout could have put it, stays as it is.
//
// In fit/, `drawn` is an index into the PDF's letters, and `due` one into the model's. If the page has "indem-" above
// "nity" and the model "indemnity", the hyphen is drawn where the n is due, and an allowance lets it pass as layout.
// A piece is "housed" once it has a slot: the label, body or cell of the model that it belongs in.

import type { Doc } from '../base/types.js';
import { Aligner, type DiffLines, EDITED, SHORT, SURE } from './fit/align.js';
import { cut } from './fit/blocks.js';
import { settleClauses } from './fit/clauses.js';
import { settleCells } from './fit/columns.js';
import { lineNumbers, repeatedHeads } from './fit/heads.js';
import { figureLabels, shownDeletions, takeReset } from './fit/leftovers.js';
import { Matching } from './fit/matching.js';
import { Model } from './fit/model.js';
import { arrange } from './fit/order.js';
import { Printed, type Segment } from './fit/printed.js';
import { findRunning } from './fit/running.js';
import { warningsOf } from './fit/warnings.js';
import { DraftWriter } from './fit/write.js';
import { writeRunning } from './fit/write-running.js';
import { type Print, type Role, type Run, withPrint } from './model.js';

export interface Version {
  doc: Doc;
  print: Print | undefined;
}

export function fitted(doc: Doc, print: Print, other: Version, diff: DiffLines): Version {
  const deleted = new Set(shownDeletions({ doc, print }, other.doc));
  const printed = new Printed(doc, { ...print, runs: withoutRuns(print.runs, deleted) });
  const model = new Model(other.doc, other.print);
  const matching = new Matching(printed, model);
  const isWord = other.doc.format === 'docx';

  // The segments that are no part of the body or the notes, each with the reason.
  const apart = new Map<Segment, Role | 'running'>();
  const setApart = (role: Role | 'running', segments: Segment[]) => {
    for (const segment of segments) apart.set(segment, role);
    return segments;
  };
  const rest = () => printed.segments.filter((segment) => !apart.has(segment));
  const of = (...streams: Segment['stream'][]) =>
    streams.flatMap((own) => rest().filter(({ stream }) => stream === own));
  const unplaced = (segments: Segment[]) => segments.filter((segment) => !matching.extent(segment));
  // A header must not stand in for a heading that says the same.
  const headers = model.keys.slice(model.running.start);
  const mayFollow = (segment: Segment) => segment.stream !== 'running' || !headers.includes(printed.keysIn(segment));

  const aligner = new Aligner(matching, printed.segments, diff, mayFollow);
  for (const standard of [SURE, EDITED]) aligner.place(of('body', 'note'), standard);
  setApart('head', repeatedHeads(matching, rest()));
  setApart('line number', unplaced(lineNumbers(matching, rest())));
  const running = findRunning(matching, rest(), diff);
  setApart(
    'running',
    running.flatMap(({ pieces }) => pieces.map(({ segment }) => segment)),
  );
  // A Word file says whether it repeats a head or numbers its lines. Against any other version, the reader's guess stands.
  if (!isWord) for (const role of ['head', 'line number'] as const) setApart(role, unplaced(of(role)));
  new Aligner(matching, rest(), diff, mayFollow).place(of('body', 'note', 'head', 'line number', 'stamp'), SHORT);
  setApart('head', repeatedHeads(matching, rest()));
  setApart('stamp', unplaced(of('stamp')));
  const labels = setApart('stamp', figureLabels(matching, rest()));

  const { body, notes, reordered } = arrange(matching, rest());
  const ordered = [...body, ...notes];
  matching.close(ordered, model.body);
  matching.closeFinely(ordered, model.body);
  takeReset(matching, ordered, model.body);
  const drafts = [...cut(matching, body, 'body'), ...cut(matching, notes, 'note')];
  settleCells(matching, drafts);
  settleClauses(matching, drafts);

  const writer = new DraftWriter(matching);
  for (const draft of drafts) writer.draft(draft);
  const unshown = writeRunning(matching, running, writer);
  for (const [segment, role] of apart) if (role !== 'running') writer.leaveOut(segment, { role });

  const deletions = [...deleted].map(({ sheet, text }) => ({ page: print.sheets[sheet]?.page ?? 1, text }));
  const standing = doc.warnings.filter((warning) => !print.doubts.includes(warning));
  const guessed = (role: Role) => [...apart.keys()].filter((segment) => apart.get(segment) === role && !isWord);
  const [counted, heads] = [guessed('line number'), guessed('head')];
  const warnings = [...standing, ...warningsOf(matching, { labels, reordered, counted, heads, deletions, unshown })];
  const own = { ...print, runs: writer.runs, doubts: [] };
  return { doc: withPrint({ ...writer.doc(), warnings: [...new Set(warnings)] }, own), print: own };
}

/** What follows a run that goes takes over its place at the start of a line or a cell. */
function withoutRuns(runs: Run[], gone: Set<Run>): Run[] {
  let joint: Run['joint'] | undefined;
  return runs.flatMap((run) => {
    const own = joint && !/line|gap/.test(run.joint) ? { ...run, joint } : run;
    joint = gone.has(run) ? (/line|gap/.test(own.joint) ? own.joint : 'unsure') : undefined;
    return joint ? [] : own;
  });
}
