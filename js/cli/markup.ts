// What a Word file's markup adds to the redline in a terminal: changes made without tracking, and comments.

import { count } from '../base/count.js';
import { listChanges } from '../redline/changes.js';
import { cite } from '../redline/cite.js';
import type { Redline } from '../redline/redline.js';
import { authorName } from '../redline/words.js';
import { quote } from './terminal.js';

/** A list under a heading. */
export interface Section {
  heading: string;
  lines: string[];
}

/** A name or a comment must not pass for a line of the redline. */
const oneLine = (text: string) => text.replace(/\s+/g, ' ').trim();

export function untrackedChanges(redline: Redline): Section {
  const lines = (redline.credits.untrackedCount > 0 ? listChanges(redline) : [])
    .filter(({ untracked }) => untracked)
    .map(({ place, kind, summary }) => oneLine(`${place} (${kind}): ${summary}`));
  return { heading: 'Made without tracking:', lines };
}

/** Those of the new version, each with its replies. */
export function comments({ versions: { new: version }, threads }: Redline): Section {
  const { text, blocks } = version.doc;
  const all = [...blocks.flatMap((_, block) => threads.under(block)), ...threads.loose];
  const lines = all.flatMap(([{ start, end, author, resolved, text: words }, ...replies]) => {
    const place = start < end ? cite(version, version.blockAt(start)) : '';
    const about = [authorName(author), start < end && `on ${quote(text.slice(start, end))}`, place && `in ${place}`];
    return [
      oneLine(`${about.filter(Boolean).join(', ')}${resolved ? ' (resolved)' : ''}: ${words}`),
      ...replies.map((reply) => `  ${oneLine(`${authorName(reply.author)} replied: ${reply.text}`)}`),
    ];
  });
  return { heading: `${count(lines.length, 'comment')}:`, lines };
}
