// A short agreement, and versions of it with tracked changes.
import { editDocx, readDocx } from 'anchorline/docx';
import { wordFile } from './word-file.mjs';

const CLAUSES = [
  '1. The Buyer shall pay each invoice within thirty days.',
  '2. The Seller shall deliver ten crates to the harbour.',
  '3. Either party may end this agreement by written notice.',
  '4. The courts of England decide any dispute.',
];
const reworded = (text, swaps) => Object.entries(swaps).reduce((all, [was, now]) => all.replace(was, now), text);

/** The agreement with some words swapped, as in `{ thirty: 'sixty' }`, and nothing tracked. */
export const agreement = (swaps = {}) => wordFile(...CLAUSES.map((clause) => reworded(clause, swaps)));
export const wording = (swaps) => readDocx(agreement(swaps)).text;

/** `comments` are by the words that they are on. */
export function trackedBy(author, bytes, swaps, comments = {}) {
  const revised = reworded(readDocx(bytes).text, swaps);
  const on = (words) => ({ start: revised.indexOf(words), end: revised.indexOf(words) + words.length });
  const notes = Object.entries(comments).map(([words, text]) => ({ ...on(words), text }));
  return editDocx(bytes, revised, { author, comments: notes }).bytes;
}

/** As in "Ann +sixty", in reading order. */
export const markup = (bytes) =>
  readDocx(bytes).trackedChanges.map(
    ({ author, kind, text }) => `${author} ${kind === 'deletion' ? '-' : '+'}${text.trim()}`,
  );
