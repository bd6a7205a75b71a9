// The kinds of change as a reviewer filters and names them.

import type { ChangeEntry } from '../redline/entry.js';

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

export const GROUPS = ['Read these first', 'Moves', 'Other changes'] as const;

export function groupOf({ kind, isWeighty }: ChangeEntry): (typeof GROUPS)[number] {
  return GROUPS[isWeighty ? 0 : kind === 'move' ? 1 : 2];
}
