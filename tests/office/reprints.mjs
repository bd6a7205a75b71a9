// Word files that differ from another in one character, word or sign, or only in their layout.

import { isPageNumber, setText } from './edits.mjs';
import { attribute, attributes, closest, descendants, nameOf, WordFile } from './package.mjs';

/** Each gives a pattern, and what a match of it becomes. */
export const CHANGES = {
  digit: [/\d/g, (digit) => String((Number(digit) + 1) % 10)],
  word: [/\b[A-Za-z]{2,}\b/g, (word) => (word === 'not' ? 'now' : 'not')],
  letter: [/(?<=[a-z])[a-z](?=[a-z])/g, (letter) => (letter === 'e' ? 'a' : 'e')],
  case: [/\b[A-Z](?=[a-z]{2})/g, (letter) => letter.toLowerCase()],
  sign: [/[,;:%$£€()–-]|\.(?!\.)/g, (sign) => (sign === ';' ? ',' : ';')],
  'lost sign': [/[,;%$£€()-]/g, () => ''],
  'lost word': [/(?<= )[a-z]{2,} /g, () => ''],
  'new word': [/(?<=[a-z]) (?=[a-z])/g, () => ' never '],
};

const ROOTS = { note: /^w:(foot|end)notes$/, header: /^w:(hdr|ftr)$/ };

export const PLACES = {
  body: (root, text) => nameOf(root) === 'w:document' && !closest(text, 'w:tc'),
  table: (root, text) => nameOf(root) === 'w:document' && Boolean(closest(text, 'w:tc')),
  note: (root) => ROOTS.note.test(nameOf(root)),
  header: (root) => ROOTS.header.test(nameOf(root)),
};

/** A program works out a field afresh for each print, and a text box is stored twice. */
function isTyped(text) {
  if (closest(text, 'w:fldSimple', 'w:txbxContent', 'w:sdt', 'w:moveFrom') || isPageNumber(text.parentNode))
    return false;
  let depth = 0;
  for (const node of descendants(closest(text, 'w:p'))) {
    if (node === text) break;
    depth += { begin: 1, end: -1 }[attribute(node, 'w:fldCharType')] ?? 0;
  }
  return depth === 0;
}

/** Gives a function that makes a copy with one seeded change. That gives undefined if the file has no such place. */
export function changer(bytes) {
  const file = new WordFile(bytes);
  const texts = file.stories().flatMap((part) => {
    const root = file.root(part);
    return descendants(root, 'w:t')
      .filter(isTyped)
      .map((text) => ({ root, text }));
  });
  return (place, change, random) => {
    const [pattern, replace] = CHANGES[change];
    const spots = texts
      .filter(({ root, text }) => PLACES[place](root, text))
      .flatMap(({ text }) => [...text.textContent.matchAll(pattern)].map((found) => ({ text, found })));
    if (spots.length === 0) return undefined;
    const { text, found } = random.pick(spots);
    const was = text.textContent;
    setText(text, was.slice(0, found.index) + replace(found[0]) + was.slice(found.index + found[0].length));
    const changed = file.save();
    setText(text, was);
    return changed;
  };
}

/** With side margins of so many points, and all its type larger by a factor. */
export function laidOut(bytes, { margin, scale }) {
  const file = new WordFile(bytes);
  const styles = file.partOfType('styles');
  const set = (element, name, value) => {
    const own = attributes(element).find((each) => nameOf(each) === name);
    if (own && /^\d+$/.test(own.value))
      element.setAttributeNS(own.namespaceURI, own.name, String(value(Number(own.value))));
  };
  for (const part of [...file.stories(), styles].filter(Boolean)) {
    for (const element of descendants(file.root(part))) {
      if (nameOf(element) === 'w:sz') set(element, 'w:val', (size) => Math.round(size * scale));
      if (nameOf(element) === 'w:pgMar')
        for (const side of ['w:left', 'w:right']) set(element, side, () => 20 * margin);
    }
    file.write(part);
  }
  return file.save();
}
