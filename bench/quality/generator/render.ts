// Writes a model as text, and records where every block and word went.
import type { Span } from 'anchorline';
import type { Block, Model, Word } from './model.js';
import { labels, NUMBERINGS, type Numbering, type NumberingName } from './numbering.js';
import { HAN } from './words.js';

export interface Layout {
  /** 'lines': a paragraph a line. 'spaced': blank lines between blocks. 'indented': only labels and indents. */
  form: 'markdown' | 'lines' | 'spaced' | 'indented';
  /** The column to wrap at, or null for no wrapping. */
  width: number | null;
  /** Indent the later lines of a block, rather than its first. It takes a numbering that labels every block. */
  hanging: boolean;
  numbering: NumberingName;
}

export interface PlacedWord extends Span {
  id: string;
  block: string;
}

export interface Rendered {
  text: string;
  /** Each span covers the block's words, without its label. */
  blocks: Map<string, Span & { label: string | null }>;
  /** In order. */
  words: PlacedWord[];
}

const INDENT = '    ';
/** At the start of a line these would be a list item to any reader. A bare "3.1" or "Section 7" may start one. */
const LIST_MARKER = /^(?:\(?\w{1,4}\)|[\d.]+[a-z]?\.|[A-Za-z]\.|[IVXivx]+\.|[-+•–—=]+)$/;

function columns(text: string): number {
  return HAN.test(text) ? 2 * text.length : text.length;
}

function mayBreak(previous: Word, word: Word): boolean {
  return previous.spaceAfter ? !LIST_MARKER.test(word.text) : HAN.test(previous.text) && HAN.test(word.text);
}

export function hangs(layout: Layout): boolean {
  const numbering: Numbering = NUMBERINGS[layout.numbering];
  return layout.hanging && numbering.clause !== undefined;
}

/** What precedes a block's first word, and what precedes each of its later lines. */
function margins({ role }: Block, label: string | null, layout: Layout): [first: string, later: string] {
  const labelled = label ? `${label} ` : '';
  if (layout.form === 'markdown') {
    if (role === 'heading') return [`## ${labelled}`, ''];
    return role === 'item' && !label ? ['- ', '  '] : [labelled, ''];
  }
  if (layout.form === 'lines') return [labelled, ''];
  if (hangs(layout)) {
    return role === 'item' ? [INDENT + labelled, INDENT + INDENT] : [labelled, INDENT];
  }
  return [layout.form === 'indented' && (!label || role === 'item') ? INDENT + labelled : labelled, ''];
}

export function render(model: Model, layout: Layout): Rendered {
  const blocks: Rendered['blocks'] = new Map();
  const words: PlacedWord[] = [];
  const labelOf = labels(model, NUMBERINGS[layout.numbering]);
  const gap = layout.form === 'markdown' || layout.form === 'spaced' ? '\n\n' : '\n';
  let text = '';
  for (const [index, block] of model.entries()) {
    if (block.role === 'literal' && layout.form !== 'markdown') continue;
    const label = labelOf[index] ?? null;
    const [first, later] = margins(block, label, layout);
    const width = block.role === 'heading' && layout.form === 'markdown' ? null : layout.width;
    text += (text && gap) + first;
    const start = text.length;
    let column = first.length;
    for (const [i, word] of block.words.entries()) {
      const previous = block.words[i - 1];
      const overflows = width !== null && column + 1 + columns(word.text) > width;
      if (previous && (block.role === 'literal' || (overflows && mayBreak(previous, word)))) {
        text += `\n${later}`;
        column = later.length;
      } else if (previous?.spaceAfter) {
        text += ' ';
        column++;
      }
      words.push({ id: word.id, block: block.id, start: text.length, end: text.length + word.text.length });
      text += word.text;
      column += columns(word.text);
    }
    blocks.set(block.id, { start, end: text.length, label });
  }
  return { text: `${text}\n`, blocks, words };
}
