// Draws the row model as one column of text, which reads as well without colour.

import { count } from '../base/count.js';
import { writtenLabel } from '../redline/block-view.js';
import { cite } from '../redline/cite.js';
import { type BlockView, type Cell, type Note, type Row, type Segment, STYLE, shownSide } from '../redline/model.js';
import type { Redline } from '../redline/redline.js';
import { LOOK, type Page, type Piece, setLines } from './lines.js';
import { comments, type Section, untrackedChanges } from './markup.js';
import { visibleLine } from './terminal.js';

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

/** What a terminal cannot draw is spelled, with colour too: its own line through a word would pass for a deletion. */
const SPELLINGS: [bit: number, open: string, close: string][] = [
  [STYLE.invisible, '[invisible: ', ']'],
  [STYLE.strike, '~~', '~~'],
  [STYLE.superscript, '^(', ')'],
  [STYLE.subscript, '_(', ')'],
];
const PLAIN_SPELLINGS: typeof SPELLINGS = [[STYLE.restyled, '{=', '=}'], ...SPELLINGS];

const LOOKS: [bit: number, look: number][] = [
  [STYLE.bold, LOOK.bold],
  [STYLE.italic, LOOK.italic],
  [STYLE.highlight, LOOK.inverse],
  [STYLE.restyled, LOOK.yellow],
];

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
const drawNote = ({ kind, text }: Note) => remark(`«${kind === 'author' ? 'by ' : ''}${withoutIsolates(text)}»`);

/** What was not tracked, the changed rows among their neighbours, the comments, and then the summary. */
export function drawRedline(redline: Redline, options: DrawOptions): string {
  const summary = drawLine(redline.summary, options, [LOOK.bold]);
  const ending = drawSection(comments(redline), options) + summary;
  const isShown = shownRows(redline, options.context);
  if (!isShown.includes(true) && redline.comparison.summary.renumbered === 0) return ending;
  let text = drawSection(untrackedChanges(redline), options);
  let folded: Row[] = [];
  for (const [index, row] of redline.rows.entries()) {
    if (isShown[index]) text += drawRow(redline, row, options, index > 0 && !isShown[index - 1]);
    else folded.push(row);
    if (folded.length > 0 && isShown[index + 1] !== false) {
      text += drawFold(redline, folded, options);
      folded = [];
    }
  }
  return `${text}\n${ending}`;
}

/** No line of a document starts at the margin, so none can pass for this. */
export function drawHeading(title: string, { hasColour }: Page): string {
  const text = `=== ${visibleLine(title)} ===`;
  return setLines(plain(''), [{ text, looks: [LOOK.bold] }], { hasColour, width: Infinity });
}

export const drawLine = (text: string, page: Page, looks: number[] = []) =>
  setLines(plain(''), [{ text: visibleLine(text), looks }], page);

function drawSection({ heading, lines }: Section, page: Page): string {
  if (lines.length === 0) return '';
  const items = lines.map((line) => setLines(plain('  '), [plain(withoutIsolates(line))], page));
  return `${drawLine(heading, page, [LOOK.bold])}${items.join('')}\n`;
}

function shownRows(redline: Redline, context: number): boolean[] {
  const { rows, comparison } = redline;
  if (context === Infinity) return rows.map(() => true);
  const flagged = new Set(
    comparison.references.filter(({ status }) => status !== 'followed').map(({ start }) => redline.rowAt('new', start)),
  );
  for (const index of redline.layoutRows()) flagged.add(index);
  const isShown = rows.map(() => false);
  let filled = 0;
  for (const [index, row] of rows.entries()) {
    if ((!redline.isChanged(row) || onlyFollowsColumns(redline, row)) && !flagged.has(index)) continue;
    isShown.fill(true, Math.max(filled, index - context), index + context + 1);
    filled = index + context + 1;
  }
  return isShown;
}

