// Draws the row model as one column of text, which reads as well without colour.

import { count } from '../base/count.js';
import type { Comparison } from '../base/types.js';
import { writtenLabel } from '../redline/block-view.js';
import { type BlockView, type Cell, type Note, type Row, type Segment, STYLE } from '../redline/model.js';
import { Redline } from '../redline/redline.js';
import { cite, summaryLine } from '../redline/words.js';
import { LOOK, type Page, type Piece, setLines } from './lines.js';

export interface DrawOptions extends Page {
  /** How many unchanged blocks to show on each side of a change. */
  context: number;
}

/** Deeper would leave a narrow terminal no room for the text. */
const MAX_INDENT = 5;

const MARKINGS = {
  changed: {
    old: { open: '[-', close: '-]', looks: [LOOK.red, LOOK.struck] },
    new: { open: '{+', close: '+}', looks: [LOOK.green, LOOK.underline] },
  },
  moved: {
    old: { open: '[<', close: '<]', looks: [LOOK.cyan, LOOK.struck] },
    new: { open: '{>', close: '>}', looks: [LOOK.cyan] },
  },
};

const MARGINS: Record<Row['kind'], Piece> = {
  paired: { text: '~ ', looks: [LOOK.yellow] },
  deleted: { text: '- ', looks: [LOOK.red] },
  inserted: { text: '+ ', looks: [LOOK.green] },
  left: { text: '< ', looks: [LOOK.cyan] },
  arrived: { text: '> ', looks: [LOOK.cyan] },
};

const plain = (text: string): Piece => ({ text, looks: [] });
const remark = (text: string): Piece => ({ text, looks: [LOOK.yellow] });
/** The model isolates a right-to-left title in a note, which a terminal is not trusted to follow. */
const withoutIsolates = (text: string) => text.replace(/[\u2068\u2069]/g, '');
const drawNote = ({ text }: Note) => remark(`«${withoutIsolates(text)}»`);

/** The changed rows among their neighbours, and then the summary. */
export function drawRedline(comparison: Comparison, options: DrawOptions): string {
  const redline = new Redline(comparison);
  const summary = setLines(plain(''), [{ text: summaryLine(comparison), looks: [LOOK.bold] }], options);
  const isShown = shownRows(redline, options.context);
  if (!isShown.includes(true) && comparison.summary.renumbered === 0) return summary;
  let text = '';
  let folded: Row[] = [];
  for (const [index, row] of redline.rows.entries()) {
    if (isShown[index]) text += drawRow(redline, row, options, index > 0 && !isShown[index - 1]);
    else folded.push(row);
    if (folded.length > 0 && isShown[index + 1] !== false) {
      text += drawFold(redline, folded, options);
      folded = [];
    }
  }
  return `${text}\n${summary}`;
}

function shownRows(redline: Redline, context: number): boolean[] {
  const { rows, comparison } = redline;
  if (context === Infinity) return rows.map(() => true);
  const flagged = new Set(
    comparison.references.filter(({ status }) => status !== 'followed').map(({ start }) => redline.rowAt('new', start)),
  );
  const isShown = rows.map(() => false);
  let filled = 0;
  for (const [index, row] of rows.entries()) {
    if (!redline.isChanged(row) && !flagged.has(index)) continue;
    isShown.fill(true, Math.max(filled, index - context), index + context + 1);
    filled = index + context + 1;
  }
  return isShown;
}

/** Stands for rows whose words did not change, and says which of them were renumbered. */
function drawFold(redline: Redline, rows: Row[], page: Page): string {
  const renumbered = rows.filter((row) => redline.match(row).renumbered);
  const range = (side: 'old' | 'new') => {
    const ends = renumbered.filter((_, index) => index === 0 || index === renumbered.length - 1);
    return ends.map((row) => writtenLabel(redline.versions[side], row[side][0] ?? 0) || 'none').join(' … ');
  };
  const uncompared = rows.filter((row) => redline.isUncompared(row)).length;
  const parts = [
    count(rows.length, 'block'),
    ...(renumbered.length > 0 ? [`${renumbered.length} renumbered (${range('old')} → ${range('new')})`] : []),
    ...(uncompared > 0 ? [`${uncompared} not compared`] : []),
  ];
  return setLines(plain('  '), [{ text: `⋯ ${parts.join(', ')}`, looks: [LOOK.dim] }], page);
}

function drawRow(redline: Redline, row: Row, page: Page, followsFold: boolean): string {
  const side = row.new.length > 0 ? 'new' : 'old';
  const margin = redline.isChanged(row) ? MARGINS[row.kind] : plain('  ');
  const views = redline.inline(row);
  const blocks = views.map((view) => drawBlock(view, page));
  const notes = redline.notes(row, side).flatMap((note) => [plain(' '), drawNote(note)]);
  if (blocks.length === 0 && notes.length > 0) blocks.push([]);
  blocks.at(-1)?.push(...notes);
  // After a fold, a block with no number of its own needs its place named.
  const isPlaced = !followsFold || views[0]?.kind === 'heading' || /\d/.test(views[0]?.label ?? '');
  const place = isPlaced ? '' : withoutIsolates(cite(redline.versions[side], row[side][0] ?? 0));
  const heading = place ? setLines(plain('  '), [{ text: `in ${place}:`, looks: [LOOK.dim] }], page) : '';
  return heading + blocks.map((pieces) => setLines(margin, pieces, page)).join('');
}

function drawBlock({ kind, depth, label, formerLabel, isQuoted, cells }: BlockView, page: Page): Piece[] {
  const opening = [
    plain(
      kind === 'heading' ? `${'#'.repeat(depth)} ` : kind === 'row' ? '' : '  '.repeat(Math.min(depth, MAX_INDENT)),
    ),
    plain(isQuoted ? '│ ' : ''),
    remark(formerLabel === null ? '' : `${formerLabel || 'none'} → ${label ? '' : 'none '}`),
    plain(label && `${label} `),
  ];
  const body = cells.map((cell) => drawCell(cell, kind === 'heading', page));
  if (kind === 'row') return [...opening, plain('|'), ...body.flatMap((cell) => [plain(' '), ...cell, plain(' |')])];
  return [...opening, ...body.flat()];
}

function drawCell({ segments }: Cell, isHeading: boolean, { hasColour }: Page): Piece[] {
  const markingOf = (segment: Segment | undefined) =>
    segment && segment.state !== 'kept' ? MARKINGS[segment.state][segment.side] : undefined;
  return segments.flatMap((segment, index) => {
    const { style, notes } = segment;
    const [previous, marking] = [segments[index - 1], markingOf(segment)];
    const opens = marking !== markingOf(previous) || previous?.notes.length;
    const closes = marking !== markingOf(segments[index + 1]) || notes.length;
    let { text } = segment;
    if (style & STYLE.noteReference) text = `[^${text}]`;
    else if (style & (STYLE.object | STYLE.picture)) text = `[${text}]`;
    // A change of line ends alone would otherwise be invisible.
    else if (marking && /^\n+$/.test(text)) text = text.replaceAll('\n', '↵\n');
    if (marking && !hasColour) text = (opens ? marking.open : '') + text + (closes ? marking.close : '');
    const looks = [
      ...(marking?.looks ?? []),
      ...(isHeading || style & STYLE.bold ? [LOOK.bold] : []),
      ...(style & STYLE.italic ? [LOOK.italic] : []),
    ];
    return [{ text, looks }, ...notes.flatMap((note) => [plain(' '), drawNote(note)])];
  });
}
