// One small change that a reader would see, made at a known word of a Word file.

import { copyOf, create, insertAfter, setText } from './edits.mjs';
import { child, children, closest, descendants, nameOf } from './package.mjs';
import { resolved } from './resolve.mjs';

/** The word that is changed. Both versions have it, and no document does by itself. */
export const WORD = 'quagmire';

function element(near, name, values = {}, ...inner) {
  const made = create(near, name);
  for (const [key, value] of Object.entries(values))
    made.setAttributeNS(near.namespaceURI, `${near.prefix}:${key}`, value);
  for (const each of inner) made.appendChild(each);
  return made;
}

function runOf(near, words, ...properties) {
  const text = create(near, 't');
  setText(text, words);
  return element(near, 'r', {}, element(near, 'rPr', {}, ...properties), text);
}

function set(owner, kind, property) {
  const properties = child(owner, `w:${kind}`) ?? owner.insertBefore(create(owner, kind), owner.firstChild);
  for (const old of children(properties, nameOf(property))) properties.removeChild(old);
  properties.appendChild(property);
}

const ofRun = (name, before, after) => (run, isAfter) => set(run, 'rPr', element(run, name, isAfter ? after : before));
const ofParagraph = (name, before, after) => (run, isAfter) =>
  set(run.parentNode, 'pPr', element(run, name, isAfter ? after : before));
const [OFF, ON] = [{ val: '0' }, {}];

/** Puts the word in a table of its own, under two headings. */
function inTable(run, makeRow) {
  const paragraph = (...runs) => element(run, 'p', {}, ...runs);
  const cell = (...inner) => element(run, 'tc', {}, ...(inner.length > 0 ? inner : [paragraph()]));
  const head = ['Item', 'Debit', 'Credit'].map((words) => cell(paragraph(runOf(run, words))));
  const table = insertAfter(element(run, 'tbl', {}, element(run, 'tr', {}, ...head)), run.parentNode);
  insertAfter(paragraph(), table);
  table.appendChild(makeRow(cell, paragraph));
}

/** Each makes one version or the other. */
export const CHANGES = {
  superscript: ofRun('vertAlign', { val: 'baseline' }, { val: 'superscript' }),
  subscript: ofRun('vertAlign', { val: 'baseline' }, { val: 'subscript' }),
  strike: ofRun('strike', OFF, ON),
  doubleStrike: ofRun('dstrike', OFF, ON),
  highlight: ofRun('highlight', { val: 'none' }, { val: 'yellow' }),
  shading: ofRun('shd', { val: 'nil' }, { val: 'clear', fill: 'FFFF00' }),
  white: ofRun('color', { val: '000000' }, { val: 'FFFFFF' }),
  colour: ofRun('color', { val: '000000' }, { val: 'C00000' }),
  tiny: ofRun('sz', { val: '22' }, { val: '2' }),
  size: ofRun('sz', { val: '22' }, { val: '23' }),
  font: ofRun('rFonts', { ascii: 'Arial' }, { ascii: 'Georgia' }),
  symbol: ofRun('rFonts', { ascii: 'Arial' }, { ascii: 'Symbol' }),
  wingdings: ofRun('rFonts', { ascii: 'Arial' }, { ascii: 'Wingdings' }),
  capitals: ofRun('caps', OFF, ON),
  alignment: ofParagraph('jc', { val: 'left' }, { val: 'right' }),
  indent: ofParagraph('ind', { left: '0' }, { left: '700' }),
  spacing: ofParagraph('spacing', { after: '0' }, { after: '300' }),
  hidden: (run, isAfter) => insertAfter(runOf(run, isAfter ? 'net' : 'gross', create(run, 'vanish')), run),
  ruby(run, isAfter) {
    const parts = [
      element(run, 'rt', {}, runOf(run, isAfter ? 'ぬま' : 'どろ')),
      element(run, 'rubyBase', {}, copyOf(run)),
    ];
    run.replaceChild(element(run, 'ruby', {}, ...parts), run.lastChild);
  },
  mergedCell: (run, isAfter) =>
    inTable(run, (cell, paragraph) => {
      const cells = [cell(paragraph(runOf(run, 'Carriage and packing'))), cell(paragraph(run))];
      set(cells[isAfter ? 0 : 1], 'tcPr', create(run, 'gridSpan', '2'));
      return element(run, 'tr', {}, ...cells);
    }),
  skippedCell: (run, isAfter) =>
    inTable(run, (cell, paragraph) => {
      const row = element(run, 'tr', {}, cell(paragraph(run)));
      set(row, 'trPr', create(run, 'gridBefore', isAfter ? '2' : '1'));
      return row;
    }),
  column: (run, isAfter) =>
    inTable(run, (cell, paragraph) => {
      const clauses = cell(paragraph(runOf(run, '1. Drain the '), run), paragraph(runOf(run, '2. Mend the fence.')));
      return element(run, 'tr', {}, cell(), ...(isAfter ? [cell(), clauses] : [clauses, cell()]));
    }),
};

/** Whether a run stands in a paragraph of the body's own that has no field, so that what is put beside it shows. */
function isPlain(run) {
  const paragraph = run.parentNode;
  if (nameOf(paragraph) !== 'w:p' || closest(paragraph, 'w:txbxContent') || !child(run, 'w:t')) return false;
  return descendants(paragraph, 'w:fldChar').length === 0;
}

/** Two versions of a file that differ by one change, or none if it has no place for it. */
export function versions(original, change, place) {
  const made = [false, true].map((isAfter) => {
    const file = resolved(original, 'accept');
    const runs = descendants(file.root(file.main), 'w:r').filter(isPlain);
    const near = runs[place % runs.length];
    if (!near || ([CHANGES.mergedCell, CHANGES.skippedCell, CHANGES.column].includes(change) && closest(near, 'w:tc')))
      return undefined;
    const shown = (words) => runOf(near, words, create(near, 'vanish', '0'));
    insertAfter(shown(' '), near);
    const run = insertAfter(shown(WORD), near);
    insertAfter(shown(' '), near);
    change(run, isAfter);
    return file.save();
  });
  return made[0] && made;
}
