// Seeded edits by several reviewers, tracked as Word tracks them. No two touch the same or neighbouring paragraphs,
// so the right way to combine any of them is to make them all in one file.

import { addComment } from './comments.mjs';
import { copyOf, create, insertAfter, isParagraph, setText, untracked } from './edits.mjs';
import { attribute, child, children, closest, descendants, nameOf, WordFile } from './package.mjs';
import { resolveStory } from './resolve.mjs';

const REVIEWERS = ['Ann', 'Bob', 'Cyd', 'Dee'];
const EDITS_EACH = 3;
/** Fewer words than this may not be known again after an edit. */
const FEWEST_WORDS = 6;
const PLAIN = /^w:(r|t|proofErr|lastRenderedPageBreak)$/;

const properties = (owner, name) =>
  child(owner, `w:${name}`) ?? owner.insertBefore(create(owner, name), owner.firstChild);
const textOf = (element) =>
  descendants(element, 'w:t')
    .map((each) => each.textContent)
    .join('');
const isPlain = (element) =>
  children(element).every((each) => /Pr$/.test(nameOf(each)) || (PLAIN.test(nameOf(each)) && isPlain(each)));
/** A run of text alone, with a word that has a space on either side. */
const longRun = (paragraph) =>
  descendants(paragraph, 'w:r').find(
    (run) =>
      !closest(run, 'w:hyperlink', 'w:fldSimple') &&
      isPlain(run) &&
      children(run, 'w:t').length === 1 &&
      / \p{L}{3,} /u.test(textOf(run)),
  );

function withText(run, text) {
  const copy = run.cloneNode(true);
  setText(child(copy, 'w:t'), text);
  return copy;
}

/** Gives a word of the paragraph, with the space after it if asked, a run of its own. */
function isolate(paragraph, space = '') {
  const run = longRun(paragraph);
  const [, head, word, tail] = textOf(run).match(new RegExp(`^(.*? )(\\p{L}{3,}(?= )${space})(.*)$`, 'su'));
  insertAfter(withText(run, tail), run);
  const own = insertAfter(withText(run, word), run);
  setText(child(run, 'w:t'), head);
  return own;
}

/** Writes one edit's marks. */
class Pen {
  constructor(file, { author, index }) {
    this.file = file;
    this.author = author;
    this.date = `2025-03-0${REVIEWERS.indexOf(author) + 1}T10:${10 + index}:00Z`;
    this.id = 900_000 + 1000 * index;
    /** A new word, which says who wrote it. */
    this.word = `by${author}${'x'.repeat(index)}`;
  }

  element(near, name, values) {
    const made = create(near, name);
    for (const [key, value] of Object.entries(values)) made.setAttributeNS(near.namespaceURI, `w:${key}`, value);
    return made;
  }

  mark(near, kind, more) {
    return this.element(near, kind, { id: this.id++, author: this.author, date: this.date, ...more });
  }

  run(run, kind) {
    for (const text of kind === 'del' ? children(run, 'w:t') : []) {
      setText(insertAfter(create(run, 'delText'), text), text.textContent);
      run.removeChild(text);
    }
    return insertAfter(this.mark(run, kind), run).appendChild(run).parentNode;
  }

  paragraphMark(paragraph, kind) {
    const own = properties(paragraph, 'pPr');
    const mark = child(own, 'w:rPr') ?? own.appendChild(create(own, 'rPr'));
    mark.insertBefore(this.mark(own, kind), mark.firstChild);
  }

  paragraph(paragraph, kind) {
    for (const run of descendants(paragraph, 'w:r')) this.run(run, kind);
    this.paragraphMark(paragraph, kind);
    if (!kind.startsWith('move')) return;
    const start = this.mark(paragraph, `${kind}RangeStart`, { name: this.word });
    insertAfter(start, child(paragraph, 'w:pPr'));
    insertAfter(this.element(paragraph, `${kind}RangeEnd`, { id: attribute(start, 'w:id') }), paragraph);
  }
}

/** Edits within a paragraph. */
const OF_WORDS = {
  reword(pen, paragraph) {
    const run = isolate(paragraph);
    pen.run(insertAfter(withText(run, pen.word), run), 'ins');
    pen.run(run, 'del');
  },
  unword: (pen, paragraph) => pen.run(isolate(paragraph, ' '), 'del'),
  addWord(pen, paragraph) {
    const run = isolate(paragraph);
    pen.run(insertAfter(withText(run, ` ${pen.word}`), run), 'ins');
  },
  strike(pen, paragraph) {
    const run = isolate(paragraph);
    const old = properties(run, 'rPr');
    const now = insertAfter(create(run, 'rPr'), old);
    now.appendChild(create(run, 'dstrike'));
    now.appendChild(pen.mark(run, 'rPrChange')).appendChild(old);
  },
  comment: (pen, paragraph) => addComment(pen, isolate(paragraph)),
};

