// A comparison with everything that the viewer looks up in it: rows, revisions and the list of changes.

import type { Comparison, Revision, Span } from '../base/types.js';
import { listChanges } from '../redline/changes.js';
import type { ChangeEntry } from '../redline/entry.js';
import { type Row, SIDES, type Side } from '../redline/model.js';
import { Redline } from '../redline/redline.js';
import { revisions } from '../revisions/resolve.js';
import { GROUPS, groupOf } from './categories.js';

/** A change, and the row to go to for it. */
export interface Stop {
  entry: ChangeEntry;
  row: number;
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
    this.redline = new Redline(comparison);
  }

  /** Works out the revisions and the list of changes, once. The text can be drawn without them. */
  list(): this {
    if (this.isListed) return this;
    this.revisions = revisions(this.comparison);
    this.entries = listChanges(this.comparison, this.revisions);
    this.stops = GROUPS.flatMap((group) => this.entries.filter((entry) => groupOf(entry) === group)).map((entry) => ({
      entry,
      row: this.rowOf(entry),
    }));
    for (const stop of this.stops) for (const index of stop.entry.revisions) this.stopOfRevision.set(index, stop);
    for (const [index, revision] of this.revisions.entries()) {
      if (revision.kind !== 'spacing') for (const side of SIDES) this.file(index, side, revision[side]);
    }
    this.isListed = true;
    return this;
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
