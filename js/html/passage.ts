// Writes the row model's passages and notes as HTML. Every string from a document goes through `escapeHtml`.

import { type Cell, type Note, type Passage, type Segment, type Side, STYLE } from '../redline/model.js';

/** The style sheet indents no further, which leaves room for the text in half a page. */
const MAX_INDENT = 5;
/** The page's title is the only h1. */
const MAX_HEADING_RANK = 5;
/** Longer labels, such as "Section 12.3", run into the text instead of hanging beside it. */
const MAX_HANGING_LABEL = 8;

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', '\0': '\ufffd' };

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"\0]/g, (character) => ESCAPES[character] as string);
}

const STYLE_TAGS: [bit: number, tag: string, attributes: string][] = [
  [STYLE.bold, 'strong', ''],
  [STYLE.italic, 'em', ''],
  [STYLE.underline, 'u', ''],
  [STYLE.link, 'span', ' class="link"'],
  [STYLE.picture, 'span', ' class="picture"'],
  [STYLE.code, 'code', ' dir="ltr"'],
  [STYLE.quiet, 'span', ' class="quiet" dir="ltr"'],
];

export function noteId({ kind, side, index }: Note): string {
  return kind === 'moved' ? `move-${index}-${side}` : `reference-${index}`;
}

export function noteHtml(note: Note): string {
  const attributes = `class="note ${note.kind}" dir="ltr"${note.index === null ? '' : ` id="${noteId(note)}"`}`;
  if (note.kind !== 'moved') return `<span ${attributes}>${escapeHtml(note.text)}</span>`;
  const partner = noteId({ ...note, side: note.side === 'old' ? 'new' : 'old' });
  return `<a ${attributes} href="#${partner}">${escapeHtml(note.text)}</a>`;
}

function marked(html: string, state: Segment['state'], side: Side): string {
  if (state === 'kept') return html;
  if (state === 'moved') return `<span class="${side === 'old' ? 'moved-out' : 'moved-in'}">${html}</span>`;
  const tag = side === 'old' ? 'del' : 'ins';
  // A change of line ends alone would otherwise be invisible.
  return `<${tag}${/^\n+$/.test(html) ? ' class="line-end"' : ''}>${html}</${tag}>`;
}

/** Joins neighbours that `isAlike` and writes each such run. */
function runs(
  segments: readonly Segment[],
  isAlike: (a: Segment, b: Segment) => boolean,
  write: (run: Segment[], last: Segment) => string,
): string {
  let html = '';
  let start = 0;
  for (const [index, segment] of segments.entries()) {
    const next = segments[index + 1];
    if (next && isAlike(segment, next)) continue;
    html += write(segments.slice(start, index + 1), segment);
    start = index + 1;
  }
  return html;
}

/** Styles go outside the changes, so that an edited piece of code or link target stays in one piece. */
function cellHtml({ segments }: Cell): string {
  const changes = (alikeInStyle: Segment[]) =>
    runs(
      alikeInStyle,
      (a, b) => a.state === b.state && a.side === b.side,
      (run, { state, side }) => marked(escapeHtml(run.map(({ text }) => text).join('')), state, side),
    );
  return runs(
    segments,
    (a, b) => a.style === b.style && a.notes.length === 0,
    (run, { style, notes }) => {
      let html = changes(run);
      for (const [bit, tag, attributes] of STYLE_TAGS) if (style & bit) html = `<${tag}${attributes}>${html}</${tag}>`;
      return html + notes.map(noteHtml).join('');
    },
  );
}

function labelHtml({ label, formerLabel, side, isRightToLeft }: Passage, state: Segment['state']): string {
  const current =
    label &&
    `<span class="label"><bdi>${marked(escapeHtml(label), label === '•' ? 'kept' : state, side)}</bdi></span> `;
  if (formerLabel === null) return current;
  const former = `<bdi>${escapeHtml(formerLabel || 'none')}</bdi> ${isRightToLeft ? '←' : '→'} ${label ? '' : 'none '}`;
  return `<span class="former" dir="${isRightToLeft ? 'rtl' : 'ltr'}">${former}</span>${current}`;
}

/** `state` is that of the block as a whole, which its label shares. */
export function passageHtml(passage: Passage, state: Segment['state']): string {
  const { kind, depth, label, cells } = passage;
  const classes = [`block-${kind}`];
  if (kind !== 'heading' && kind !== 'row' && depth > 0) classes.push(`indent-${Math.min(depth, MAX_INDENT)}`);
  if (passage.isQuoted) classes.push('quoted');
  const open = (tag: string, dir = passage.isRightToLeft ? 'rtl' : 'auto') =>
    `<${tag} class="${classes.join(' ')}" dir="${dir}">`;

  if (kind === 'rule' && state === 'kept') return '<hr>';
  if (kind === 'row') {
    const tag = passage.isTableHead ? 'th' : 'td';
    const columns = cells.map((cell) => `<${tag} width="${cell.width}%" dir="auto">${cellHtml(cell)}</${tag}>`);
    return `${open('table')}<tr>${columns.join('\n')}</tr></table>`;
  }
  const body = cells.map(cellHtml).join(' ');
  // A browser drops the first line end in a <pre>, which must not be one of the text's.
  if (kind === 'code' || kind === 'markup' || kind === 'rule') return `${open('pre', 'ltr')}\n${body}</pre>`;
  const tag = kind === 'heading' ? `h${Math.min(depth, MAX_HEADING_RANK) + 1}` : 'p';
  if (kind !== 'heading' && label && label.length <= MAX_HANGING_LABEL)
    classes.push(label === '•' ? 'bullet' : 'hanging');
  return `${open(tag)}${labelHtml(passage, state)}<span class="body">${body}</span></${tag}>`;
}