/** Edits of a plain paragraph that another follows. */
const OF_PARAGRAPHS = {
  delete: (pen, paragraph) => pen.paragraph(paragraph, 'del'),
  insert(pen, paragraph) {
    const fresh = copyOf(paragraph);
    for (const each of children(fresh)) if (nameOf(each) !== 'w:pPr') fresh.removeChild(each);
    fresh.appendChild(withText(longRun(paragraph), `Herons wade ${pen.word} through ${pen.word} estuaries.`));
    pen.paragraph(insertAfter(fresh, paragraph), 'ins');
  },
  move(pen, paragraph, place) {
    pen.paragraph(insertAfter(copyOf(paragraph), paragraph), 'moveFrom');
    pen.paragraph(place.parentNode.insertBefore(paragraph, place), 'moveTo');
  },
  deleteRow(pen, paragraph) {
    const row = closest(paragraph, 'w:tr');
    for (const each of descendants(row, 'w:p')) pen.paragraph(each, 'del');
    const own = child(row, 'w:trPr') ?? row.insertBefore(create(row, 'trPr'), child(row, 'w:tc'));
    own.appendChild(pen.mark(row, 'del'));
  },
};

const EDITS = { ...OF_WORDS, ...OF_PARAGRAPHS };
export const KINDS = Object.keys(EDITS);
const paragraphsOf = (file) =>
  descendants(file.root(file.main), 'w:p').filter((each) => !closest(each, 'w:txbxContent'));

/** Where in `paragraphs` an edit may be made. */
function places(paragraphs) {
  const texts = paragraphs.map(textOf);
  return [...paragraphs.keys()].filter(
    (at) =>
      texts[at].split(' ').length >= FEWEST_WORDS &&
      texts.indexOf(texts[at]) === texts.lastIndexOf(texts[at]) &&
      descendants(paragraphs[at]).every((each) => !/^w:(fldChar|sectPr|vanish|txbxContent)$/.test(nameOf(each))) &&
      longRun(paragraphs[at]),
  );
}

/** The paragraphs that an edit takes up, or nothing if it can't be made there. */
function extent(kind, paragraph, place) {
  const isLoose = (each) => isPlain(each) && isParagraph(each.nextSibling) && !closest(each, 'w:tc', 'w:sdt');
  if (kind in OF_WORDS) return [paragraph];
  if (kind === 'move') return paragraph !== place && isLoose(paragraph) && isLoose(place) && [paragraph, place];
  if (kind !== 'deleteRow') return isLoose(paragraph) && [paragraph];
  const row = closest(paragraph, 'w:tr');
  const own = row && descendants(row, 'w:p');
  const isSimple =
    row && children(row.parentNode, 'w:tr').length > 1 && descendants(row.parentNode, 'w:vMerge').length === 0;
  return isSimple && own.every(isPlain) && own;
}

/** A file without tracked changes, and up to three edits for each of one to four reviewers. */
export function plan(original, random, kinds = KINDS) {
  const file = untracked(original);
  const paragraphs = paragraphsOf(file);
  const free = places(paragraphs);
  const authors = REVIEWERS.slice(0, 1 + random.below(REVIEWERS.length));
  const [edits, taken] = [[], new Set()];
  for (let tries = 0; free.length > 0 && tries < 50 && edits.length < EDITS_EACH * authors.length; tries++) {
    const [kind, at, to] = [kinds, free, free].map(random.pick);
    const needed = (extent(kind, paragraphs[at], paragraphs[to]) || []).map((each) => paragraphs.indexOf(each));
    if (needed.length === 0 || needed.some((each) => taken.has(each))) continue;
    for (const each of needed) for (const step of [-2, -1, 0, 1, 2]) taken.add(each + step);
    edits.push({ kind, at, to, index: edits.length, author: authors[edits.length % authors.length] });
  }
  return { base: file.save(), edits };
}

/** The base with these edits as tracked changes, and the `silent` ones made without tracking. */
export function tracked(base, edits, silent = []) {
  const file = new WordFile(base);
  const paragraphs = paragraphsOf(file);
  const make = (edit) => EDITS[edit.kind](new Pen(file, edit), paragraphs[edit.at], paragraphs[edit.to]);
  silent.forEach(make);
  resolveStory(file.root(file.main), 'accept', true);
  edits.forEach(make);
  return file.save();
}

export const applied = (base, edits) => tracked(base, [], edits);
