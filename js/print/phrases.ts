// Pages and quotations, as the warnings about a PDF name them.

import { first, groupBy, last, runs } from '../base/lists.js';
import { shortened } from '../frontends/shortened.js';

/** Enough to recognise what is meant, in a sentence that stays readable. */
const MAX_EXAMPLES = 5;
const MAX_EXAMPLE_LENGTH = 100;

/** Some words, and the page that has them. */
export interface Sighting {
  page: number;
  text: string;
}

/** Such as "page 3" or "pages 1, 2, 5–9". */
export function pages(given: readonly number[]): string {
  const numbers = [...new Set(given)].sort((a, b) => a - b);
  const ranges = runs(numbers, (run, next) => next === last(run) + 1);
  const written = ranges.map((run) => (run.length > 2 ? `${first(run)}–${last(run)}` : run.join(', ')));
  return `${numbers.length > 1 ? 'pages' : 'page'} ${written.join(', ')}`;
}

/** Texts that differ only in their numbers are quoted once. */
export function examples(texts: readonly string[]): string {
  const distinct = [...groupBy(texts, (text) => text.replace(/\d+/g, '0')).values()].map(first);
  const quoted = distinct
    .slice(0, MAX_EXAMPLES)
    .map((text) => `“${shortened(text.replaceAll('\t', ' '), MAX_EXAMPLE_LENGTH)}”`);
  return quoted.join(', ') + (distinct.length > quoted.length ? ` and ${distinct.length - quoted.length} more` : '');
}

/** One sentence about some sightings, or none if there are none. */
export function about(seen: readonly Sighting[], say: (where: string, quoted: string) => string): string[] {
  return seen.length > 0 ? [say(pages(seen.map(({ page }) => page)), examples(seen.map(({ text }) => text)))] : [];
}

export const aboutHeads = (seen: readonly Sighting[]) =>
  about(seen, (where, quoted) => `A table’s head is repeated on ${where}, and was read once: ${quoted}.`);

export const aboutLineNumbers = (seen: readonly Sighting[]) =>
  about(seen, (where) => `Numbers in the margin of ${where} were taken to count its lines.`);
