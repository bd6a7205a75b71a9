// The functions of `anchorline/html`, without saying where the wasm module comes from.

import { text } from '../base/arguments.js';
import type { ChangeSet } from '../base/change-set.js';
import type { CompareOptions, Doc } from '../base/types.js';
import { compare } from '../calls/compare.js';
import { addStructure } from '../calls/structure.js';
import { unmark } from './mark.js';
import { read } from './read.js';
import { parsePage } from './tree.js';
import { weave } from './weave.js';

/** What a reader of the page sees, as blocks and marks. It needs no DOM. */
export function readHtml(html: string): Doc {
  const { doc } = read(parsePage('html', text('html', html)).body);
  const inline = doc.marks.filter(({ type, value }) => type === 'picture' && value?.startsWith('data:'));
  if (inline.length > 0) doc.pictures = Object.fromEntries(inline.map(({ value = '' }) => [value, value]));
  return addStructure(doc);
}

/**
 * The new HTML with the old woven in. Every changed node has `data-change`: 'inserted', 'deleted', 'moved-from',
 * 'moved-to' or 'restyled'. Words are wrapped in <ins> or <del>; a whole element carries the attribute itself.
 * The result holds the markup of both inputs, so it is exactly as safe as they are.
 */
export function diffHtml(oldHtml: string, newHtml: string, options?: CompareOptions): string {
  const [before, after] = [
    parsePage('oldHtml', text('oldHtml', oldHtml)),
    parsePage('newHtml', text('newHtml', newHtml)),
  ];
  for (const { body } of [before, after]) unmark(body);
  const readings = { old: read(before.body), new: read(after.body) };
  const comparison = compare(readings.old.doc, readings.new.doc, options);
  weave(readings, comparison, comparison.changeSet as ChangeSet);
  return after.write();
}
