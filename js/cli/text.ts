// `anchorline text`, which is also git's textconv.

import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { isNoteReference } from '../base/objects.js';
import type { Doc, Mark } from '../index.js';
import { viewBlock } from '../redline/block-view.js';
import type { BlockView } from '../redline/model.js';
import { Version } from '../redline/version.js';
import { defineCommand, STATUS } from './command.js';
import { checkTextName, OUTPUT_FLAG, READING_FLAGS } from './compare-flags.js';
import { drawBlock } from './draw.js';
import { asPages, readInput } from './input.js';
import { setLines } from './lines.js';
import { labelOf } from './named-encoding.js';
import { checkSpares, write } from './output.js';
import { safeFor, warn } from './terminal.js';

const PLAIN = { hasColour: false, width: Infinity };
const DIGEST_LENGTH = 8;

export const textCommand = defineCommand({
  name: 'text',
  operands: ['FILE'],
  purpose: 'Write a document as plain text',
  details: `It may be text, Markdown, HTML, Word or PDF, or - for standard input. The result is UTF-8.
As git's textconv: anchorline text --`,
  flags: { output: OUTPUT_FLAG, ...READING_FLAGS },
  statuses: '0 written',

  async run([path], { output = '-', encoding, 'input-format': format }) {
    checkTextName(output);
    const [{ doc, text, warnings, name }] = await asPages([await readInput(path, labelOf(encoding))], format);
    await checkSpares(output, [path], 'read');
    await write(output, (isTerminal) => (doc ? drawDocument(doc) : safeFor(isTerminal, text)));
    for (const warning of warnings) warn(`${basename(name)}: ${warning}`);
    return STATUS.yes;
  },
});

/** A block to a line, as the redline spells it. A document's own `text` would run 10⁶ together as 106. */
function drawDocument(doc: Doc): string {
  const version = new Version({ old: doc, new: doc, moves: [], references: [] }, 'new');
  const lines = doc.blocks.map(({ table }, index) => {
    const view = viewWithRemarks(version, index);
    if (!view) return '';
    const goesOn = table !== undefined && doc.blocks[index + 1]?.table === table;
    return setLines({ text: '', looks: [] }, drawBlock(view, PLAIN), PLAIN) + (goesOn ? '' : '\n');
  });
  return lines.join('').replace(/\n$/, '');
}

/** What tells one link, picture or object from another, so that a diff of the text shows when it changed. */
function remarkOn(mark: Mark): string | undefined {
  const { type, value } = mark;
  if (type === 'link') return value;
  if (!value || (type !== 'picture' && type !== 'object') || isNoteReference(mark)) return undefined;
  return createHash('sha256').update(value).digest('hex').slice(0, DIGEST_LENGTH);
}

function viewWithRemarks(version: Version, index: number): BlockView | null {
  const { start } = version.block(index);
  const remarks = version.marksIn(index).flatMap((mark) => {
    const text = remarkOn(mark);
    return text ? { start: start + mark.start, end: start + mark.end, state: 'kept' as const, text } : [];
  });
  // As strokes, they end a segment where each of them ends.
  const view = viewBlock(version, index, remarks);
  const segments = view?.cells.flatMap((cell) => cell.segments) ?? [];
  for (const { end, text } of remarks) {
    const last = segments.findLast((segment) => segment.start < end);
    last?.notes.push({ kind: 'unseen-edit', text, side: 'new', index: null });
  }
  return view;
}
