// Who made each revision, and whether the new file's tracked changes account for all of it.

import { firstPast } from '../base/bisect.js';
import { type ChangeSet, type Credit, SIDES, type Side, spanOn } from '../base/change-set.js';
import { markupOf } from '../base/markup.js';
import { covers } from '../base/spans.js';
import type { Block, Change, Comparison, Mark, Match, Revision, Span, TrackedChange } from '../base/types.js';
import { spanIndex } from './span-index.js';
import { isAddition, isBlank, isMove, isRemoval, type Trace, trace } from './trace.js';

interface Finding {
  changes: TrackedChange[];
  untracked: boolean;
}

/**
 * What became of the letters in a cluster that belong to no revision. In "very very" → "very", Word may have tracked
 * the first word while `compare` deletes the second, and the tracked change then lies on letters that `compare` kept.
 */
interface Strays {
  changes: TrackedChange[];
  lost: Record<Side, string>;
}

/** The kinds that have words of their own. A later one takes them from an earlier, as an edit does from its move. */
const WORDED = ['move', 'insertion', 'deletion', 'edit', 'renumbering'];

/** One for each revision, or none if the new document has no tracked changes. */
export function creditsOf(comparison: Comparison, changeSet: ChangeSet): Credit[] {
  if (markupOf(comparison.new).trackedChanges.length === 0) return [];
  const judge = new Judge(comparison, changeSet, freshChanges(comparison));
  const credits = changeSet.revisions.map((revision, index) => {
    const { changes, untracked } = judge.finding(revision, index);
    return { authors: [...new Set(changes.map(({ author }) => author))], untracked };
  });
  judge.blameNearest(credits);
  for (const { revision, cause } of changeSet.consequences) {
    const own = credits[revision] as Credit;
    if (!own.untracked && own.authors.length === 0) own.authors = [...(credits[cause] as Credit).authors];
  }
  return credits;
}

/** In the order of the text, without those that the old file had already. */
function freshChanges({ old, new: now }: Comparison): TrackedChange[] {
  const key = ({ kind, author, date, text }: TrackedChange) => JSON.stringify([kind, author, date, text]);
  const surplus = new Map<string, number>();
  const add = (change: TrackedChange, step: number) => surplus.set(key(change), (surplus.get(key(change)) ?? 0) + step);
  // A Doc that was read with its changes rejected lists them too, but its text is from before them.
  const earlier = (old.trackedChanges ?? []).filter((own) => own.kind !== 'format' && !isBlank(own));
  const isShown = ({ start, end }: Span) => start < end;
  const isAccepted = earlier.some(isAddition)
    ? earlier.filter(isAddition).some(isShown)
    : earlier.length > 0 && !earlier.some(isShown);
  if (isAccepted) for (const change of old.trackedChanges ?? []) add(change, -1);
  for (const change of now.trackedChanges ?? []) add(change, 1);
  // Of several alike, nothing tells which is the old one. It does little harm, as it is where nothing changed.
  return (now.trackedChanges ?? []).filter((own) => (surplus.get(key(own)) ?? 0) > 0).sort((a, b) => a.start - b.start);
}

const everyPlace = (places: TrackedChange[][]): Finding => ({
  changes: places.flat(),
  untracked: places.some((changes) => changes.length === 0),
});

class Judge {
  private readonly trace: Trace;
  /** By offset, the revision that a letter belongs to, or -1. */
  private readonly owners: Record<Side, Int32Array>;
  /** By offset in the new text, the move that it lies in, or -1. */
  private readonly movers: Int32Array;
  private readonly matchOfBlock: Match[] = [];
  private readonly touching: (span: Span) => TrackedChange[];
  /** Changes to a style or a section, which may bear on any block. */
  private readonly placeless: TrackedChange[];
  private readonly looks: Record<Side, (span: Span) => Mark[]>;
  private readonly drawings: Record<Side, (span: Span) => Mark[]>;
  /** By where a paragraph of an inserted text box ends. */
  private readonly boxes = new Map<number, TrackedChange[]>();
  private readonly strays = new Map<object, Strays>();
  private readonly ofMove = new Map<number, TrackedChange[]>();

