// The kinds of change as a reviewer filters and names them.

import type { ChangeEntry } from '../redline/entry.js';

export const CATEGORIES = {
  reference: 'References',
  edit: 'Edits',
  insertion: 'Insertions',
  deletion: 'Deletions',
  move: 'Moves',
  structure: 'Splits and joins',
  renumbering: 'Numbering',
  restyling: 'Formatting',
};

export type Category = keyof typeof CATEGORIES;

export function categoryOf({ kind, about }: ChangeEntry): Category {
  if (kind === 'split' || kind === 'join') return 'structure';
  return about === 'reference' ? 'reference' : kind;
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
  restyling: 'Formatting',
};

export function nameOf({ kind, about }: ChangeEntry): string {
  return NAMES[about ?? kind];
}

export const GROUPS = ['Read these first', 'Moves', 'Other changes'] as const;

export function groupOf({ kind, isWeighty }: ChangeEntry): (typeof GROUPS)[number] {
  return GROUPS[isWeighty ? 0 : kind === 'move' ? 1 : 2];
}
