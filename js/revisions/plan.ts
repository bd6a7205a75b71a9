// Lays the matches out in an order that agrees with both versions. A move has a slot at each end.

import type { Block, Comparison, Match, Move } from '../base/types.js';
import type { Blocks, MoveEnd, Passage, Plan, Side, Slot } from './model.js';
import { Cutter } from './pieces.js';

/** Matches that travelled together, and the stretch of blocks that they span on each side. */
interface Group extends Record<Side, Blocks> {
  move: Move;
  members: Match[];
  end?: Omit<MoveEnd, 'side'>;
}

const ends = (blocks: readonly number[]): Blocks => [blocks[0] as number, blocks.at(-1) as number];

export function plan(comparison: Comparison): Plan {
  const planner = new Planner(comparison);
  const paired = comparison.matches.filter((match) => match.old.length > 0 && match.new.length > 0);
  const moved = new Set(planner.group(paired.filter((match) => match.moved)));
  const all = (side: Side): Blocks => [0, comparison[side].blocks.length - 1];
  const slots = planner.slots(
    paired.filter((match) => !moved.has(match)),
    all('old'),
    all('new'),
    true,
  );

  const { revisions, spacing, hasSpacing } = planner.cutter;
  if (hasSpacing || differsBetweenBlocks(comparison, paired)) revisions.push(spacing);
  return { slots, revisions, spacing };
}

/** What stands before a block, or after the last. */
export function gapBefore({ text, blocks }: Comparison[Side], block: number): string {
  return text.slice(blocks[block - 1]?.end ?? 0, blocks[block]?.start ?? text.length);
}

/** Whether two neighbours on both sides, or an end of the text and its neighbour, are parted differently. */
function differsBetweenBlocks(comparison: Comparison, paired: readonly Match[]): boolean {
  const last = { old: [comparison.old.blocks.length], new: [comparison.new.blocks.length] };
  let next = { old: 0, new: 0 };
  return [...paired, last].some((match) => {
    const [old, now] = [ends(match.old), ends(match.new)];
    const areNeighbours = next.old === old[0] && next.new === now[0];
    next = { old: old[1] + 1, new: now[1] + 1 };
    return areNeighbours && gapBefore(comparison.old, old[0]) !== gapBefore(comparison.new, now[0]);
  });
}

class Planner {
  readonly cutter: Cutter;
  /** For each side, the groups by their first block. */
  private readonly groups = { old: new Map<number, Group>(), new: new Map<number, Group>() };

  /** For each side, the blocks that were left out because the other format cannot show them. */
  private readonly leftOut: Record<Side, Set<number>>;

  constructor(private readonly comparison: Comparison) {
    this.cutter = new Cutter(comparison);
    const alone = comparison.matches.filter(
      (match) => match.kind === 'unchanged' && !(match.old.length && match.new.length),
    );
    this.leftOut = {
      old: new Set(alone.flatMap((match) => match.old)),
      new: new Set(alone.flatMap((match) => match.new)),
    };
  }

  /** Sorts moved matches into their moves, both being in the new order. Returns those that have one. */
  group(moved: readonly Match[]): Match[] {
    let next = 0;
    return this.comparison.moves.flatMap((move) => {
      const first = next;
      const endOf = (match: Match) => this.block('new', ends(match.new)[1]).end;
      while (move.level === 'block' && next < moved.length && endOf(moved[next] as Match) <= move.new.end) next++;
      const members = moved.slice(first, next);
      if (members.length === 0) return [];
      const spanned = (side: Side) => ends(members.flatMap((match) => match[side]));
      const group = { move, members, old: spanned('old'), new: spanned('new') };
      this.groups.old.set(group.old[0], group);
      this.groups.new.set(group.new[0], group);
      return members;
    });
  }

  /** Between two matches, what left comes before what arrived. */
  slots(matches: readonly Match[], old: Blocks, now: Blocks, holdsMoves: boolean): Slot[] {
    const slots: Slot[] = [];
    const next = { old: old[0], new: now[0] };
    const fill = (side: Side, until: number) => {
      while (next[side] < until) {
        const group = holdsMoves ? this.groups[side].get(next[side]) : undefined;
        slots.push(group ? { side, ...this.moveEnd(group) } : this.oneSided(side, next));
        next[side] = Math.max(next[side], group ? group[side][1] : 0) + 1;
      }
    };
    for (const match of matches) {
      fill('old', match.old[0] as number);
      fill('new', match.new[0] as number);
      const blocks = (side: Side) => match[side].map((index) => this.block(side, index));
      const { frame, body } = this.cutter.paired(match, { old: blocks('old'), new: blocks('new') });
      slots.push({ old: ends(match.old), new: ends(match.new), revision: null, frame, body });
      [next.old, next.new] = [ends(match.old)[1] + 1, ends(match.new)[1] + 1];
    }
    fill('old', old[1] + 1);
    fill('new', now[1] + 1);
    return slots;
  }

  private moveEnd(group: Group): Omit<MoveEnd, 'side'> {
    group.end ??= {
      move: this.cutter.add('move', group.move),
      content: this.slots(group.members, group.old, group.new, false),
    };
    return group.end;
  }

  private oneSided(side: Side, next: Record<Side, number>): Passage {
    const other = side === 'old' ? 'new' : 'old';
    const { start, bodyStart, end } = this.block(side, next[side]);
    const at = this.comparison[other].blocks[next[other]]?.start ?? this.comparison[other].text.length;
    const pair = (from: number) => {
      const [own, nothing] = [
        { start: from, end },
        { start: at, end: at },
      ];
      return side === 'old' ? { old: own, new: nothing } : { old: nothing, new: own };
    };
    const frame = this.comparison[side].text.slice(start, bodyStart);
    const passage: Passage = {
      old: null,
      new: null,
      revision: null,
      frame: [{ old: frame, new: frame, revision: null }],
      body: [],
    };
    passage[side] = [next[side], next[side]];
    // A block that holds nothing but moved sentences comes and goes with them.
    passage.body = this.cutter.replaced(pair(bodyStart), () => {
      const isLeftOut = this.leftOut[side].has(next[side]);
      this.cutter.hasSpacing ||= isLeftOut;
      passage.revision = isLeftOut
        ? this.cutter.spacing
        : this.cutter.add(side === 'old' ? 'deletion' : 'insertion', pair(start));
      return passage.revision;
    });
    return passage;
  }

  private block(side: Side, index: number): Block {
    return this.comparison[side].blocks[index] as Block;
  }
}
