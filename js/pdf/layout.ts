// From what is drawn on the pages to a Doc. Each pass takes out what it knows, and leaves the rest to the next.

import { first } from '../base/lists.js';
import type { Doc } from '../base/types.js';
import { addStructure } from '../calls/structure.js';
import { withPrint } from '../print/model.js';
import { assemble } from './assemble.js';
import { splitColumns } from './columns.js';
import type { Extracted } from './extract.js';
import { takeFootnotes } from './footnotes.js';
import { Joiner } from './joiner.js';
import { bodySize } from './lines.js';
import { raiseDroppedCapitals, takeLineNumbers, takeWatermarks } from './margins.js';
import type { Line } from './model.js';
import { findParagraphs } from './paragraphs.js';
import { tagParallelClauses } from './parallel.js';
import { takeRunning } from './running.js';
import { RunWriter } from './runs.js';
import { findTables } from './tables.js';
import { doubts, warnings } from './warnings.js';

const sighting = (lines: Line[]) => ({
  page: first(first(lines).fragments).sheet?.page ?? 1,
  text: lines.map(({ text }) => text).join(' '),
});

export function toDoc({ pages, sheets, omissions }: Extracted): Doc {
  for (const sheet of sheets) raiseDroppedCapitals(sheet);
  const size = bodySize(sheets.flatMap((sheet) => sheet.fragments));
  const { rest: unstamped, stamps } = takeWatermarks(sheets, size);
  const { rest: unnumbered, numbers } = takeLineNumbers(unstamped);
  const { body, running } = takeRunning(unnumbered, size, pages.length);
  tagParallelClauses(body);
  const { regions, notes } = takeFootnotes(splitColumns(body, size), size);
  const { flow, repeatedHeads } = findTables(regions);

  const joiner = new Joiner(body);
  const writer = new RunWriter(joiner);
  const doc = assemble([...findParagraphs(flow), ...notes, ...running], writer, size);
  const heads = repeatedHeads.map(({ cells }) => cells.flat());
  for (const line of heads.flat()) writer.leaveOut(line, 'head');
  for (const line of numbers) writer.leaveOut(line, 'line number');
  for (const line of stamps) writer.leaveOut(line, 'stamp');

  const guessed = doubts(
    heads.map(sighting),
    numbers.map((line) => sighting([line])),
    joiner.guesses,
  );
  doc.warnings = [
    ...warnings(
      omissions,
      stamps.map((line) => sighting([line])),
    ),
    ...guessed,
  ];
  return withPrint(addStructure(doc), { pages, sheets: writer.sheets, runs: writer.runs, doubts: guessed });
}
