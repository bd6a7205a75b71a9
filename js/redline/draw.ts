// Draws the row model's blocks and notes as markup, for the saved page and the viewer alike.

import { opposite } from '../base/change-set.js';
import { count } from '../base/count.js';
import { flatMap, last, runs } from '../base/lists.js';
import type { Thread } from './comments.js';
import { type BlockView, type Cell, type Note, type Row, type Segment, type Side, STYLE } from './model.js';
import { wordsOf } from './objects.js';
import { MAX_NAME, quote } from './quote.js';
import type { Redline } from './redline.js';
import { type Attributes, type Branch, branch, type Tree } from './tree.js';
import { authorName, type Caveats } from './words.js';

/** The style sheet indents no further, which leaves room for the text in half a page. */
const MAX_INDENT = 5;
/** The page's title is the only h1. */
const MAX_HEADING_RANK = 5;
/** Longer labels, such as "Section 12.3", run into the text instead of hanging beside it. */
const MAX_HANGING_LABEL = 8;

const STATES: Record<Row['kind'], Segment['state']> = {
  paired: 'kept',
  deleted: 'changed',
  inserted: 'changed',
  left: 'moved',
  arrived: 'moved',
};

const STYLE_TAGS: [bit: number, tag: string, attributes: Attributes][] = [
  [STYLE.bold, 'strong', {}],
  [STYLE.italic, 'em', {}],
  [STYLE.underline, 'u', {}],
  [STYLE.superscript, 'sup', {}],
  [STYLE.subscript, 'sub', {}],
  [STYLE.strike, 's', {}],
  [STYLE.highlight, 'mark', {}],
  [STYLE.invisible, 'span', { class: 'invisible' }],
  [STYLE.link, 'span', { class: 'link' }],
  [STYLE.picture, 'span', { class: 'picture' }],
  [STYLE.object, 'span', { class: 'object', lang: 'en' }],
  [STYLE.noteReference, 'sup', {}],
  [STYLE.code, 'code', { dir: 'ltr' }],
  [STYLE.quiet, 'span', { class: 'quiet', dir: 'ltr' }],
  [STYLE.restyled, 'span', { class: 'restyled-words' }],
  [STYLE.layout, 'span', { class: 'laid-out' }],
  [STYLE.commented, 'span', { class: 'commented' }],
];

export function noteId({ kind, side, index }: Note): string {
  return kind === 'moved' ? `move-${index}-${side}` : `reference-${index}`;
}

function drawNote(note: Note): Branch {
  const attributes = {
    class: `note ${note.kind}${note.isWeighty ? ' weighty' : ''}`,
    dir: 'ltr',
    ...(note.index !== null && { id: noteId(note) }),
    ...(note.revision !== undefined && { 'data-revision': String(note.revision) }),
  };
  if (note.kind !== 'moved') return branch('span', attributes, [note.text]);
  const partner = noteId({ ...note, side: opposite(note.side) });
  return branch('a', { ...attributes, href: `#${partner}` }, [note.text]);
}

function marked(
  text: string,
  { state, side, revision, signs, picture }: Pick<Segment, 'state' | 'side' | 'revision' | 'signs' | 'picture'>,
): Tree {
  const shown = picture ? branch('img', { src: picture, alt: text }) : text;
  if (state === 'kept') return shown;
  const attributes: Attributes = revision === undefined ? {} : { 'data-revision': String(revision) };
  if (state === 'moved') attributes.class = side === 'old' ? 'moved-out' : 'moved-in';
  // The signs are no part of the text, so that it is copied and searched as it is.
  const content = signs ? branch('span', { class: 'space', 'data-signs': signs }, [branch('span', {}, [text])]) : shown;
  return branch(state === 'moved' ? 'span' : side === 'old' ? 'del' : 'ins', attributes, [content]);
}

function separated(trees: Tree[], separator: string): Tree[] {
  return trees.length < 2 ? trees : trees.flatMap((tree, index) => (index > 0 ? [separator, tree] : [tree]));
}

function sharesStyle(run: Segment[], next: Segment): boolean {
  const { style, notes } = last(run);
  return style === next.style && !(style & (STYLE.object | STYLE.noteReference)) && notes.length === 0;
}

function sharesChange(run: Segment[], next: Segment): boolean {
  const { state, side, revision, signs } = last(run);
  return state === next.state && side === next.side && revision === next.revision && !signs && !next.signs;
}

/** Styles go outside the changes, so that an edited piece of code or link target stays in one piece. */
function drawCell({ segments }: Cell): Tree[] {
  const only = segments.length === 1 && segments[0];
  if (only && only.style === 0 && only.notes.length === 0) return [marked(only.text, only)];
  const drawn: Tree[] = [];
  for (const styled of runs(segments, sharesStyle)) {
    const { style, notes } = last(styled);
    let trees = runs(styled, sharesChange).map((run) => marked(run.map(({ text }) => text).join(''), last(run)));
    if (style)
      for (const [bit, tag, attributes] of STYLE_TAGS) if (style & bit) trees = [branch(tag, attributes, trees)];
    for (const tree of trees) drawn.push(tree);
    for (const note of notes) drawn.push(drawNote(note));
  }
  return drawn;
}

function drawLabel({ label, formerLabel, side, isRightToLeft }: BlockView, state: Segment['state']): Tree[] {
  const text = marked(label, { state: label === '•' ? 'kept' : state, side });
  const current = label ? [branch('span', { class: 'label' }, [branch('bdi', {}, [text])]), ' '] : [];
  if (formerLabel === null) return current;
  const former = [branch('bdi', {}, [formerLabel || 'none']), ` ${isRightToLeft ? '←' : '→'} ${label ? '' : 'none '}`];
  return [branch('span', { class: 'former', dir: isRightToLeft ? 'rtl' : 'ltr' }, former), ...current];
}

