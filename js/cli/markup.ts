// What a Word file's markup adds to the redline in a terminal: authors, changes made without tracking, and comments.

import { count } from '../base/count.js';
import type { Comment, Revision } from '../base/types.js';
import { listChanges } from '../redline/changes.js';
import type { Redline } from '../redline/redline.js';
import { cite } from '../redline/words.js';
import { quote } from './terminal.js';

/** A list under a heading. */
export interface Section {
  heading: string;
  lines: string[];
}

/** A name or a comment must not pass for a line of the redline. */
const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

/** By the index of a row, who made its changes. */
export function creditsByRow(redline: Redline, revisions: readonly Revision[]): Map<number, string> {
  const rows = new Map<number, Revision[]>();
  for (const revision of revisions) {
    if (!revision.authors || revision.kind === 'spacing' || revision.kind === 'renumbering') continue;
    for (const side of ['old', 'new'] as const) {
      const { start, end } = revision[side];
      if (start === end && revision.kind === (side === 'old' ? 'insertion' : 'deletion')) continue;
      const row = redline.rowAt(side, start);
      if (!rows.get(row)?.push(revision)) rows.set(row, [revision]);
    }
  }
  return new Map([...rows].map(([row, own]) => [row, credit(own)]));
}

function credit(revisions: Revision[]): string {
  const names = [...new Set(revisions.flatMap(({ authors = [] }) => authors))].map(oneLine).join(', ');
  if (!revisions.some(({ untracked }) => untracked)) return names && `by ${names}`;
  return names ? `by ${names}, and in part not tracked` : 'not tracked';
}

export function untrackedChanges(redline: Redline, revisions: readonly Revision[]): Section {
  const isUntracked = (index: number) => revisions[index]?.untracked;
  const entries = revisions.some(({ untracked }) => untracked) ? listChanges(redline) : [];
  const lines = entries
    .filter((entry) => entry.cause === undefined && entry.revisions.some(isUntracked))
    .map(({ place, kind, summary }) => oneLine(`${place} (${kind}): ${summary}`));
  return { heading: `${count(lines.length, 'change')} made without tracking:`, lines };
}

/** Those of the new version, each with its replies. */
export function comments({ comparison, versions }: Redline): Section {
  const { text, blocks, comments: all = [] } = comparison.new;
  const byId = new Map(all.map((comment) => [comment.id, comment]));
  const threads = new Map<Comment, Comment[]>();
  for (const comment of all) {
    const first = byId.get(comment.parent ?? '') ?? comment;
    if (!threads.get(first)?.push(comment)) threads.set(first, [comment]);
  }
  const lines = [...threads.values()].flat().map((comment) => {
    const { start, end, author, parent, resolved } = comment;
    if (byId.has(parent ?? '')) return `  ${oneLine(`${author} replied: ${comment.text}`)}`;
    const place = blocks.length > 0 && start < end ? `${cite(versions.new, versions.new.blockAt(start))}: ` : '';
    const subject = start < end ? `, on ${quote(text.slice(start, end))}` : '';
    return oneLine(`${place}${author}${subject}${resolved ? ' (resolved)' : ''}: ${comment.text}`);
  });
  return { heading: `${count(all.length, 'comment')}:`, lines };
}
