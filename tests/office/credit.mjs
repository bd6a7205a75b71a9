// Who is shown to have done what.

import { commentLines } from './comments.mjs';
import { attribute, closest, descendants, nameOf, WordFile } from './package.mjs';
import { elementsOf, isRevision } from './rules.mjs';

const SIDES = { 'w:ins': 'added', 'w:moveTo': 'added', 'w:del': 'removed', 'w:moveFrom': 'removed' };

/** For each author, date and kind of change, the characters that it covers, without white space. */
function credits(file) {
  const found = new Map();
  for (const change of elementsOf(file).filter(isRevision)) {
    const key = `${SIDES[nameOf(change)] ?? 'changed'} by ${attribute(change, 'w:author')} at ${attribute(change, 'w:date')}`;
    const texts = descendants(change).filter((each) => /^w:(t|delText)$/.test(nameOf(each)));
    if (attribute(change, 'w:author'))
      found.set(key, (found.get(key) ?? '') + texts.map((each) => each.textContent.replace(/\s/g, '')).join(''));
  }
  return found;
}

/** What `wanted` has that `actual` lacks, counting repeats. */
function lacking(actual, wanted) {
  const counts = new Map();
  for (const each of actual) counts.set(each, (counts.get(each) ?? 0) + 1);
  return [...wanted].filter((each) => counts.set(each, (counts.get(each) ?? 0) - 1).get(each) < 0);
}

/** A reviewer's new words hold their name, so a merge can be held to it even where nothing was tracked. */
function* misnamed(file) {
  for (const text of elementsOf(file).filter((each) => nameOf(each) === 'w:t')) {
    const [, writer] = text.textContent.match(/\bby([A-Z][a-z]{2})x*\b/) ?? [];
    const author = writer && attribute(closest(text, 'w:ins'), 'w:author');
    if (author !== writer) yield `a word of ${writer}'s is under ${author}`;
  }
}

export function lostAuthors({ redline, kept = [], isSigned }) {
  const file = new WordFile(redline);
  const actual = credits(file);
  const lost = kept.flatMap((input) =>
    [...credits(new WordFile(input))].flatMap(([key, text]) => {
      if (!actual.has(key)) return [`nothing is ${key}`];
      const missing = lacking(actual.get(key), text).join('');
      return missing ? [`"${missing.slice(0, 60)}" is no longer ${key}`] : [];
    }),
  );
  return [...lost, ...(isSigned ? misnamed(file) : [])];
}

export function lostComments({ redline, kept }) {
  if (!kept) return [];
  const actual = commentLines(new WordFile(redline));
  const wanted = [];
  for (const input of kept) wanted.push(...lacking(wanted, commentLines(new WordFile(input))));
  return [
    ...lacking(actual, wanted).map((line) => `lost: ${line}`),
    ...lacking(wanted, actual).map((line) => `extra: ${line}`),
  ];
}
