// A short document as things with identities, and what each kind of document must supply.
import type { Random } from '../../random.js';
import type { Reader } from './readers.js';

export interface Thing {
  id: string;
  /** A thing's id, or one of `ROOTS`. */
  parent: string;
  /** The words that it is known by. They are never edited, and no sibling has them. */
  name: string;
  /** A row's are its cells, by column id. One that starts with @ points to the thing of that id. */
  values: Record<string, string>;
  /** Whether it can have children: a list item may, and a code block or a section must. */
  holds?: 'may' | 'must';
}

/** Siblings stand in this order. */
export type Model = Thing[];
export type Change = (model: Model) => void;
/** Changes two copies of the base in ways that cannot both hold. */
export type Rivalry = (ours: Model, theirs: Model) => void;

export interface Subject {
  base: Model;
  render: (model: Model) => string;
  read: Reader;
  restructurings: Change[];
  edits: Change[];
  rivalries: Rivalry[];
}

export type Kind = (random: Random) => Subject;

/** In the order in which the readers give their facts. */
export const ROOTS = ['columns', 'body', 'notes'];

export function thing(parent: string, name: string, values: Thing['values'] = {}, holds?: Thing['holds']): Thing {
  return { id: `${parent}/${name}`, parent, name, values, holds };
}

export const copy = (model: Model): Model => model.map((one) => ({ ...one, values: { ...one.values } }));

export const childrenOf = (model: Model, parent: string) => model.filter((one) => one.parent === parent);

/** Everything under `parent`, in reading order. */
export function under(model: Model, parent: string): Thing[] {
  return childrenOf(model, parent).flatMap((one) => [one, ...under(model, one.id)]);
}

export const inOrder = (model: Model) => ROOTS.flatMap((root) => under(model, root));

/** The number, from 1, of the thing that `pointer` names among its siblings. */
export function numberOf(model: Model, root: string, pointer: string): number {
  return childrenOf(model, root).findIndex(({ id }) => `@${id}` === pointer) + 1;
}

/** Nothing is orphaned, emptied, pointed at in vain, or named as its sibling is. */
export function isWhole(model: Model): boolean {
  const isThere = (value: string) => !value.startsWith('@') || model.some(({ id }) => `@${id}` === value);
  return (
    inOrder(model).length === model.length &&
    childrenOf(model, 'body').length > 0 &&
    new Set(model.map(({ parent, name }) => `${parent}/${name}`)).size === model.length &&
    model.every(({ id, holds }) => holds !== 'must' || childrenOf(model, id).length > 0) &&
    model.every(({ values }) => Object.values(values).every(isThere))
  );
}
