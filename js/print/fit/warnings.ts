// A sentence for each thing that fitting forgave without being sure of it.

import { first, groupBy, last, runs } from '../../base/lists.js';
import type { Span } from '../../base/types.js';
import { about, aboutHeads, aboutLineNumbers, examples, type Sighting } from '../phrases.js';
import type { Step } from './allowances.js';
import type { Matching } from './matching.js';

/** A hyphenated text breaks a word in more than this share of its lines. In any other, each is worth a warning. */
const HYPHENATED_SHARE = 0.02;
const FEW_HYPHENS = 3;

export interface Forgiven {
  labels: Span[];
  reordered: Span[];
  counted: Span[];
  heads: Span[];
  deletions: Sighting[];
  /** The texts of headers and footers. */
  unshown: string[];
}

export function warningsOf(matching: Matching, forgiven: Forgiven): string[] {
  const { labels, reordered, counted, heads, deletions, unshown } = forgiven;
  const { printed } = matching;
  const seen = (spans: Span[]) => spans.map((span) => printed.sighting(span));
  const allowed = (kind: Step['kind']) => {
    const letters = [...matching.allowed]
      .flatMap(([letter, own]) => (own === kind ? letter : []))
      .sort((a, b) => a - b);
    const stretches = runs(letters, (run, next) => next === last(run) + 1);
    return seen(
      stretches.map((run) => ({ start: printed.wordAround(first(run)).start, end: printed.wordAround(last(run)).end })),
    );
  };
  const hyphens = allowed('hyphen');
  const areRare = hyphens.length <= Math.max(FEW_HYPHENS, HYPHENATED_SHARE * printed.segments.length);
  return [
    about(
      allowed('misspelt'),
      (where, quoted) =>
        `On ${where} the PDF’s own text is at fault: a font gives wrong characters in ${quoted}. Those characters are not compared.`,
    ),
    about(
      allowed('volatile'),
      (where, quoted) =>
        `A date or a file name on ${where} is a field that changes with each print, and is not compared: ${quoted}.`,
    ),
    about(
      allowed('equation'),
      (where) =>
        `The equations on ${where} have the same terms. Their order, brackets, roots and fractions are not compared.`,
    ),
    about(
      seen(labels),
      (where, quoted) => `The labels of a chart or a picture on ${where} are not compared: ${quoted}.`,
    ),
    about(
      seen(reordered),
      (where, quoted) =>
        `Text boxes on ${where} are in another order, and which has which words is not compared: ${quoted}.`,
    ),
    aboutLineNumbers(seen(counted)),
    aboutHeads(byPage(seen(heads))),
    about(
      deletions,
      (where, quoted) => `The PDF shows tracked deletions on ${where}, which were taken as deleted: ${quoted}.`,
    ),
    about(
      areRare ? hyphens : [],
      (where, quoted) => `A hyphen that ends a line on ${where} was taken to break a word: ${quoted}.`,
    ),
    unshown.length > 0
      ? `No page shows these headers or footers, which may be for a kind of page that the PDF lacks: ${examples(unshown)}.`
      : [],
  ].flat();
}

/** A head's cells are quoted together, so that a row too many can be seen. */
const byPage = (seen: Sighting[]) =>
  [...groupBy(seen, ({ page }) => page)].map(([page, own]) => ({ page, text: own.map(({ text }) => text).join(' ') }));
