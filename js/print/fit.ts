// Reads a PDF again with another version of the document beside it.
//
// A PDF has no paragraphs, only the reader's guesses at them. Where its letters are those of the other version, the
// model, that settles each guess: where a block ends, and what is a label, a note, a header or a hyphen. Only layout is
// settled so. Each letter that differs, or that stands where no layout could have put it, stays as it is.

import { first, last, runs } from '../base/lists.js';
import type { Doc, Span } from '../base/types.js';
import { Aligner, type DiffLines, EDITED, SHORT, SURE } from './fit/align.js';
import type { Step } from './fit/allowances.js';
import { cut } from './fit/blocks.js';
import { settleCells, settleClauses } from './fit/columns.js';
import { figureLabels, repeatedHeads, shownDeletions, takeReset } from './fit/leftovers.js';
import { Matching } from './fit/matching.js';
import { Model } from './fit/model.js';
import { arrange } from './fit/order.js';
import { Printed, type Segment } from './fit/printed.js';
import { findRunning, writeRunning } from './fit/running.js';
import { DraftWriter } from './fit/write.js';
import { type Print, type Run, withPrint } from './model.js';
import { about, examples } from './phrases.js';

/** In a hyphenated text more than this share of the lines end in a broken word. In any other, each is worth a warning. */
const HYPHENATED_SHARE = 0.02;

export interface Version {
  doc: Doc;
  print: Print | undefined;
}

export function fitted(doc: Doc, print: Print, other: Version, diff: DiffLines): Version {
  const deletions = new Set(shownDeletions({ doc, print }, other.doc));
  const printed = new Printed(doc, { ...print, runs: withoutRuns(print.runs, deletions) });
  const model = new Model(other.doc, other.print);
  const matching = new Matching(printed, model);

  const of = (...streams: Segment['stream'][]) =>
    streams.flatMap((own) => printed.segments.filter(({ stream }) => stream === own));

  // A header must not stand in for a heading that says the same.
  const headers = model.keys.slice(model.running.start);
  const mayFollow = (segment: Segment) => segment.stream !== 'running' || !headers.includes(printed.keysIn(segment));
  const aligner = new Aligner(matching, printed.segments, diff, mayFollow);
  for (const standard of [SURE, EDITED]) aligner.place(of('body', 'note'), standard);
  const running = findRunning(matching, diff);
  const gone = new Set(running.flatMap(({ pieces }) => pieces.map(({ segment }) => segment)));
  const remaining = () => printed.segments.filter((segment) => !gone.has(segment));
  const heads = repeatedHeads(matching, remaining());
  for (const segment of heads) gone.add(segment);
  new Aligner(matching, remaining(), diff, mayFollow).place(
    of('body', 'note', 'stamp').filter((segment) => !gone.has(segment)),
    SHORT,
  );
  const labels = figureLabels(matching, remaining());
  const unused = remaining().filter((segment) => /spare|stamp/.test(segment.stream) && !matching.extent(segment));
  for (const segment of [...labels, ...unused]) gone.add(segment);

  const { body, notes } = arrange(matching, remaining());
  matching.close([...body, ...notes], model.body);
  takeReset(matching, [...body, ...notes], model.body);
  const drafts = [...cut(matching, body, 'body'), ...cut(matching, notes, 'note')];
  settleCells(matching, drafts);
 settleClauses(matching, drafts);

  const writer = new DraftWriter(matching);
  for (const draft of drafts) writer.draft(draft);
  const unshown = writeRunning(matching, running, writer);
  for (const segment of [...heads, ...labels, ...unused])
    writer.leaveOut(segment, { role: segment.stream === 'stamp' ? 'stamp' : 'spare' });

  const seen = (spans: Span[]) => spans.map((span) => printed.sighting(span));
  const allowed = (kind: Step['kind']) => {
    const letters = [...matching.allowed].flatMap(([letter, own]) => (own === kind ? letter : []));
    const stretches = runs(
      letters.sort((a, b) => a - b),
      (run, next) => next === last(run) + 1,
    );
    return stretches.map((run) => ({
      start: printed.wordAround(first(run)).start,
      end: printed.wordAround(last(run)).end,
    }));
  };
  const hyphens = allowed('hyphen');
  const warnings = [
    ...doc.warnings.filter((warning) => !print.doubts.includes(warning)),
    ...about(
      seen(allowed('misspelt')),
      (where, quoted) =>
        `On ${where} the PDF’s own text is at fault: a font gives wrong characters in ${quoted}. Those characters are not compared.`,
    ),
    ...about(
      seen(allowed('volatile')),
      (where, quoted) =>
        `A date or a file name on ${where} is a field that changes with each print, and is not compared: ${quoted}.`,
    ),
    ...about(
      seen(allowed('equation')),
      (where) => `The equations on ${where} have the same letters and signs. How those are arranged is not compared.`,
    ),
    ...about(
      seen(labels),
      (where, quoted) => `The labels of a chart or a picture on ${where} are not compared: ${quoted}.`,
    ),
    ...about(
      [...deletions].map(({ sheet, text }) => ({ page: print.sheets[sheet]?.page ?? 1, text })),
      (where, quoted) => `The PDF shows tracked deletions on ${where}, which were taken as deleted: ${quoted}.`,
    ),
    ...about(
      hyphens.length < HYPHENATED_SHARE * body.length ? seen(hyphens) : [],
      (where, quoted) => `A hyphen that ends a line on ${where} was taken to break a word: ${quoted}.`,
    ),
    ...(unshown.length > 0
      ? [
          `No page shows these headers or footers, which may be for a kind of page that the PDF lacks: ${examples(unshown.map(({ start, end }) => other.doc.text.slice(start, end)))}.`,
        ]
      : []),
  ];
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
