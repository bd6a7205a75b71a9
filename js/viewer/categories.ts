// The kinds of change as a reviewer filters and names them.

import type { ChangeEntry } from '../redline/entry.js';
import { authorName } from '../redline/words.js';

const CATEGORIES = {
  reference: 'References',
  edit: 'Edits',
  insertion: 'Insertions',
  deletion: 'Deletions',
  move: 'Moves',
  structure: 'Splits and joins',
  renumbering: 'Numbering',
  restyling: 'Restylings',
  formatting: 'Formatting',
};

type Category = keyof typeof CATEGORIES;

export const FILTERS = { '': 'All kinds', 'not-formatting': 'All but formatting', ...CATEGORIES };

export type Filter = keyof typeof FILTERS;

export function passes(entry: ChangeEntry, filter: Filter): boolean {
  return filter === 'not-formatting' ? entry.about !== 'formatting' : !filter || categoryOf(entry) === filter;
}

/** The choices of the filter by author, by their values. The prefix keeps a name apart from the other two. */
export function authorFilters(entries: readonly ChangeEntry[]): Map<string, string> {
  const names = [...new Set(entries.flatMap(({ authors = [] }) => authors))].sort();
  const filters = new Map(entries.some(({ untracked }) => untracked) ? [['untracked', 'Not tracked']] : []);
  for (const name of names) filters.set(`by ${name}`, authorName(name));
  return filters;
}

export function isBy({ authors = [], untracked = false }: ChangeEntry, filter: string): boolean {
  return filter === 'untracked' ? untracked : !filter || authors.some((name) => `by ${name}` === filter);
}

/** As in "Ann, Bo" or "Partly not tracked; the rest by Ann". Empty where nobody knows. */
export function creditOf({ authors = [], untracked }: ChangeEntry): string {
  const names = authors.map(authorName).join(', ');
  return untracked ? (names ? `Partly not tracked; the rest by ${names}` : 'Not tracked') : names;
}

function categoryOf({ kind, about }: ChangeEntry): Category {
  if (kind === 'split' || kind === 'join') return 'structure';
  return about === 'reference' || about === 'formatting' ? about : kind;
}

const NAMES: Record<ChangeEntry['kind'] | NonNullable<ChangeEntry['about']>, string> = {
  edit: 'Wording',
  wording: 'Wording',
  figure: 'Figure',
  negation: 'Negation',
  obligation: 'Obligation',
  picture: 'Picture',
  object: 'Object',
  link: 'Link',
  space: 'White space',
  column: 'Column',
  cell: 'Other column',
  formatting: 'Formatting',
  meaning: 'Reads differently',
  reference: 'Reference',
  stale: 'Stale reference',
  dangling: 'Dangling reference',
  retargeted: 'Retargeted reference',
  insertion: 'Inserted',
  deletion: 'Deleted',
  move: 'Moved',
  split: 'Split',
  join: 'Joined',
  renumbering: 'Renumbered',
  restyling: 'Restyled',
};

export function nameOf({ kind, about }: ChangeEntry): string {
  return NAMES[about ?? kind];
}

export const GROUPS = ['Made without tracking', 'Read these first', 'Moves', 'Other changes'] as const;

export function groupOf({ kind, isWeighty, untracked }: ChangeEntry): (typeof GROUPS)[number] {
  return GROUPS[untracked ? 0 : isWeighty ? 1 : kind === 'move' ? 2 : 3];
}
