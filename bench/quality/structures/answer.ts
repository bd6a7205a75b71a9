// The known answer: two changed models, merged by their identities.
import { childrenOf, isWhole, type Model, type Thing } from './model.js';

export interface Answer {
  model: Model;
  /** The siblings, by id, of which the first must come first. Any other two may stand either way. */
  orders: [string, string][];
}

const CLASH = '\0';

function merged<T>(base: T, ours: T, theirs: T): T | typeof CLASH {
  if (ours === base) return theirs;
  return theirs === base || theirs === ours ? ours : CLASH;
}

/** Nothing if it is deleted, and null if the sides clash over it. */
function mergedThing(was: Thing | undefined, our: Thing | undefined, their: Thing | undefined): Thing[] | null {
  const kept = our ?? their;
  if (!kept) return [];
  if (!was) return [kept];
  if (!our || !their) {
    const isSame = Object.entries(was.values).every(([key, value]) => kept.values[key] === value);
    return isSame && kept.parent === was.parent ? [] : null;
  }
  const parent = merged(was.parent, our.parent, their.parent);
  const values = Object.keys({ ...our.values, ...their.values }).map((key) => [
    key,
    merged(was.values[key], our.values[key], their.values[key]),
  ]);
  return [parent, ...values.flat()].includes(CLASH) ? null : [{ ...was, parent, values: Object.fromEntries(values) }];
}

function ordersOf(parent: string, things: Model, versions: Model[]): Answer['orders'] {
  const [base = [], ours = [], theirs = []] = versions.map((model) => childrenOf(model, parent).map(({ id }) => id));
  const precedes = (ids: string[], a: string, b: string) =>
    ids.includes(a) && ids.includes(b) ? ids.indexOf(a) < ids.indexOf(b) : undefined;
  const reorders = (ids: string[]) => ids.some((a) => ids.some((b) => precedes(ids, a, b) && precedes(base, b, a)));
  const [weReorder, theyReorder] = [reorders(ours), reorders(theirs)];
  const mustPrecede = (a: string, b: string) => {
    const [our, their] = [precedes(ours, a, b), precedes(theirs, a, b)];
    // A newcomer has no sure place among what the other side reordered.
    if (their === undefined) return our && !theyReorder;
    if (our === undefined) return their && !weReorder;
    return merged(precedes(base, a, b), our, their);
  };
  const ids = childrenOf(things, parent).map(({ id }) => id);
  return ids.flatMap((a) => ids.filter((b) => mustPrecede(a, b)).map((b): [string, string] => [a, b]));
}

/** Null where the two sides' changes cannot both hold. */
export function answerTo(base: Model, ours: Model, theirs: Model): Answer | null {
  const versions = [base, ours, theirs];
  const find = (model: Model, id: string) => model.find((one) => one.id === id);
  const things: Model = [];
  for (const id of new Set(versions.flat().map((one) => one.id))) {
    const found = mergedThing(find(base, id), find(ours, id), find(theirs, id));
    if (!found) return null;
    things.push(...found);
  }
  const lost = childrenOf(base, 'columns').filter(({ id }) => !find(things, id));
  const isEditedInLostColumn = ({ id, values }: Thing) =>
    lost.some((column) => values[column.id] !== (find(base, id)?.values ?? values)[column.id]);
  if (things.some(isEditedInLostColumn)) return null;

  const orders = [...new Set(things.map(({ parent }) => parent))].flatMap((id) => ordersOf(id, things, versions));
  const model: Model = [];
  for (let left = orders; things.length > 0; ) {
    const [next] = things.filter(({ id }) => left.every(([, later]) => later !== id));
    if (!next) return null;
    model.push(...things.splice(things.indexOf(next), 1));
    left = left.filter(([earlier]) => earlier !== next.id);
  }
  return isWhole(model) ? { model, orders } : null;
}
