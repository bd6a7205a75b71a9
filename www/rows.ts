// Cuts a diff into rows, so that text which both versions keep stays level.
import type { Change } from 'anchorline';

export interface Run {
  text: string;
  changed: boolean;
}

/** Whole lines of each version. Either side may be empty. */
export interface Row {
  old: Run[];
  new: Run[];
}

/** A row ends wherever both versions are at the start of a line. Lines end in LF. */
export function alignRows(oldText: string, newText: string, changes: readonly Change[]): Row[] {
  const rows: Row[] = [];
  let row: Row = { old: [], new: [] };

  const add = (oldPart: string, newPart: string, changed: boolean) => {
    if (oldPart) row.old.push({ text: oldPart, changed });
    if (newPart) row.new.push({ text: newPart, changed });
  };
  const endRow = () => {
    if (row.old.length + row.new.length > 0) rows.push(row);
    row = { old: [], new: [] };
  };
  const endRowIfLevel = () => {
    if (atLineStart(row.old) && atLineStart(row.new)) endRow();
  };
  const keep = (text: string) => {
    for (const line of text.split(/(?<=\n)/)) {
      add(line, line, false);
      endRowIfLevel();
    }
  };

  let position = 0;
  for (const change of changes) {
    keep(oldText.slice(position, change.oldStart));
    const [oldLines, oldRest] = cutAfterLastLine(oldText.slice(change.oldStart, change.oldEnd));
    const [newLines, newRest] = cutAfterLastLine(newText.slice(change.newStart, change.newEnd));
    add(oldLines, newLines, true);
    endRowIfLevel();
    add(oldRest, newRest, true);
    position = change.oldEnd;
  }
  keep(oldText.slice(position));
  endRow();
  return rows;
}

function atLineStart(side: readonly Run[]): boolean {
  return side.at(-1)?.text.endsWith('\n') ?? true;
}

function cutAfterLastLine(text: string): [lines: string, rest: string] {
  const cut = text.lastIndexOf('\n') + 1;
  return [text.slice(0, cut), text.slice(cut)];
}
