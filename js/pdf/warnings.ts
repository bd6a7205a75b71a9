// A sentence for each thing that was left out or guessed.

import { first, groupBy, last, runs } from './lists.js';
import type { Omissions } from './model.js';

/** Enough to recognise what is meant, in a sentence that stays readable. */
const MAX_EXAMPLES = 5;
const MAX_EXAMPLE_LENGTH = 100;

interface Findings extends Omissions {
  running: string[];
  guessedHyphens: string[];
  hasPictures: boolean;
}

export function warnings(found: Findings): string[] {
  const on = (numbers: number[], say: (where: string) => string) => numbers.length > 0 && say(pages(numbers));
  return [
    on(
      found.blank,
      (where) => `There is no text on ${where} of the PDF. What is scanned or drawn there is not compared.`,
    ),
    on(found.damaged, (where) => `The PDF is damaged on ${where}, so text may be missing there.`),
    on(
      found.garbled,
      (where) => `Some characters on ${where} could not be read: their font does not say what they are.`,
    ),
    found.lacksCharacterMap &&
      'Some text could not be read: its font needs a character map that the PDF does not include.',
    found.running.length > 0 &&
      `Running headers, footers and page numbers were left out and are not compared: ${examples(found.running)}.`,
    found.guessedHyphens.length > 0 &&
      `Whether a hyphen at the end of a line belongs to the word was guessed for ${examples(found.guessedHyphens)}.`,
    found.hasPictures && 'The PDF’s pictures, and any text in them, are not compared.',
    on(found.annotated, (where) => `Comments and other annotations on ${where} are not compared.`),
    on(found.withFields, (where) => `Form fields on ${where}, and what was entered in them, are not compared.`),
    on(found.withLinks, (where) => `The targets of links on ${where} are not compared.`),
    found.hasAttachments && 'Files attached to the PDF are not compared.',
  ].filter((warning) => warning !== false);
}

/** Such as "page 3" or "pages 1, 2, 5–9". */
function pages(numbers: number[]): string {
  const ranges = runs(numbers, (run, next) => next === last(run) + 1);
  const written = ranges.map((run) => (run.length > 2 ? `${first(run)}–${last(run)}` : run.join(', ')));
  return `${numbers.length > 1 ? 'pages' : 'page'} ${written.join(', ')}`;
}

/** Texts that differ only in their numbers are quoted once. */
function examples(texts: string[]): string {
  const distinct = [...groupBy(texts, (text) => text.replace(/\d+/g, '0')).values()].map(first);
  const quoted = distinct.slice(0, MAX_EXAMPLES).map((text) => {
    const letters = [...text.replaceAll('\t', ' ')];
    return `“${letters.slice(0, MAX_EXAMPLE_LENGTH).join('')}${letters.length > MAX_EXAMPLE_LENGTH ? '…' : ''}”`;
  });
  return quoted.join(', ') + (distinct.length > quoted.length ? ` and ${distinct.length - quoted.length} more` : '');
}
