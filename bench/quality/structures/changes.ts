// What authors do to any kind of document. A change that finds nothing to work on does nothing.
import { between, pick, type Random, shuffle } from '../../random.js';
import { type Change, childrenOf, copy, type Model, type Rivalry, type Thing, under } from './model.js';

/** Gives the words of a list, each once, in a random order. */
export function dealer(random: Random, words: string, separator = ' '): () => string {
  const left = shuffle(random, words.split(separator));
  return () => {
    const word = left.pop();
    if (word === undefined) throw new RangeError(`too few words in "${words}"`);
    return word;
  };
}

export const some = <T>(random: Random, least: number, most: number, make: (index: number) => T): T[] =>
  Array.from({ length: between(random, least, most) }, (_, index) => make(index));

export function drop(model: Model, one: Thing): void {
  for (const gone of [one, ...under(model, one.id)]) model.splice(model.indexOf(gone), 1);
}

/** Makes `one` the child of `parent` with this index, or the last. */
export function put(model: Model, one: Thing, parent: string, index = Infinity): void {
  if (model.includes(one)) model.splice(model.indexOf(one), 1);
  const next = childrenOf(model, parent)[index];
  one.parent = parent;
  model.splice(next ? model.indexOf(next) : model.length, 0, one);
}

const siblingsOf = (model: Model, one: Thing) => childrenOf(model, one.parent);
export const indexOf = (model: Model, one: Thing) => siblingsOf(model, one).indexOf(one);

/** Only what has no twin can be followed to another parent. */
const isUnique = (one: Thing, model: Model) => model.filter(({ name }) => name === one.name).length === 1;

type Test = (one: Thing, model: Model) => unknown;

/** The changes to the things under `root`. `fresh` makes a new thing, and then any children that it has. */
export function changesTo(random: Random, root: string, fresh: (parent: string, model: Model) => Thing[]) {
  const choose = (model: Model, test: Test = () => true) =>
    shuffle(random, under(model, root)).find((one) => test(one, model));
  const on =
    (test: Test, act: (model: Model, one: Thing) => void): Change =>
    (model) => {
      const one = choose(model, test);
      if (one) act(model, one);
    };
  const onBoth =
    (test: Test, act: (ours: Model, our: Thing, theirs: Model, their: Thing) => void): Rivalry =>
    (ours, theirs) => {
      const our = choose(ours, test);
      const their = theirs.find(({ id }) => id === our?.id);
      if (our && their) act(ours, our, theirs, their);
    };
  const any = () => true;
  const place = (model: Model, one: Thing, parent: string) =>
    put(model, one, parent, between(random, 0, childrenOf(model, parent).length));
  const other = (from: readonly string[], ...taken: (string | undefined)[]) =>
    pick(
      random,
      from.filter((value) => !taken.includes(value)),
    );
  const above = (one: Thing, model: Model) => siblingsOf(model, one)[indexOf(model, one) - 1];
  const isLast = (one: Thing, model: Model) => siblingsOf(model, one).at(-1) === one;

  return {
    on,
    onBoth,
    add: on(any, (model, { parent }) => {
      const [one, ...children] = fresh(parent, model);
      if (one) place(model, one, parent);
      model.push(...children);
    }),
    remove: on(any, drop),
    move: on(any, (model, one) => place(model, one, one.parent)),
    swap: on(above, (model, one) => put(model, one, one.parent, indexOf(model, one) - 1)),
    carry: on(
      (one, model) => one.parent !== root && isUnique(one, model),
      (model, one) => place(model, one, choose(model, (to) => to.parent === root && to.holds)?.id ?? one.parent),
    ),
    indent: on(
      (one, model) => above(one, model)?.holds && isUnique(one, model),
      (model, one) => put(model, one, above(one, model)?.id ?? root),
    ),
    outdent: on(
      (one, model) => isLast(one, model) && isUnique(one, model),
      (model, one) => {
        const parent = model.find(({ id }) => id === one.parent);
        if (parent) put(model, one, parent.parent, indexOf(model, parent) + 1);
      },
    ),
    edit: (key: string, from: readonly string[]) =>
      on(
        ({ values }) => key in values,
        (_, { values }) => Object.assign(values, { [key]: other(from, values[key]) }),
      ),
    /** Two values for one thing, an edit to what is deleted, a move each way, and one addition in two places. */
    rivalries: (key: string, from: readonly string[]): Rivalry[] => [
      onBoth(
        ({ values }) => key in values,
        (ours, our, _, their) => {
          our.values[key] = other(from, our.values[key]);
          their.values[key] = other(from, our.values[key], their.values[key]);
          if (random() < 0.5) place(ours, our, our.parent);
        },
      ),
      onBoth(
        ({ values }) => key in values,
        (ours, our, theirs, their) => {
          drop(ours, our);
          their.values[key] = other(from, their.values[key]);
          if (random() < 0.5) place(theirs, their, their.parent);
        },
      ),
      onBoth(
        (one, model) => above(one, model) && !isLast(one, model),
        (ours, our, theirs, their) => {
          put(ours, our, our.parent, 0);
          put(theirs, their, their.parent);
        },
      ),
      onBoth(any, (ours, { parent }, theirs) => {
        const added = fresh(parent, ours);
        ours.unshift(...added);
        theirs.push(...copy(added));
      }),
    ],
  };
}
