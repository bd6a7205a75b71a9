// What a redline must obey and the Open XML validator does not check.

import { posix } from 'node:path';
import { attribute, child, children, closest, descendants, nameOf, valueAt } from './package.mjs';
import { PROPERTY_CHANGE } from './resolve.mjs';

const REVISIONS = ['w:ins', 'w:del', 'w:moveFrom', 'w:moveTo'];
const CONTROL_CHANGES = ['w:customXmlInsRangeStart', 'w:customXmlDelRangeStart'];
const MOVE_STARTS = ['w:moveFromRangeStart', 'w:moveToRangeStart'];

export const isRevision = (element) =>
  [...REVISIONS, ...CONTROL_CHANGES, 'w:cellIns', 'w:cellDel'].includes(nameOf(element)) ||
  PROPERTY_CHANGE.test(nameOf(element));
const named = (elements, ...names) => elements.filter((each) => names.includes(nameOf(each)));
const repeated = (values) => values.toSorted().filter((value, index, all) => index > 0 && value === all[index - 1]);
const valuesOf = (elements, name) => elements.map((each) => attribute(each, name)).filter(Boolean);

/** The revision around a run. A text box's runs answer to their own. */
function revisionOf(element) {
  const holder = closest(element, ...REVISIONS, 'w:txbxContent');
  return holder && isRevision(holder) ? nameOf(holder) : undefined;
}

function* textElements(elements) {
  for (const element of named(elements, 'w:t', 'w:instrText', 'w:delText', 'w:delInstrText')) {
    const isDeleted = revisionOf(element) === 'w:del';
    if (isDeleted !== nameOf(element).startsWith('w:del')) {
      yield `${nameOf(element)} ${isDeleted ? 'inside' : 'outside'} w:del`;
    }
  }
}

function* moves(elements) {
  const [sources, destinations] = MOVE_STARTS.map((start) => valuesOf(named(elements, start), 'w:name').sort());
  if (sources.join() !== destinations.join()) yield 'a move lacks its source or its destination';
  if (repeated(sources).length > 0) yield 'two moves share a name';
  for (const side of ['w:moveFrom', 'w:moveTo']) {
    const open = new Set();
    for (const element of elements) {
      const [name, id] = [nameOf(element), attribute(element, 'w:id')];
      if (name === `${side}RangeStart`) open.add(id);
      if (name === `${side}RangeEnd` && !open.delete(id)) yield 'a move range ends without a start';
      if (name === side && child(element, 'w:r') && open.size === 0) yield 'moved text is outside a move range';
    }
    if (open.size > 0) yield 'a move range has no end';
  }
}

function* fields(elements) {
  const open = [];
  const side = (element) =>
    ({ 'w:moveFrom': 'w:del', 'w:moveTo': 'w:ins' })[revisionOf(element)] ?? revisionOf(element);
  for (const mark of named(elements, 'w:fldChar')) {
    const type = attribute(mark, 'w:fldCharType');
    if (type === 'begin') open.push(mark);
    else if (open.length === 0) yield 'a field has no beginning';
    else if (side(type === 'end' ? open.pop() : open.at(-1)) !== side(mark)) yield 'a field is tracked in part';
  }
  if (open.length > 0) yield 'a field has no end';
}

function* lists(elements, file) {
  const known = ['0', ...valuesOf(children(file.root(file.partOfType('numbering')), 'w:num'), 'w:numId')];
  if (named(elements, 'w:numId').some((each) => !known.includes(valueAt(each)))) yield 'a numId names no list';
}

function* styles(elements, file) {
  const known = valuesOf(children(file.root(file.partOfType('styles')), 'w:style'), 'w:styleId');
  for (const use of named(elements, 'w:pStyle', 'w:rStyle', 'w:tblStyle')) {
    if (!known.includes(valueAt(use))) yield `the style ${valueAt(use)} is not defined`;
  }
}

function* containers(elements) {
  for (const container of named(elements, 'w:tc', 'w:footnote', 'w:endnote', 'w:txbxContent')) {
    const blocks = named(descendants(container), 'w:p', 'w:tbl');
    const last = blocks.findLast((block) => closest(block, nameOf(container), 'w:tc', 'w:txbxContent') === container);
    if (!last || nameOf(last) !== 'w:p') yield `a ${nameOf(container)} does not end with a paragraph`;
  }
}