  constructor(
    private readonly comparison: Comparison,
    private readonly changeSet: ChangeSet,
    changes: readonly TrackedChange[],
  ) {
    const none = (side: Side) => new Int32Array(comparison[side].text.length + 1).fill(-1);
    this.trace = trace(comparison, changeSet, changes);
    this.touching = spanIndex(changes);
    this.placeless = changes.filter(({ kind, start, end }) => kind === 'format' && start === end);
    const marks = (isWanted: (mark: Mark) => boolean) => {
      const on = (side: Side) => spanIndex(comparison[side].marks.filter(isWanted).sort((a, b) => a.start - b.start));
      return { old: on('old'), new: on('new') };
    };
    this.looks = marks(({ type }) => type !== 'format');
    this.drawings = marks(({ value = '' }) => value.startsWith('drawing: '));
    [this.owners, this.movers] = [{ old: none('old'), new: none('new') }, none('new')];
    for (const kind of WORDED) {
      for (const [index, revision] of changeSet.revisions.entries()) {
        if (revision.kind !== kind) continue;
        for (const side of SIDES) this.owners[side].fill(index, revision[side].start, revision[side].end);
        if (kind === 'move') this.movers.fill(index, revision.new.start, revision.new.end + 1);
      }
    }
    for (const match of comparison.matches) for (const block of match.new) this.matchOfBlock[block] = match;
  }

  finding(revision: Revision, index: number): Finding {
    const { kind } = revision;
    if (kind === 'spacing') return { changes: [], untracked: false };
    if (kind === 'restyling') return this.restyling(revision);
    if (kind === 'split' || kind === 'join') return this.breaks(revision, kind === 'split' ? 'new' : 'old');
    const mover = this.movers[revision.new.start] as number;
    const around = kind === 'edit' ? this.changeSet.revisions[mover]?.old : undefined;
    const isInMove = around && covers(around, revision.old);
    const own = this.own(index);
    const isWordless = kind !== 'move' && this.text('old', own.old) === this.text('new', own.new);
    if (isInMove && !isWordless) return this.editInMove(revision, mover);

    const fates = SIDES.flatMap((side) => own[side].map((at) => this.trace.fates[side][at]));
    const changes = [...new Set(fates)].filter((fate) => typeof fate === 'object');
    const box = changes.length === 0 && (kind === 'insertion' || kind === 'deletion') ? this.textBox(revision) : [];
    if (box.length > 0) return everyPlace([box]);
    if (fates.includes('lost')) return { changes, untracked: true };
    // In a cell, a label that Word counts again is an edit with no letters.
    const isLabel =
      fates.length === 0 && /\S/.test(this.comparison.new.text.slice(revision.new.start, revision.new.end));
    if (kind === 'renumbering' || (kind === 'edit' && isLabel)) return { changes, untracked: false };
    // The change that emptied or added a numbered paragraph is a space away from its label.
    if (isWordless && isLabel) return everyPlace([this.near(revision.new)]);
    if (isWordless) return everyPlace([changes.length > 0 ? changes : this.touching(revision.new)]);
    // Of a repeated word, `compare` may have kept the copy that was tracked, or the copy that was added untracked.
    const side = own.old.length > 0 ? 'old' : 'new';
    const strays = this.straysAt(side, own[side][0] ?? 0);
    const untracked = SIDES.some((its) => {
      const [lost, plain] = [
        strays.lost[its],
        this.text(
          its,
          own[its].filter((at) => !this.trace.fates[its][at]),
        ),
      ];
      return lost && plain && (changes.length === 0 || lost.includes(plain) || plain.includes(lost));
    });
    return changes.length > 0 || untracked ? { changes, untracked } : everyPlace([strays.changes]);
  }

