// The viewer's list of changes, placed in the editor, with the changes that only the editor knows.

import { groupBy, least, most } from '../../base/lists.js';
import { size } from '../../base/spans.js';
import type { Revision, Span } from '../../base/types.js';
import { listChanges } from '../../redline/changes.js';
import { placeOf } from '../../redline/cite.js';
import type { ChangeEntry } from '../../redline/entry.js';
import { Redline } from '../../redline/redline.js';
import type { EditorChange } from '../types.js';
import type { Change } from './changes.js';
import type { Place } from './decorations.js';
import type { Review } from './review.js';
import { partnersOf } from './settle.js';
import { describeChange, type Wording } from './summaries.js';
import { span } from './tokens.js';
import type { Compared } from './wording.js';

export interface Item {
  entry: EditorChange;
  /** What it stands for. A reference or an automatic number stands for none. */
  changes: Change[];
  /** Where to go for it. */
  place: Place | undefined;
}

export interface List {
  items: Item[];
  entries: EditorChange[];
}

const lists = new WeakMap<Review, List>();

const union = (ranges: readonly Span[]) =>
  span(
    least(ranges, ({ start }) => start),
    most(ranges, ({ end }) => end),
  );

/** One node can hold several blocks, as a deleted list does. Of those a count will do, but anything else is named. */
function fold<T extends Wording>([first, ...others]: readonly [T, ...T[]], mayCount = true): T {
  if (others.length === 0) return first;
  const all = (name: 'oldText' | 'newText') =>
    [first, ...others]
      .map((entry) => entry[name])
      .filter(Boolean)
      .join('\n');
  const isCounted =
    mayCount && /^(insertion|deletion)$/.test(first.kind) && others.every(({ kind }) => kind === first.kind);
  const named = [first, ...others].map(({ summary }) => summary).filter(Boolean);
  return {
    ...first,
    summary: isCounted ? `${first.summary} and ${others.length} more` : named.join('; '),
    oldText: all('oldText'),
    newText: all('newText'),
  };
}

function makeItems(review: Review, compared: Compared): Item[] {
  const { comparison, revisions, readings } = compared;
  const { owners, followers, restyled } = review;
  const redline = new Redline(comparison, () => compared);
  const docs = { old: readings.old.root, new: readings.new.root };
  const placesOf = groupBy(review.places, ({ change }) => change);

  const item = (said: Wording & Partial<ChangeEntry>, changes: Change[], elsewhere?: Span): Item => {
    const places = changes.flatMap((change) => placesOf.get(change) ?? []);
    const marked = places.filter(({ shown }) => size(shown) > 0);
    const place = marked[0] ?? places[0];
    const range = marked.length > 0 ? union(marked.map(({ shown }) => shown)) : (place?.shown ?? (elsewhere as Span));
    const { kind, about, summary, oldText, newText, isWeighty = false } = said;
    const isDecidable = changes.some((change) => !followers.has(change));
    const where = { place: said.place ?? clauseAt(place?.cursor ?? 0), from: range.start, to: range.end };
    return { entry: { kind, about, isWeighty, summary, oldText, newText, ...where, isDecidable }, changes, place };
  };
  const clauseAt = (position: number) => {
    const version = redline.versions.new;
    const index = version.blockAt(position);
    return comparison.new.blocks[index] ? placeOf(version, index) : '';
  };

  const entries = listChanges(redline);
  const changesOf = (entry: ChangeEntry) => [...new Set(entry.revisions.flatMap((index) => owners[index] ?? []))];
  // A change is listed under the first entry that it stands for, and under a number only if there is no other.
  const rank = (entry: ChangeEntry) => ('cause' in entry ? 2 : Number(entry.kind === 'renumbering'));
  const entryOf = new Map<Change, ChangeEntry>();
  for (const entry of entries.toSorted((a, b) => rank(a) - rank(b))) {
    for (const change of changesOf(entry))
      if (!entryOf.has(change) && !restyled.has(change)) entryOf.set(change, entry);
  }
  const own = groupBy(review.changes, (change) => entryOf.get(change));
  const folded = groupBy(
    entries.filter((entry) => !own.has(entry) && !('cause' in entry)),
    (entry) => entryOf.get(changesOf(entry)[0] as Change),
  );
  const items = entries.flatMap((entry): Item | [] => {
    const changes = own.get(entry);
    if (changes?.[0] && !entry.summary) return item(describeChange(changes[0], docs), changes);
    if (changes) return item(fold([entry, ...(folded.get(entry) ?? [])]), changes);
    const reference = entry.kind === 'reference' && comparison.references.find(({ start }) => start === entry.offset);
    if (reference) return item(entry, [], reference);
    const ranges = entry.revisions.map((index) => (revisions[index] as Revision).new);
    const isAutomatic = entry.kind === 'renumbering' && changesOf(entry).length === 0;
    return isAutomatic || 'cause' in entry ? item(entry, [], union(ranges)) : [];
  });

  // The rest go among the entries that are not weighty, which are in reading order.
  const rest = (own.get(undefined) ?? []).map((change) =>
    item(describeChange(change, docs, restyled.has(change)), [change]),
  );
  rest.sort((a, b) => b.entry.from - a.entry.from);
  const merged: Item[] = [];
  for (const each of items) {
    while (!each.entry.isWeighty && (rest.at(-1)?.entry.from ?? Infinity) <= each.entry.from)
      merged.push(rest.pop() as Item);
    merged.push(each);
  }
  return [...merged, ...rest.reverse()];
}

/** Changes that the schema does not let be decided apart are one entry, at the place of the first. */
function joinPartners(review: Review, items: Item[]): Item[] {
  for (let index = 0; index < items.length; index++) {
    const item = items[index] as Item;
    const partners = new Set(item.entry.isDecidable ? partnersOf(review, item.changes) : []);
    if (partners.size === 0) continue;
    const members = items.filter((each) => each === item || each.changes.some((change) => partners.has(change)));
    if (members.length === 1) continue;
    const [first, ...others] = members as [Item, ...Item[]];
    const { start: from, end: to } = union(members.map(({ entry }) => span(entry.from, entry.to)));
    first.entry = { ...fold([first.entry, ...others.map(({ entry }) => entry)], false), from, to };
    first.changes = members.flatMap(({ changes }) => changes);
    items = items.filter((each) => !others.includes(each));
    // Together they may need yet another.
    index = items.indexOf(first) - 1;
  }
  return items;
}

export function listOf(review: Review): List {
  let list = lists.get(review);
  if (!list) {
    const items = review.compared ? joinPartners(review, makeItems(review, review.compared)) : [];
    list = { items, entries: items.map(({ entry }) => entry) };
    lists.set(review, list);
  }
  return list;
}
