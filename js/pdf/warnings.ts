// A sentence for each thing that was left out or guessed.

import { about, aboutHeads, aboutLineNumbers, examples, pages, type Sighting } from '../print/phrases.js';
import type { Omissions } from './model.js';

const on = (numbers: number[], say: (where: string) => string) => (numbers.length > 0 ? [say(pages(numbers))] : []);

export function warnings(found: Omissions, watermarks: Sighting[]): string[] {
  return [
    on(
      found.blank,
      (where) => `There is no text on ${where} of the PDF. What is scanned or drawn there is not compared.`,
    ),
    on(found.scanned, (where) => `The PDF has a scan on ${where}. Only the text that is stamped on it is compared.`),
    on(
      found.recognised,
      (where) => `The text on ${where} was recognised in a picture, and may not be what the picture shows.`,
    ),
    on(found.damaged, (where) => `The PDF is damaged on ${where}, so text may be missing there.`),
    on(
      found.garbled,
      (where) => `Some characters on ${where} could not be read: their font does not say what they are.`,
    ),
    found.lacksCharacterMap
      ? 'Some text could not be read: its font needs a character map that the PDF does not include.'
      : [],
    about(found.covered, (where, quoted) => `Text on ${where} is covered or cut off, and was left out: ${quoted}.`),
    about(watermarks, (where, quoted) => `A watermark on ${where} is not compared: ${quoted}.`),
    on(found.pictured, (where) => `Pictures on ${where}, and any text in them, are not compared.`),
    on(found.overlaid, (where) => `A picture lies over text on ${where}, and may hide it.`),
    on(found.annotated, (where) => `Comments and other annotations on ${where} are not compared.`),
    on(found.withFields, (where) => `Form fields on ${where}, and what was entered in them, are not compared.`),
    on(found.withLinks, (where) => `The targets of links on ${where} are not compared.`),
    found.hasAttachments ? 'Files attached to the PDF are not compared.' : [],
  ].flat();
}

/** The guesses that another version of the document settles. */
export function doubts(repeatedHeads: Sighting[], lineNumbers: Sighting[], guessedHyphens: string[]): string[] {
  return [
    aboutHeads(repeatedHeads),
    aboutLineNumbers(lineNumbers),
    guessedHyphens.length > 0
      ? `Whether a hyphen at the end of a line belongs to the word was guessed for ${examples(guessedHyphens)}.`
      : [],
  ].flat();
}
