// Says who changed each row, and what nobody tracked in it.

import type { ChangeSet, Credit } from '../base/change-set.js';
import type { Revision } from '../base/types.js';
import { editSummary } from './edit-summary.js';
import { type Note, type Row, SIDES, type Side } from './model.js';
import type { Versions } from './version.js';
import { authorName } from './words.js';

interface Rows {
  readonly rows: readonly Row[];
  readonly versions: Versions;
  readonly changeSet: ChangeSet;
  rowAt(side: Side, offset: number): number;
}

export class Credits {
  readonly untrackedCount: number;
  private readonly byRow = new Map<Row | undefined, number[]>();

  /** `all` has one for each revision, or none if the new version has no tracked changes. */
  constructor(
    private readonly redline: Rows,
    private readonly all: readonly Credit[],
  ) {
    this.untrackedCount = all.filter(({ untracked }) => untracked).length;
    for (const index of all.keys()) {
      const revision = redline.changeSet.revisions[index] as Revision;
      // Nobody types a renumbering or the spacing, so the row names no author for them.
      if (revision.kind === 'renumbering' || revision.kind === 'spacing') continue;
      const side = revision.new.start < revision.new.end ? 'new' : 'old';
      const row = redline.rows[redline.rowAt(side, Math.min(revision[side].start, revision[side].end - 1))];
      if (!this.byRow.get(row)?.push(index)) this.byRow.set(row, [index]);
    }
  }

  of(revisions: readonly number[]): Credit | undefined {
    const own = revisions.flatMap((index) => this.all[index] ?? []);
    const authors = [...new Set(own.flatMap((credit) => credit.authors))];
    return own.length > 0 ? { authors, untracked: own.some((credit) => credit.untracked) } : undefined;
  }

  notes(row: Row, side: Side): Note[] {
    const revisions = this.byRow.get(row);
    if (!revisions) return [];
    const notes = revisions
      .filter((index) => this.all[index]?.untracked)
      .map(
        (revision): Note => ({
          kind: 'untracked',
          text: this.untrackedText(revision),
          isWeighty: true,
          revision,
          side,
          index: null,
        }),
      );
    const names = this.of(revisions)?.authors.map(authorName).join(', ');
    return names ? [...notes, { kind: 'author', text: names, side, index: null }] : notes;
  }

  /** A row may have tracked edits too, so an edit is quoted. */
  private untrackedText(index: number): string {
    const revision = this.redline.changeSet.revisions[index] as Revision;
    if (revision.kind !== 'edit') return `not tracked: ${revision.kind}`;
    const { versions } = this.redline;
    const isBlank = SIDES.every((side) => !versions[side].text(revision[side]).trim());
    return `not tracked: ${isBlank ? 'white space' : editSummary(versions, revision)}`;
  }
}
