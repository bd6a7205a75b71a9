// Seeded edits to a Word file, of the kinds that a person makes.

import { attribute, child, children, closest, descendants, nameOf, WordFile } from './package.mjs';
import { resolved } from './resolve.mjs';
import { isRevision } from './rules.mjs';

const MOST_EDITS = 8;
const XML = 'http://www.w3.org/XML/1998/namespace';
/** Marks that have a partner or a part elsewhere, which an edit would have to see to. */
const TIED = /^w:(sectPr|comment(Range(Start|End)|Reference)|perm(Start|End))$/;

export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const below = (count) => {
    state = (Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) + 0x6d2b79f5) | 0;
    return Math.floor(((state >>> 0) / 2 ** 32) * count);
  };
  return { below, pick: (items) => items[below(items.length)] };
}

const remove = (element) => element.parentNode.removeChild(element);
export const insertAfter = (element, place) => place.parentNode.insertBefore(element, place.nextSibling);
const siblingOf = (element, step) => children(element.parentNode)[children(element.parentNode).indexOf(element) + step];
export const isParagraph = (element) => element && nameOf(element) === 'w:p';
const holds = (element, pattern) => descendants(element).some((each) => pattern.test(nameOf(each)));
const isFree = (element) => !holds(element, TIED) && hasWholeFields(element);
/** Without it, its container still ends with a paragraph. */
const canLeave = (paragraph) => isFree(paragraph) && isParagraph(siblingOf(paragraph, 1));
const contentOf = (paragraph) => children(paragraph).filter((each) => nameOf(each) !== 'w:pPr');

function hasWholeFields(element) {
  let depth = 0;
  for (const mark of descendants(element, 'w:fldChar')) {
    const type = attribute(mark, 'w:fldCharType');
    if (type !== 'begin' && depth === 0) return false;
    depth += { begin: 1, separate: 0, end: -1 }[type];
  }
  return depth === 0;
}

export function create(near, name, value) {
  const element = near.ownerDocument.createElementNS(near.namespaceURI, `${near.prefix}:${name}`);
  if (value) element.setAttributeNS(near.namespaceURI, `${near.prefix}:val`, value);
  return element;
}

export function setText(element, text) {
  element.textContent = text;
  element.setAttributeNS(XML, 'xml:space', 'preserve');
}

/** A copy with no bookmark, note, drawing or id that must be unique. */
export function copyOf(element) {
  const copy = element.cloneNode(true);
  for (const each of [copy, ...descendants(copy)]) {
    if (
      /^w:(bookmark(Start|End)|(foot|end)note(Ref|Reference)|id|drawing|pict|object)$|^mc:AlternateContent$/.test(
        nameOf(each),
      )
    )
      remove(each);
    if (attribute(each, 'paraId')) each.removeAttribute('w14:paraId');
  }
  return copy;
}

/** Cuts a run in two within its last text, and returns the second half. */
function cut(run, random) {
  const text = children(run).at(-1);
  const at = random.below(text.textContent.length + 1);
  const rest = run.cloneNode(false);
  for (const each of [child(run, 'w:rPr'), text]) if (each) rest.appendChild(each.cloneNode(true));
  setText(rest.lastChild, text.textContent.slice(at));
  setText(text, text.textContent.slice(0, at));
  return insertAfter(rest, run);
}

function replaceProperties(element, name, ...properties) {
  const old = child(element, `w:${name}`);
  if (old) remove(old);
  const fresh = element.insertBefore(create(element, name), element.firstChild);
  for (const each of properties) fresh.appendChild(each);
}

function wrap(element, ...names) {
  if (!element) return false;
  let inner = element;
  for (const name of names) {
    const outer = insertAfter(create(element, name), inner);
    outer.appendChild(inner);
    inner = outer;
  }
  return inner;
}

function retype(change) {
  return ({ run, random }) => {
    if (!run) return false;
    const words = children(run).at(-1).textContent.split(' ');
    const at = random.below(words.length);
    setText(children(run).at(-1), words.toSpliced(at, 1, ...change(words[at])).join(' '));
  };
}