  /** Among repeated words, an untracked edit may lie on letters that `compare` kept. The nearest revision is then blamed. */
  blameNearest(credits: Credit[]): void {
    const { clusters, fates, letters, planted } = this.trace;
    // A tracked change of the old file that was since cut in two looks like a new one, so its cluster is passed over.
    const pending = spanIndex([...markupOf(this.comparison.old).trackedChanges].sort((a, b) => a.start - b.start));
    const isAlike = (a: TrackedChange, b: TrackedChange) =>
      a.kind === b.kind && a.author === b.author && a.date === b.date;
    for (const cluster of clusters) {
      const [earlier, changes] = [pending(cluster.old), this.touching(cluster.new)];
      if (earlier.some((old) => changes.some((own) => isAlike(old, own)))) continue;
      const all = SIDES.flatMap((side) =>
        letters(side, cluster[side]).map((at) => ({
          place: at - cluster[side].start,
          isLost: fates[side][at] === 'lost',
          credit: credits[this.owners[side][at] as number],
        })),
      );
      const deletion = changes.find((change) => planted.has(change));
      const slip =
        all.find(({ isLost, credit }) => isLost && !credit)?.place ?? (deletion && deletion.start - cluster.new.start);
      if (slip === undefined || all.some(({ credit }) => credit?.untracked)) continue;
      const distance = ({ place }: { place: number }) => Math.abs(place - slip);
      const [nearest] = all.filter(({ credit }) => credit).sort((a, b) => distance(a) - distance(b));
      if (nearest?.credit) nearest.credit.untracked = true;
    }
  }

  /** A text box's words follow the paragraph that holds it, where its change has no text at all. */
  private textBox({ kind, new: { start, end } }: Revision): TrackedChange[] {
    const { blocks } = this.comparison.new;
    const index = firstPast(blocks.length, (own) => (blocks[own] as Block).end > start) - 1;
    const above = blocks[index];
    // A comment's mark or a field has no text either.
    const side = kind === 'insertion' ? 'new' : 'old';
    const hasDrawing = this.matchOfBlock[index]?.[side].some(
      (own) => this.drawings[side](this.comparison[side].blocks[own] as Block).length > 0,
    );
    const isOfKind = kind === 'insertion' ? isAddition : isRemoval;
    const held = above ? (this.boxes.get(above.end) ?? (hasDrawing ? this.touching(above) : [])) : [];
    const found = held.filter((change) => change.text === '' && isOfKind(change));
    if (start < end) this.boxes.set(end, found);
    return found;
  }

  /** The offsets of a revision's own letters. */
  private own(index: number): Record<Side, number[]> {
    const revision = this.changeSet.revisions[index] as Revision;
    const on = (side: Side) => this.trace.letters(side, revision[side]).filter((at) => this.owners[side][at] === index);
    return { old: on('old'), new: on('new') };
  }

  private text(side: Side, offsets: readonly number[]): string {
    return offsets.map((at) => this.comparison[side].text[at]).join('');
  }

  private changesOn(side: Side, offsets: readonly number[]): TrackedChange[] {
    return [...new Set(offsets.map((at) => this.trace.fates[side][at]))].filter((fate) => typeof fate === 'object');
  }

  /** The changes that only white space parts from a span. */
  private near({ start, end }: Span): TrackedChange[] {
    const { text } = this.comparison.new;
    while (/\s/.test(text.charAt(start - 1))) start--;
    while (/\s/.test(text.charAt(end))) end++;
    return this.touching({ start, end });
  }

  private straysAt(side: Side, offset: number): Strays {
    const { clusters, fates, letters } = this.trace;
    const cluster = clusters[firstPast(clusters.length, (index) => (clusters[index]?.[side].end ?? 0) > offset)];
    if (!cluster || cluster[side].start > offset) return { changes: [], lost: { old: '', new: '' } };
    let strays = this.strays.get(cluster);
    if (!strays) {
      const kept = (own: Side) => letters(own, cluster[own]).filter((at) => this.owners[own][at] === -1);
      const lost = (own: Side) =>
        this.text(
          own,
          kept(own).filter((at) => fates[own][at] === 'lost'),
        );
      // A paragraph's mark that came or went can make one word of two.
      const blanks = this.touching(cluster.new).filter(isBlank);
      strays = {
        changes: [...SIDES.flatMap((own) => this.changesOn(own, kept(own))), ...blanks],
        lost: { old: lost('old'), new: lost('new') },
      };
      this.strays.set(cluster, strays);
    }
    return strays;
  }