function drawTableRow(view: BlockView, state: Segment['state']): Branch {
  const first = view.cells.findIndex(({ isAbsent }) => !isAbsent);
  const columns: Tree[] = [];
  view.cells.forEach((cell, column) => {
    const attributes: Attributes = { width: `${cell.width}%`, dir: 'auto' };
    if (cell.isAbsent) attributes.class = 'absent';
    else if (column > first) columns.push('\n');
    let content = drawCell(cell);
    if (column === first) content = drawLabel(view, state).concat(content);
    if (cell.notes) content = content.concat(cell.notes.map(drawNote));
    columns.push(branch(view.isTableHead ? 'th' : 'td', attributes, content));
  });
  return branch('tr', {}, columns);
}

/** `state` is that of the block as a whole, which its label shares. */
function drawBlock(view: BlockView, state: Segment['state']): Branch {
  const { kind, depth, label, cells } = view;
  let classes = `block-${kind}`;
  if (kind !== 'heading' && kind !== 'row' && depth > 0) classes += ` indent-${Math.min(depth, MAX_INDENT)}`;
  if (view.isQuoted) classes += ' quoted';
  const block = (tag: string, children: Tree[], dir = view.isRightToLeft ? 'rtl' : 'auto') =>
    branch(tag, { class: classes, dir }, children);

  if (kind === 'rule' && state === 'kept') return branch('hr', {});
  if (kind === 'row') return block('table', [drawTableRow(view, state)]);
  const body = flatMap(cells, drawCell);
  if (kind === 'code' || kind === 'markup' || kind === 'rule') return block('pre', body, 'ltr');
  const tag = kind === 'heading' ? `h${Math.min(depth, MAX_HEADING_RANK) + 1}` : 'p';
  if (kind !== 'heading' && label && label.length <= MAX_HANGING_LABEL)
    classes += label === '•' ? ' bullet' : ' hanging';
  return block(tag, [...drawLabel(view, state), branch('span', { class: 'body' }, body)]);
}

/** One version's part of a row, or both woven together. Null if there is nothing to see. */
export function drawPart(redline: Redline, row: Row, side: Side, views: readonly BlockView[]): Branch | null {
  const remarks = redline.notes(row, side);
  const notes = separated(remarks.map(drawNote), ' ');
  const blocks = separated(
    views.map((view) => drawBlock(view, STATES[row.kind])),
    '\n',
  );
  const threads = side === 'new' ? flatMap(row.new, (block) => redline.threads.under(block)) : [];
  if (notes.length + blocks.length + threads.length === 0) return null;
  const kind = row.kind === 'paired' ? (redline.isChanged(row) ? 'edited' : 'kept') : row.kind;
  const name = remarks.every((note) => note.kind === 'layout') ? 'notes layout' : 'notes';
  const line = notes.length > 0 ? [branch('p', { class: name }, notes)] : [];
  // Notes on a pair go below it, to keep the first lines of its two sides level.
  const children = row.kind === 'paired' ? [...blocks, ...line] : [...line, ...blocks];
  for (const thread of threads) children.push(drawThread(redline, thread));
  return branch('div', { class: `part ${kind}` }, children);
}

/** A comment with its replies. It quotes its words, since a paragraph may have several. */
function drawThread({ versions }: Redline, thread: Thread): Branch {
  const [first] = thread;
  const words = quote(wordsOf(versions.new, first), MAX_NAME);
  const comments = thread.map(({ author, date, text }, index) => {
    const facts = [
      date?.slice(0, 10),
      index === 0 && words && `on “${words}”`,
      index === 0 && first.resolved && 'Resolved',
    ];
    const head = [branch('bdi', {}, [authorName(author)]), ...facts.flatMap((fact) => (fact ? ` · ${fact}` : []))];
    return branch('div', {}, [branch('p', { class: 'signed' }, head), branch('p', { dir: 'auto' }, [text])]);
  });
  return branch('div', { class: first.resolved ? 'thread resolved' : 'thread', role: 'note' }, comments);
}

/** The comments that belong to no place in the text. */
export function drawLooseThreads(redline: Redline): Branch[] {
  const { loose } = redline.threads;
  const title = branch('summary', { lang: 'en' }, [`${count(loose.length, 'comment')} with no place in the text`]);
  const threads = loose.map((thread) => drawThread(redline, thread));
  return loose.length > 0 ? [branch('details', { class: 'loose', open: '' }, [title, ...threads])] : [];
}

/** The verdict on a pair with a PDF, and beside it what that does not cover. */
export function drawOutcome({ summary }: Redline, { scope, lists }: Caveats): Branch {
  const verdict = branch('p', {}, [
    branch('strong', { class: 'summary' }, [summary]),
    ' ',
    branch('span', {}, [scope]),
  ]);
  const caveats = [...lists].map(([title, lines]) => {
    const items = lines.map((line) => branch('li', {}, [line]));
    const head = branch('summary', {}, [`${title} (${count(lines.length)})`]);
    return branch('details', { open: '' }, [head, branch('ul', {}, items)]);
  });
  return branch('div', { class: 'outcome' }, [verdict, ...caveats]);
}

/** What the colours and lines mean. */
export function drawKey(): Branch {
  const names = { deleted: 'Deleted', inserted: 'Inserted', out: 'Moved away', in: 'Moved here' };
  const samples = Object.entries(names).map(([kind, name]) => branch('span', { class: `key-${kind}` }, [name]));
  return branch('p', { class: 'key' }, separated(samples, ' '));
}