/** Each edit is given places picked at random, and returns false if they don't suit it. */
const EDITS = {
  reword: retype(() => ['<amended> & agreed']),
  unword: retype(() => []),
  space: retype((word) => [word, '']),
  split({ run, random }) {
    const paragraph = run?.parentNode;
    if (!isParagraph(paragraph) || child(paragraph, 'w:pPr', 'w:sectPr') || child(run, 'w:fldChar')) return false;
    const second = insertAfter(create(paragraph, 'p'), paragraph);
    if (child(paragraph, 'w:pPr')) second.appendChild(child(paragraph, 'w:pPr').cloneNode(true));
    cut(run, random);
    while (run.nextSibling) second.appendChild(run.nextSibling);
  },
  join({ paragraph }) {
    const next = siblingOf(paragraph, 1);
    if (!isParagraph(next) || child(next, 'w:pPr', 'w:sectPr')) return false;
    for (const each of contentOf(remove(next))) paragraph.appendChild(each);
  },
  move: ({ paragraph, place }) =>
    canLeave(paragraph) && !paragraph.contains(place) && place.parentNode.insertBefore(paragraph, place),
  delete: ({ paragraph }) => canLeave(paragraph) && remove(paragraph),
  deleteLast: ({ paragraph }) => {
    const last = children(paragraph.parentNode, 'w:p').at(-1);
    return isFree(last) && isParagraph(siblingOf(last, -1)) && isFree(siblingOf(last, -1)) && remove(last);
  },
  repeat: ({ paragraph, place }) => isFree(paragraph) && insertAfter(copyOf(paragraph), place),
  blank: ({ place }) => insertAfter(create(place, 'p'), place),
  clear: ({ paragraph }) => isFree(paragraph) && contentOf(paragraph).map(remove),
  bold: ({ run, random }) => Boolean(run) && replaceProperties(cut(run, random), 'rPr', create(run, 'b')),
  tab: ({ run, random }) =>
    Boolean(run) && cut(run, random).previousSibling.appendChild(create(run, random.pick(['tab', 'br']))),
  centre: ({ paragraph }) =>
    isFree(paragraph) && replaceProperties(paragraph, 'pPr', create(paragraph, 'jc', 'center')),
  restyle({ paragraph, place }) {
    if (!isFree(paragraph) || !isFree(place)) return false;
    replaceProperties(paragraph, 'pPr', ...children(child(place, 'w:pPr')).map(copyOf));
  },
  link({ run, random }) {
    if (!isParagraph(run?.parentNode)) return false;
    wrap(cut(run, random), 'hyperlink').setAttributeNS(run.namespaceURI, `${run.prefix}:anchor`, '_top');
  },
  control: ({ paragraph, run, row, random }) => wrap(random.pick([paragraph, run, row]), 'sdtContent', 'sdt'),
  endSection({ paragraph }) {
    const last = child(paragraph.parentNode, 'w:sectPr');
    return Boolean(last) && canLeave(paragraph) && replaceProperties(paragraph, 'pPr', copyOf(last));
  },
  joinSections({ paragraph, random }) {
    const section = random.pick(descendants(paragraph.parentNode, 'w:sectPr').slice(0, -1));
    return Boolean(section) && remove(section);
  },
  deleteRow: ({ row }) => Boolean(row) && isFree(row) && children(row.parentNode, 'w:tr').length > 1 && remove(row),
  repeatRow: ({ row }) => Boolean(row) && isFree(row) && insertAfter(copyOf(row), row),
  moveRow: ({ row, random }) => {
    const place = row && random.pick(children(row.parentNode, 'w:tr'));
    return place !== row && isFree(row) && row.parentNode.insertBefore(row, place);
  },
  deleteCell: ({ row }) => children(row, 'w:tc').length > 1 && isFree(row) && remove(children(row, 'w:tc').at(-1)),
  deleteTable: ({ row }) => Boolean(row) && isFree(row.parentNode) && remove(row.parentNode),
};

/** A text box is stored twice, and an edit to one copy would make a file that no program writes. */
const editable = (story, name) => descendants(story, name).filter((each) => !closest(each, 'w:txbxContent'));

export function untracked(original) {
  const asIs = new WordFile(original);
  const isTracked = asIs.stories().some((part) => descendants(asIs.root(part)).some(isRevision));
  return isTracked ? resolved(original, 'accept') : asIs;
}

/** Word works these out afresh, so they are no part of the wording. */
export function isPageNumber(run) {
  for (let earlier = run; earlier; earlier = earlier.previousSibling) {
    if (descendants(earlier, 'w:instrText').length > 0) return /PAGE/.test(earlier.textContent);
    if (descendants(earlier, 'w:fldChar').some((mark) => attribute(mark, 'w:fldCharType') === 'end')) break;
  }
  return false;
}

export function edited(original, random, most = MOST_EDITS, isSpared = () => false) {
  const file = untracked(original);
  const others = file.stories().flatMap((part) => {
    const root = file.root(part);
    if (nameOf(root).endsWith('notes')) return children(root).filter((note) => !attribute(note, 'w:type'));
    return part === file.main ? [] : [root];
  });
  const body = child(file.root(file.main), 'w:body');
  const edits = [];
  for (const count = 1 + random.below(most); edits.length < count; ) {
    const story = random.pick([body, body, random.pick(others) ?? body]);
    const paragraphs = editable(story, 'w:p');
    const runs = editable(story, 'w:t').flatMap((text) =>
      text.nextSibling || isSpared(text.parentNode) ? [] : [text.parentNode],
    );
    const [paragraph, place, run, row] = [paragraphs, paragraphs, runs, editable(story, 'w:tr')].map(random.pick);
    const name = random.pick(Object.keys(EDITS));
    if (paragraph && EDITS[name]({ paragraph, place, run, row, random }) !== false) edits.push(name);
  }
  return { bytes: file.save(), edits };
}

export function withoutColumn(original, column) {
  const file = new WordFile(original);
  const [table] = descendants(file.root(file.main), 'w:tbl');
  remove(children(child(table, 'w:tblGrid'))[column]);
  for (const row of children(table, 'w:tr')) remove(children(row, 'w:tc')[column]);
  return file.save();
}
