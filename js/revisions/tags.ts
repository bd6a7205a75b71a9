// Which revisions of HTML source hold the ends of the same elements, and so must be undone together.

import { type ChangeSet, SIDES, type Side, spanOn } from '../base/change-set.js';
import { isBroken, isNestedMarkup, tagsIn } from '../base/tags.js';
import type { Comparison } from '../base/types.js';

/**
 * A group runs from where the two versions come to have different elements open, to where they have the same again:
 * from an added `<em>` to its `</em>`, and never ends inside a tag. Between groups, either version can go on from the other.
 */
function groupsOf(comparison: Comparison, { passages }: ChangeSet): number[][] {
  const ahead = { old: tagsIn(comparison.old.text).reverse(), new: tagsIn(comparison.new.text).reverse() };
  const open: Record<Side, string[]> = { old: [], new: [] };
  const isInTag = { old: false, new: false };
  /** Whether any tag is on the way. */
  const pass = (side: Side, end: number) => {
    const reaches = () => (ahead[side].at(-1)?.start ?? end) < end;
    const isTouched = reaches();
    for (let tag = ahead[side].at(-1); tag && tag.end <= end; tag = ahead[side].at(-1)) {
      if (tag.name && tag.isClosing) open[side].pop();
      else if (tag.name) open[side].push(tag.name);
      ahead[side].pop();
    }
    isInTag[side] = reaches();
    return isTouched;
  };
  const groups: number[][] = [[]];
  for (const passage of passages) {
    for (const piece of passage.pieces) {
      const moved = passage.moved ?? piece.moved;
      const sides = SIDES.filter(
        (side) => side === (moved?.side ?? side) && spanOn(side, piece).start < spanOn(side, piece).end,
      );
      const wasInTag = isInTag.old || isInTag.new;
      if (!sides.map((side) => pass(side, spanOn(side, piece).end)).includes(true) && !wasInTag) continue;
      for (const revision of [moved?.revision, piece.revision]) if (revision != null) groups.at(-1)?.push(revision);
      const isLevel = open.old.length === open.new.length && open.old.every((name, at) => name === open.new[at]);
      if (isLevel && !isInTag.old && !isInTag.new) groups.push([]);
    }
  }
  return groups;
}

/** The chosen revisions and, if their `outcome` has a lone tag, those that must go with them. Otherwise `chosen` itself. */
export function withWholeElements(
  comparison: Comparison,
  changeSet: ChangeSet,
  chosen: number[],
  outcome: string,
): number[] {
  const sources = SIDES.map((side) => comparison[side].text);
  if (!sources.every(isNestedMarkup) || !isBroken(outcome, sources)) return chosen;
  const groupsWith = changeSet.revisions.map((): number[][] => []);
  for (const group of groupsOf(comparison, changeSet)) for (const revision of group) groupsWith[revision]?.push(group);
  const all = new Set(chosen);
  // Iterating a set also visits what is added on the way, as a move leads from one group to another.
  for (const revision of all)
    for (const group of groupsWith[revision] ?? []) for (const own of group.splice(0)) all.add(own);
  return [...all];
}
