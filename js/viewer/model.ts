// A comparison with everything that the viewer looks up in it: rows, revisions and the list of changes.

import { firstPast } from '../base/bisect.js';
import type { ChangeSet } from '../base/change-set.js';
import type { Comparison, Revision, Span } from '../base/types.js';
import { listChanges } from '../redline/changes.js';
import type { ChangeEntry } from '../redline/entry.js';
import { type Row, SIDES, type Side } from '../redline/model.js';
import { Redline } from '../redline/redline.js';
import { creditsOf } from '../revisions/authors.js';
import { changeSetOf } from '../revisions/change-set.js';
import { decide } from '../revisions/decide.js';
import { type Rewritten, rewritten } from '../revisions/numbers.js';
import { textOf, write } from '../revisions/write.js';
import { GROUPS, groupOf, nameOf } from './categories.js';

/** A change, and the row to go to for it. */
export interface Stop {
  entry: ChangeEntry;
  row: number;
}

/** What some decisions do to the numbers, each side in order. */
export interface Recounted {
  /** The labels and references that are written otherwise than their version has them. */
  changed: Record<Side, Rewritten[]>;
  /** The references to a clause that is left out. */
  dangling: Record<Side, Span[]>;
}

/** A reference is no revision, and a consequence goes the way of its cause. */
export function isDecision({ entry }: Stop): boolean {
  return entry.revisions.length > 0 && entry.cause === undefined;
}

export class Model {
  readonly redline: Redline;
  /** These four are empty until `list` is called. */
  revisions: readonly Revision[] = [];
  entries: readonly ChangeEntry[] = [];
  /** In the order of the list on screen. */
  stops: readonly Stop[] = [];
  readonly stopOfRevision = new Map<number, Stop>();
  private readonly revisionsOfRow = new Map<number, number[]>();
  private isListed = false;

  constructor(readonly comparison: Comparison) {
    this.redline = new Redline(comparison, changeSetOf, creditsOf);
  }

  /** Works out the revisions and the list of changes, once. The text can be drawn without them. */
  list(): this {
    if (this.isListed) return this;
    this.revisions = this.changeSet.revisions;
    this.entries = listChanges(this.redline);
    this.stops = GROUPS.flatMap((group) => this.entries.filter((entry) => groupOf(entry) === group)).map((entry) => ({
      entry,
      row: this.rowOf(entry),
    }));
    for (const stop of this.stops) {
      // A cell that changed in a moved column is in two entries, and its own says more.
      const isTaken = (index: number) => this.stopOfRevision.get(index)?.entry.cause !== undefined;
      for (const index of stop.entry.revisions) if (!isTaken(index)) this.stopOfRevision.set(index, stop);
    }
    for (const [index, revision] of this.revisions.entries()) {
      if (revision.kind !== 'spacing') for (const side of SIDES) this.file(index, side, revision[side]);
    }
    this.isListed = true;
    return this;
  }

  /** The revision that decides this one: itself, unless it is a consequence. */
  decisionFor(revision: number): number {
    return this.stopOfRevision.get(revision)?.entry.cause ?? revision;
  }

  /** As in "Follows from 3.2, inserted". Empty for a change that is no consequence. */
  causeOf({ entry: { cause } }: Stop): string {
    const entry = this.stopOfRevision.get(cause ?? -1)?.entry;
    if (entry?.about === 'column') return `Decided with: ${entry.summary}`;
    return entry
      ? `Follows from ${entry.place}, ${entry.kind === 'edit' ? 'edited' : nameOf(entry).toLowerCase()}`
      : '';
  }

  result(rejected: readonly number[]): string {
    return textOf(this.comparison, write(this.comparison, this.changeSet, rejected, true));
  }

  recounted(rejected: readonly number[]): Recounted {
    const { changeSet, comparison } = this;
    const none = () => ({ old: [], new: [] });
    if (rejected.length === 0 || changeSet.numbers.rewrites.length === 0) return { changed: none(), dangling: none() };
    const holds = decide(changeSet, rejected, true);
    const all = rewritten(changeSet.numbers, holds);
    const changed = (side: Side) =>
      all[side].filter(({ start, end, written }) => comparison[side].text.slice(start, end) !== written.text);

    // A reference that is copied as it stands, and not written afresh, has no label left to name.
    const parts = write(comparison, changeSet, rejected, true).filter((part) => typeof part !== 'string');
    const dangling = (side: Side) => {
      const copied = parts.filter((part) => part.side === side).sort((a, b) => a.start - b.start);
      const version = this.redline.versions[side];
      const isCopied = ({ start }: Span) =>
        (copied[firstPast(copied.length, (index) => (copied[index] as Span).end > start)]?.start ?? Infinity) <= start;
      const spans = changeSet.numbers.rewrites.flatMap((rewrite) => rewrite[side] ?? []);
      const references = spans.filter(({ start }) => start >= version.block(version.blockAt(start)).bodyStart);
      return references.filter(isCopied).sort((a, b) => a.start - b.start);
    };
    return {
      changed: { old: changed('old'), new: changed('new') },
      dangling: { old: dangling('old'), new: dangling('new') },
    };
  }

  private get changeSet(): ChangeSet {
    return this.redline.changeSet;
  }

  row(index: number): Row {
    return this.redline.rows[index] as Row;
  }

  /** Finds the revision of one of these kinds, the first for choice, that covers part of a span shown in `row`. */
  revisionAt(row: number, side: Side, { start, end }: Span, kinds: readonly Revision['kind'][]): number | undefined {
    for (const kind of kinds) {
      const found = this.revisionsOfRow.get(row)?.find((index) => {
        const { kind: its, [side]: span } = this.revisions[index] as Revision;
        return its === kind && span.start < end && span.end > start;
      });
      if (found !== undefined) return found;
    }
    return undefined;
  }

  /** From top to bottom and, within a row, in the order of the new text. */
  inPageOrder(stops: readonly Stop[]): Stop[] {
    const offsets = new Map(
      stops.map((stop) => {
        const {
          side,
          offset,
          revisions: [first = -1],
        } = stop.entry;
        const isPaired = this.row(stop.row)?.kind === 'paired';
        return [stop, side === 'old' && isPaired ? (this.revisions[first]?.new.start ?? offset) : offset];
      }),
    );
    return [...stops].sort((a, b) => a.row - b.row || (offsets.get(a) ?? 0) - (offsets.get(b) ?? 0));
  }

  revisionsIn(row: number, kind: Revision['kind']): number[] {
    return this.revisionsOfRow.get(row)?.filter((index) => this.revisions[index]?.kind === kind) ?? [];
  }

  /** Words that a moved clause lost are marked where it left. */
  private rowOf({ kind, side, offset, newText, revisions: [first = -1] }: ChangeEntry): number {
    const lost = kind === 'edit' && !newText && this.revisions[first]?.old;
    return lost && lost.end > lost.start ? this.redline.rowAt('old', lost.end - 1) : this.redline.rowAt(side, offset);
  }

  private file(index: number, side: Side, { start, end }: Span): void {
    if (start === end) return;
    const version = this.redline.versions[side];
    for (let at = version.blockAt(start); (version.doc.blocks[at]?.start ?? Infinity) < end; at++) {
      const row = this.redline.rowAt(side, version.block(at).start);
      const filed = this.revisionsOfRow.get(row);
      if (!filed) this.revisionsOfRow.set(row, [index]);
      else if (filed.at(-1) !== index) filed.push(index);
    }
  }
}