  /** A tracked move says that its words are as they were, so it accounts for no edit. That may be tracked at either end. */
  private editInMove(edit: Revision, mover: number): Finding {
    const { letters, fates } = this.trace;
    let ofMove = this.ofMove.get(mover);
    if (!ofMove) {
      const move = this.changeSet.revisions[mover] as Revision;
      ofMove = this.changesOn('old', letters('old', move.old)).filter((change) => !isMove(change));
      this.ofMove.set(mover, ofMove);
    }
    const [was, now] = [letters('old', edit.old), letters('new', edit.new)];
    const isWithin = ({ start, end }: Span) => start >= edit.new.start - 1 && end <= edit.new.end + 1;
    const added = this.changesOn('new', now).filter((change) => !isMove(change) || isWithin(change));
    const left = this.text(
      'new',
      now.filter((at) => !added.includes(fates.new[at] as TrackedChange)),
    );
    const before = this.text('old', was);
    // Of a word that was edited in part, the rest is on both sides.
    let head = 0;
    while (head < left.length && left[head] === before[head]) head++;
    const gone = before.slice(head, before.length - (left.length - head));
    const removals = [...[edit.new, ...added].flatMap((span) => this.near(span)), ...ofMove].filter(isRemoval);
    const removed = gone ? removals.find(({ text }) => text.replace(/\s/g, '').includes(gone)) : undefined;
    const isKept = left.length <= before.length && before.endsWith(left.slice(head));
    return { changes: removed ? [removed, ...added] : added, untracked: !isKept || (gone !== '' && !removed) };
  }

  private matchOf({ new: { start } }: Revision): Match {
    const { blocks } = this.comparison.new;
    return this.matchOfBlock[firstPast(blocks.length - 1, (index) => (blocks[index] as Block).end > start)] as Match;
  }

  /** `side` has the several blocks. The mark that ends a change with words is not in its text, so the last letter stands for it. */
  private breaks(revision: Revision, side: Side): Finding {
    const match = this.matchOf(revision);
    const parts = match[side].map((index) => this.comparison[side].blocks[index] as Block);
    const marks = this.touching(revision.new).filter(
      (change) => (side === 'new' ? isAddition(change) : isRemoval(change)) && change.text.includes('\n'),
    );
    const words = parts.map((part) => this.trace.letters(side, part));
    const isWhole = match.moved ? (change: TrackedChange) => !isMove(change) : () => true;
    const places = parts.slice(1).map((next, index) => {
      const gap = { start: (parts[index] as Block).end, end: next.bodyStart };
      const following = words[index + 1] ?? [];
      const [first, last] = [following.slice(0, 1), following.slice(-1)].map((at) => this.changesOn(side, at)[0]);
      return [
        ...(side === 'new' ? marks.filter(({ start, end }) => start <= gap.end && end >= gap.start) : marks),
        ...this.changesOn(side, words[index]?.slice(-1) ?? []),
        ...(first && last ? [first] : []),
      ].filter(isWhole);
    });
    return everyPlace(places);
  }

  /** Words also get another look by being typed again, and a block by gaining or losing the mark that ends it. */
  private restyling(revision: Revision): Finding {
    const match = this.matchOf(revision);
    const [first, last] = [match.new[0], match.new.at(-1)].map((index) => this.comparison.new.blocks[index ?? 0]) as [
      Block,
      Block,
    ];
    const nearby = this.near({ start: first.start, end: last.end });
    const isOfBlock = ({ kind, start, end, text }: TrackedChange) =>
      kind === 'format'
        ? end >= first.start && start <= last.end
        : text.includes('\n') || start <= first.bodyStart || end >= last.end;
    const changesAt = (place: Change) => {
      const { start, end } = spanOn('new', place);
      if (end <= first.bodyStart) return nearby.filter(isOfBlock);
      const own = this.touching({ start, end }).filter(
        (change) => !isMove(change) && change.start < end && change.end > start,
      );
      // Margins, widths and the like come from a paragraph's mark, its cell or its section, and have no exact place.
      if (own.length > 0 || this.look('old', place) !== this.look('new', place)) return own;
      return nearby.length > 0 ? nearby : this.placeless.slice(0, 1);
    };
    const places = match.restylings?.map(changesAt) ?? [nearby];
    // A change to a style is listed at the end of the text.
    const ofStyles = this.placeless.slice(-1).filter(({ start }) => start === this.comparison.new.text.length);
    return everyPlace(places.map((own) => (own.length > 0 ? own : ofStyles)));
  }

  /** The marks at a place that are more than 'format'. */
  private look(side: Side, place: Change): string {
    const { start, end } = spanOn(side, place);
    const marks = this.looks[side]({ start, end }).filter((mark) => mark.start < end && mark.end > start);
    return [...new Set(marks.map(({ type, value }) => `${type} ${value}`))].sort().join();
  }
}