/** A column is announced once, and not again in each of its rows. */
function onlyFollowsColumns(redline: Redline, row: Row): boolean {
  const match = redline.match(row);
  return row.kind === 'paired' && redline.tables.onlyFollowsColumns(row.new[0] ?? -1, match);
}

/** Stands for rows with no change of their own, and says which of them were renumbered. */
function drawFold(redline: Redline, rows: Row[], page: Page): string {
  const renumbered = rows.filter((row) => redline.match(row).renumbered);
  const range = (side: 'old' | 'new') => {
    const ends = renumbered.filter((_, index) => index === 0 || index === renumbered.length - 1);
    return ends.map((row) => writtenLabel(redline.versions[side], row[side][0] ?? 0) || 'none').join(' … ');
  };
  const uncompared = rows.filter((row) => redline.isUncompared(row)).length;
  const following = rows.filter(
    (row) => onlyFollowsColumns(redline, row) && redline.tables.isAligned(row.new[0] ?? -1),
  );
  const parts = [
    count(rows.length, 'block'),
    ...(renumbered.length > 0 ? [`${renumbered.length} renumbered (${range('old')} → ${range('new')})`] : []),
    ...(following.length > 0 ? [`${following.length} changed only with the columns`] : []),
    ...(uncompared > 0 ? [`${uncompared} not compared`] : []),
  ];
  return setLines(plain('  '), [{ text: `⋯ ${parts.join(', ')}`, looks: [LOOK.dim] }], page);
}

function drawRow(redline: Redline, row: Row, page: Page, followsFold: boolean): string {
  const side = shownSide(row);
  const margin = redline.isChanged(row) ? MARGINS[row.kind] : plain('  ');
  const views = redline.inline(row);
  const blocks = views.map((view) => drawBlock(view, page));
  const onCells = views.flatMap(({ cells }) => cells.flatMap(({ notes = [] }) => notes));
  const notes = [...onCells, ...redline.notes(row, side)].flatMap((note) => [plain(' '), drawNote(note)]);
  const columns = redline.tables.editedColumns(row.new[0] ?? -1);
  if (columns.length > 0 && !redline.versions.new.isHead(row.new[0] ?? 0))
    notes.push(plain(' '), remark(`«in ${columns.join(', ')}»`));
  if (blocks.length === 0 && notes.length > 0) blocks.push([]);
  blocks.at(-1)?.push(...notes);
  // After a fold, a block with no number of its own needs its place named.
  const isPlaced = !followsFold || views[0]?.kind === 'heading' || /\d/.test(views[0]?.label ?? '');
  const place = isPlaced ? '' : withoutIsolates(cite(redline.versions[side], row[side][0] ?? 0));
  const heading = place ? setLines(plain('  '), [{ text: `in ${place}:`, looks: [LOOK.dim] }], page) : '';
  return heading + blocks.map((pieces) => setLines(margin, pieces, page)).join('');
}

export function drawBlock({ kind, depth, label, formerLabel, isQuoted, cells }: BlockView, page: Page): Piece[] {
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
    else if (segment.signs) text = segment.signs + (segment.side === 'new' ? text.replace(/[^\n]/g, '') : '');
    if (marking && !hasColour) text = (opens ? marking.open : '') + text + (closes ? marking.close : '');
    const spellings = (hasColour ? SPELLINGS : PLAIN_SPELLINGS).filter(([bit]) => style & bit);
    const lacks = (other: Segment | undefined, bit: number) => !((other?.style ?? 0) & bit);
    for (const [bit, open, close] of spellings.reverse()) {
      if (lacks(previous, bit) || previous?.notes.length) text = open + text;
      if (lacks(segments[index + 1], bit) || notes.length) text += close;
    }
    const shown = isHeading ? style | STYLE.bold : style;
    const looks = [...LOOKS.flatMap(([bit, look]) => (shown & bit ? look : [])), ...(marking?.looks ?? [])];
    return [{ text, looks }, ...notes.flatMap((note) => [plain(' '), drawNote(note)])];
  });
}
