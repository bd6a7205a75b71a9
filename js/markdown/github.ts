// The redline as a comment on a pull request: the verdict, what to read first, and then the changed blocks.

import { count } from '../base/count.js';
import { listChanges } from '../redline/changes.js';
import { cite } from '../redline/cite.js';
import { drawPart } from '../redline/draw.js';
import type { ChangeEntry } from '../redline/entry.js';
import { type Row, type Side, shownSide } from '../redline/model.js';
import type { Redline } from '../redline/redline.js';
import { pdfCaveats, warningLines } from '../redline/words.js';
import { defused, writeText, writeTree } from './github-html.js';

/** GitHub takes 65,536 characters. The rest is for the last line, and for a caller's own heading. */
export const MAX_LENGTH = 64_000;
/** Each list at the top leaves room for the blocks. */
const MAX_LIST_LENGTH = 4_000;

const END_OF_TABLE = '</table>\n';

export function githubComment(redline: Redline): string {
  const { comparison } = redline;
  const caveats = pdfCaveats(comparison);
  const entries = listChanges(redline);
  const listed = (isListed: (entry: ChangeEntry) => boolean) =>
    entries
      .filter(isListed)
      .map(({ untracked, place, summary }) => [untracked && 'Not tracked', place, summary].filter(Boolean).join(': '));
  const lists: [title: string, lines: string[]][] = [
    ...(caveats?.lists ?? new Map([['Warnings', warningLines(comparison)]])),
    ['Read first', listed(({ untracked, isWeighty }) => untracked || isWeighty)],
    // Blocks that were only renumbered are not shown.
    ['Renumbered', entries.flatMap(({ kind, summary }) => (kind === 'renumbering' ? summary : []))],
  ];
  const top = `**${redline.summary}**${caveats?.scope ? `. ${caveats.scope}` : ''}\n${lists.map(drawList).join('')}`;
  return top + drawChanges(redline, MAX_LENGTH - top.length);
}

function drawList([title, lines]: [string, string[]]): string {
  let [items, unlisted] = ['', 0];
  for (const line of lines) {
    const item = defused(`<li>${writeText(line)}</li>\n`);
    if (items.length + item.length > MAX_LIST_LENGTH) unlisted++;
    else items += item;
  }
  if (unlisted > 0) items += `<li>${count(unlisted)} more, not listed</li>\n`;
  return items && `\n#### ${title}\n\n<ul>\n${items}</ul>\n`;
}

function drawChanges(redline: Redline, room: number): string {
  const { rows, versions, comparison } = redline;
  const flagged = new Set(
    comparison.references.map(({ status, start }) => status !== 'followed' && rows[redline.rowAt('new', start)]),
  );
  let text = '';
  let last: { place: string; head: Row | undefined } | undefined;
  let isFull = false;
  // By match, so that the two ends of a move count once.
  const leftOut = new Set<number>();
  for (const row of rows.filter((its) => redline.isChanged(its) || flagged.has(its))) {
    if (isFull) {
      leftOut.add(row.match);
      continue;
    }
    const drawn = drawRow(redline, row);
    // A table's dividing line has nothing to show.
    if (!drawn) continue;
    const [side, block] = [shownSide(row), row[shownSide(row)][0] ?? 0];
    const cited = cite(versions[side], block);
    const place = cited && side === 'old' && comparison.summary.renumbered > 0 ? `former ${cited}` : cited;
    const heading = `\n${place && place !== last?.place ? `<p><b>${writeText(place)}</b></p>` : ''}`;
    const head = drawn.startsWith('<tr>') ? headOf(redline, side, block) : undefined;
    const joinsTable = head && head === last?.head;
    const opening = joinsTable ? '' : `${heading}<table>\n${head && head !== row ? drawRow(redline, head) : ''}`;
    const added = defused(head ? opening + drawn + END_OF_TABLE : `${heading}<blockquote>${drawn}</blockquote>\n`);
    if (text.length + added.length > room) {
      leftOut.add(row.match);
      // One huge block must not keep out all that follow it.
      isFull = added.length < room / 2;
    } else {
      text = (joinsTable ? text.slice(0, -END_OF_TABLE.length) : text) + added;
      last = { place, head };
    }
  }
  const rest = `\n**Left out, to fit a comment: ${count(leftOut.size, 'changed block')}.**\n`;
  return `${text && '\n#### Changes\n'}${text}${leftOut.size > 0 ? rest : ''}`;
}

/** The head of a block's table, which both versions share, unlike its number. Above the head, the block's own row. */
function headOf(redline: Redline, side: Side, block: number): Row | undefined {
  const version = redline.versions[side];
  const shown = Math.min(version.headOf(block) ?? block, block);
  return redline.rows[redline.rowAt(side, version.block(shown).start)];
}

function drawRow(redline: Redline, row: Row): string {
  const views = redline.inline(row);
  const part = drawPart(redline, row, shownSide(row), views);
  if (!part) return '';
  if (!views[0] || views.some(({ kind }) => kind !== 'row')) return writeTree(part);
  // What is said of a table's row goes into a last cell, since nothing else may stand between rows.
  const written = part.children.filter((child) => child !== '\n').map((child) => writeTree(child));
  const notes = written.find((html) => html.startsWith('<p>'));
  const cells = written.filter((html) => html !== notes).join('');
  return `${notes ? `${cells.slice(0, -'</tr>'.length)}<td>${notes}</td></tr>` : cells}\n`;
}
