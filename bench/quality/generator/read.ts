// Reads Markdown into the model. It need not agree with the engine's reader: the truth comes from rendering the
// model, so a paragraph misread here is only a different test document.
import type { Block, Model } from './model.js';
import { bare, toWords } from './words.js';

const FRONT_MATTER = /^---\n.*?\n---\n/s;
const LITERAL = /(^```.*\n[\s\S]*?^```$|(?:^\|.*\|[ \t]*\n){3,})/m;
const HEADING = /^#{1,6}\s+/;
const ITEM = /^(?:[-*+]|\d{1,3}[.)]|\(?[a-z]{1,4}\))\s+/;
const LABELS =
  /^(?:(?:[-+•]|\(?\w{1,4}\)|[A-Za-z]\.|[IVX]+\.|\d+[a-z]?\.|\d+(?:\.\d+)+\.?|(?:§+|Article|Section|Clause) [\d.]+[a-z]?:?)(?:\s+|$))+/;
/** A blank line, a heading's either end, or the start of a list item. */
const BLOCK_BREAK = /\n\s*\n|\n(?=#|\s*(?:[-*+]|\d{1,3}\.)\s)|\n(?<=^#.*\n)/m;

function withoutMarkup(text: string): string {
  return text
    .replace(/^\s*>+/gm, '')
    .replace(/!?\[([^\]]*)\](?:\([^)]*\)|\[[^\]]*\])/g, '$1')
    .replace(/<[^>]*>|\{[^}]*\}+|&\w+;/g, '')
    .replace(/[*_`~\\<>|#[\]]|[-=]{3,}/g, '')
    .replace(/\s+/g, ' ')
    .trim();
}

function proseBlock(id: string, source: string): Block | null {
  if (/^\[[^\]]*\]:/.test(source)) return null;
  const words = toWords(id, withoutMarkup(source).replace(LABELS, ''));
  if (bare(words).length === 0) return null;
  if (HEADING.test(source)) return { id, role: 'heading', words };
  return { id, role: ITEM.test(source) ? 'item' : 'clause', words };
}

function literalBlock(id: string, source: string): Block {
  const lines = source.trimEnd().split('\n');
  return { id, role: 'literal', words: lines.map((text, i) => ({ id: `${id}.${i}`, text, spaceAfter: false })) };
}

export function read(markdown: string): Model {
  const blocks: Block[] = [];
  const text = markdown
    .replaceAll('\r', '')
    .replace(FRONT_MATTER, '')
    .replace(/<!--.*?-->/gs, '');
  // Splitting on a group puts the literals at the odd indexes.
  for (const [i, part] of text.split(LITERAL).entries()) {
    for (const source of i % 2 ? [part] : part.split(BLOCK_BREAK)) {
      const block = (i % 2 ? literalBlock : proseBlock)(`b${blocks.length}`, source.trim());
      if (block) blocks.push(block);
    }
  }
  return blocks;
}