function* rows(elements) {
  for (const row of named(elements, 'w:tr', 'w:tc')) {
    for (const [kind, move, ofCell] of [
      ['w:ins', 'w:moveTo', 'w:cellIns'],
      ['w:del', 'w:moveFrom', 'w:cellDel'],
    ]) {
      if (!child(row, 'w:trPr', kind) && !child(row, 'w:tcPr', ofCell)) continue;
      const own = descendants(row).filter((each) => closest(each, 'w:txbxContent') === closest(row, 'w:txbxContent'));
      const isMarked = (paragraph) => [kind, move].some((name) => child(paragraph, 'w:pPr', 'w:rPr', name));
      if (!named(own, 'w:r').every(revisionOf) || !named(own, 'w:p').every(isMarked)) {
        yield 'a tracked row or cell has content that is not tracked';
      }
    }
  }
}

function* ids(elements) {
  const marks = [...elements.filter(isRevision), ...named(elements, ...MOVE_STARTS, 'w:bookmarkStart')];
  if (repeated(valuesOf(marks, 'w:id')).length > 0) yield 'revisions or bookmarks share an id';
  const shown = elements.filter((each) => ['docPr', 'w:p', 'w:bookmarkStart'].includes(nameOf(each)));
  const chosen = shown.filter((each) => !closest(each, 'mc:Fallback'));
  if (repeated(valuesOf(named(chosen, 'docPr'), 'id')).length > 0) yield 'drawings share an id';
  if (repeated(valuesOf(named(chosen, 'w:p'), 'paraId')).length > 0) yield 'paragraphs share an id';
  if (repeated(valuesOf(named(chosen, 'w:bookmarkStart'), 'w:name')).length > 0) yield 'bookmarks share a name';
}

function* notes(elements) {
  for (const kind of ['w:footnote', 'w:endnote']) {
    const bodies = named(elements, kind).filter((note) => (attribute(note, 'w:type') ?? 'normal') === 'normal');
    if (valuesOf(bodies, 'w:id').join() !== valuesOf(named(elements, `${kind}Reference`), 'w:id').join()) {
      yield `each ${kind} does not have one reference, in order`;
    }
    // LibreOffice takes a note's id for its position.
    const ids = valuesOf(bodies, 'w:id').map(Number);
    if (ids.some((id, index) => id !== ids[0] + index)) yield `the ids of ${kind} do not count up`;
  }
}

function* comments(elements, file) {
  const [starts, ends, references] = ['RangeStart', 'RangeEnd', 'Reference'].map((name) =>
    valuesOf(
      named(elements, `w:comment${name}`).filter((each) => !closest(each, 'mc:Fallback')),
      'w:id',
    ).sort(),
  );
  const known = valuesOf(children(file.root(file.partOfType('comments'))), 'w:id');
  if (starts.join() !== ends.join()) yield "a comment's range lacks its start or its end";
  if (starts.some((id) => !references.includes(id))) yield 'a comment has a range and no reference';
  if (references.some((id) => !starts.includes(id))) yield 'a comment has a reference and no range';
  if (references.some((id) => !known.includes(id))) yield 'a reference names no comment';
  if ([starts, references, known].flatMap(repeated).length > 0) yield 'comments share an id';
}

function* references(elements) {
  const known = valuesOf(named(elements, 'w:bookmarkStart'), 'w:name');
  const codes = named(elements, 'w:instrText', 'w:delInstrText').map((each) => each.textContent);
  for (const code of [...codes, ...valuesOf(named(elements, 'w:fldSimple'), 'w:instr')]) {
    const [, name] = code.match(/^\s*(?:PAGE|NOTE)?REF\s+(\w+)\s/) ?? [];
    if (name && !known.includes(name)) yield `the bookmark ${name} is missing`;
  }
}

function* parts(_, file) {
  const types = children(file.root('[Content_Types].xml'));
  const declared = [...valuesOf(types, 'PartName'), ...valuesOf(types, 'Extension')].map((each) => each.toLowerCase());
  for (const part of file.parts.keys()) {
    const names = [`/${part}`, posix.basename(part).split('.').at(-1)];
    if (!names.some((name) => declared.includes(name.toLowerCase()))) yield `${part} has no content type`;
    for (const each of file.relationships(part)) {
      if (each.part && !file.parts.has(each.part)) yield `the target of a ${each.type} relationship is missing`;
    }
  }
  const dialects = file.stories().flatMap((part) => descendants(file.root(part)).map((each) => each.namespaceURI));
  if (new Set(dialects.filter((uri) => /wordprocessingml\/(2006\/)?main$/.test(uri))).size > 1) {
    yield 'strict and transitional are mixed';
  }
}

const RULES = [textElements, moves, fields, lists, styles, containers, rows, ids, notes, comments, references, parts];
export const elementsOf = (file) => file.stories().flatMap((part) => descendants(file.root(part)));

export function brokenRules(file) {
  const elements = elementsOf(file);
  return [...new Set(RULES.flatMap((rule) => [...rule(elements, file)]))];
}

export function countMoves(file) {
  return named(elementsOf(file), 'w:moveToRangeStart').length;
}
